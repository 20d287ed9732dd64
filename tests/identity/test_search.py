import shutil
import unicodedata

import pytest

from regesta import EntityDetails, Project
from tests.support import add_source, say, who

TEXT = "𐆖 Łucja Peña murió en Quibdó."


def death(project, name="Łucja Peña", text=TEXT):
    return say(project, text, {"deceased": {"text": name, "type": "person"}}, kind="death")


def found(project, text):
    return [hit.id for hit in project.search.find(text).items]


@pytest.mark.parametrize("asked", ["Quibdo", "QUIBDÓ", unicodedata.normalize("NFD", "Quibdó")])
def test_search_is_blind_to_accents_and_case_and_gives_offsets(project, cli, api, asked):
    source = add_source(project, unicodedata.normalize("NFD", TEXT))
    hits = cli("search", asked, "--json", "-p", project.path).json()
    assert hits == api.get("/api/search", params={"q": asked}).json()["items"]
    assert [hit["id"] for hit in hits] == [source]
    [snippet] = hits[0]["snippets"]
    assert TEXT[snippet["start"] : snippet["end"]] == snippet["text"]
    assert [snippet["text"][start:end] for start, end in snippet["matches"]] == ["Quibdó"]


def test_names_come_before_sources_and_may_be_only_begun(project, cli):
    claim = death(project)
    assert found(project, "pena lucja") == [who(claim, "deceased"), claim.source_id]
    assert found(project, "lucja pe") == [who(claim, "deceased")]
    assert TEXT in cli("search", "lucja", "murio", "-p", project.path).out


def test_a_hit_deep_in_a_long_text_has_its_own_offsets(project):
    text = "Nada que decir del pleito. " * 2000 + "Firma Ñáñez. " + "Fin. " * 50
    add_source(project, text, title="Legajo tercero")
    [snippet] = project.search.find("nanez").items[0].snippets
    assert text[snippet.start : snippet.end] == snippet.text
    assert "Ñáñez" in snippet.text
    assert project.search.find("legajo").items[0].snippets[0].start is None


@pytest.mark.parametrize("asked", ['"murió', "murió*", "(murió)", "-murió", "^murió:", "murió\0"])
def test_what_is_typed_is_never_query_syntax(project, asked):
    source = add_source(project, TEXT)
    assert found(project, asked) == [source]
    assert found(project, f"{asked} OR nació") == []


def test_a_search_with_no_words_is_refused(project, cli):
    outcome = cli("search", "***", "-p", project.path)
    assert outcome.code == 1
    assert "words to search for" in outcome.err


def test_search_follows_each_action_and_its_undoing_without_starting_again(project, monkeypatch):
    first = who(death(project), "deceased")
    assert found(project, "Mena") == []
    monkeypatch.setattr(project.workspace.search, "discard", lambda: pytest.fail("made anew"))
    renamed = project.entities.edit(first, EntityDetails(name="Lucía Mena"))
    assert found(project, "Mena") == [first]
    project.history.undo(renamed.action)
    assert found(project, "Mena") == []

    claim = death(project, "Rosa Lerma", "Murió Rosa Lerma.")
    merged = project.entities.merge(who(claim, "deceased"), first)
    assert found(project, "Lerma") == [first, claim.source_id]
    project.history.undo(merged.action)
    assert found(project, "Lerma") == [who(claim, "deceased"), claim.source_id]
    project.history.undo(claim.action)
    project.history.undo(project.sources.text(claim.source_id).action)
    assert found(project, "Lerma") == []


@pytest.mark.parametrize("fault", ["deleted", "damaged", "behind"])
def test_a_faulty_index_is_made_again(tmp_path, fault):
    index = tmp_path / "p/derived/search.sqlite"
    with Project.create(tmp_path / "p", ["es"]) as project:
        assert found(project, "Quibdó") == []
    old = index.read_bytes()
    with Project.open(tmp_path / "p") as project:
        source = add_source(project, TEXT)
    if fault == "deleted":
        shutil.rmtree(index.parent)
    else:
        index.write_bytes(old if fault == "behind" else b"not a database" * 500)
    with Project.open(tmp_path / "p") as project:
        later = add_source(project, "Otra vez en Quibdó.")
        assert sorted(found(project, "Quibdó")) == [source, later]
