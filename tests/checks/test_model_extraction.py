"""`regesta extract --model`, against an endpoint that invents, breaks and stalls."""

import pytest

from regesta.check.extraction import parts_of
from tests.checks.conftest import SALE
from tests.checks.endpoint import Reply, says
from tests.support import add_source, who

TEXT = f"{SALE} Según Ana Paz, él no\npagó la deuda. Firmó. Firmó."
NAMES = [{"name": name, "type": "person"} for name in ("Lucas Mena", "Inés Rojas", "Ana Paz")]
SOLD = {
    "quote": SALE,
    "subject": "Lucas Mena",
    "verb": "vendió",
    "object": "la mina El Salto",
    "recipient": "Inés Rojas",
    "date": "1790",
    "negated": False,
    "modality": "asserted",
    "names": NAMES,
}
UNPAID = {
    "quote": "Según Ana Paz, él no pagó la deuda.",
    "subject": "Lucas Mena",
    "verb": "pagó",
    "object": "la deuda",
    "speaker": "Ana Paz",
    "negated": True,
    "modality": "reported",
    "names": NAMES,
}


def person(name):
    return {"subject": name, "names": [{"name": name, "type": "person"}]}


@pytest.fixture
def extract(project, cli):
    return lambda *more: cli("extract", "--model", "local", "-p", project.path, *more)


def test_a_models_claim_is_kept_only_if_the_text_has_its_quote_and_names(
    project, cli, extract, endpoint
):
    endpoint.name_in(project)
    add_source(project, TEXT)
    invented = [
        SOLD | {"quote": "Lucas Mena vendió dos canoas."},
        SOLD | person("Pedro Gil"),
        SOLD | person("Lucas Men"),
        SOLD | {"verb": "regaló"},
        SOLD | {"amount": "600 pesos"},
        UNPAID | person("él"),
        UNPAID | {"quote": "Firmó.", "verb": "Firmó"},
        {"quote": SALE},
    ]
    claims = [SOLD | {"text": "Fue un gran hombre.", "trust": "person"}, *invented, UNPAID, SOLD]
    endpoint.script = [says({"claims": claims})]
    report = extract("--json").json()
    assert report["skipped"] == {
        "quote_not_in_text": 1,
        "name_not_in_text": 2,
        "words_not_in_quote": 2,
        "no_named_subject": 1,
        "quote_repeated": 1,
        "malformed": 1,
    }
    sold, unpaid = project.claims.list(status=None).items
    assert (sold.kind, sold.date.edtf, sold.text, sold.support) == (
        "sale",
        "1790",
        None,
        "explicit",
    )
    assert (sold.author, sold.trust, sold.method.model) == ("local-model", "model", "local-model")
    assert (unpaid.negated, unpaid.modality) == (True, "reported")
    assert TEXT[unpaid.passage.start : unpaid.passage.end] == unpaid.quote
    assert who(sold, "seller") == unpaid.entity(unpaid.participants[0]).id
    assert [episode.task for episode in project.episodes.list().items] == ["extraction"]

    own = cli("check", "--model", "local", "--layer", "claim", "-p", project.path, "--json").json()
    assert (own["total"], own["left_out"]) == (0, {"own_claim": 2})

    project.curation.set([sold.id], "rejected")
    assert "No source is waiting" in extract().out
    endpoint.script = [says({"claims": claims})]
    assert extract("--again", "--json").json()["claims"] == 0


def test_broken_json_and_stalls_cost_only_their_own_part(project, extract, endpoint):
    endpoint.name_in(project, parallel=1, retries=0, timeout_seconds=2)
    add_source(project, "\n\n".join(["Nada. " * 300, "Poco. " * 300, "Algo. " * 300 + SALE]))
    endpoint.script = [says('{"claims": [{"quo'), says("", delay=60), says({"claims": [SOLD]})]
    done = extract()
    assert "Proposed 1 claim from 1 source, in 3 calls" in done.out
    assert "Unanswered: 2 calls" in done.out
    endpoint.script = [says({"claims": []}), Reply({"error": "no credit"}, 402)]
    failed = extract()
    assert (failed.code, "1 of 2 calls were made" in failed.err) == (1, True)
    assert project.claims.list().items[0].quote == SALE


def test_nothing_is_sent_unless_an_endpoint_is_named(project, cli):
    add_source(project, TEXT)
    refused = cli("extract", "--model", "gpt", "-p", project.path)
    assert (refused.code, "names no endpoint 'gpt'" in refused.err) == (1, True)


@pytest.mark.parametrize("text", [TEXT * 200, "x" * 9000, "palabra " * 900])
def test_the_parts_of_a_text_are_short_and_cover_it(text):
    parts = list(parts_of(text))
    assert "".join(words for _, words in parts) == text
    assert all(text.startswith(words, at) and len(words) <= 2000 for at, words in parts)
