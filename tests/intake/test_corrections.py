"""Importing again: nothing twice, only what changed, and people's decisions kept."""

import hashlib

from regesta import ClaimDraft, SourceDetails
from tests.intake.registers import ROWS, write
from tests.support import all_quads, draft, who

NEW_ROW = "1749-01-22,Casilda,Roa,f,Luis Roa,Ana Bejarano,Lloró,libre"


def changed(old, new):
    return [row.replace(old, new) for row in ROWS]


def test_a_dry_run_reports_and_stores_nothing(archive):
    before = all_quads(archive.project)
    receipt = archive.register(ROWS, "--dry-run").json()
    assert (receipt["action"], receipt["claims"]) == (None, 7)
    assert all_quads(archive.project) == before
    assert not (archive.project.path / "originals").exists()


def test_an_import_is_one_action_that_can_be_undone_and_adds_nothing_twice(archive):
    action = archive.register().json()["action"]
    assert {claim.action for claim in archive.claims()} == {action}
    again = archive.register().json()
    assert (again["action"], again["unchanged"]) == (None, 1)
    archive.project.history.undo(action)
    assert archive.claims() == archive.names() == []
    assert archive.register().json()["claims"] == 7


def test_a_corrected_cell_supersedes_only_the_claims_that_cite_it(archive):
    archive.register()
    before = {claim.id for claim in archive.claims()}
    old = archive.claim("baptism", "Mateo Lerma")
    receipt = archive.register(changed("1751-06-20", "1751-06-21")).json()
    new = archive.claim("baptism", "Mateo Lerma")
    assert (new.supersedes, new.date.edtf) == (old.id, "1751-06-21")
    assert {claim.id for claim in archive.claims()} == before - {old.id} | {new.id}
    assert who(new, "baptised") == who(old, "baptised")
    archive.project.history.undo(receipt["action"])
    assert {claim.id for claim in archive.claims()} == before


def test_a_row_inserted_above_supersedes_nothing_and_renumbers_the_citations(archive):
    archive.register()
    old = archive.claim("baptism", "Mateo Lerma")
    receipt = archive.register([NEW_ROW, *ROWS]).json()
    assert (receipt["claims"], receipt["superseded"], receipt["withdrawn"]) == (3, 0, 0)
    now = archive.claim("baptism", "Mateo Lerma")
    assert (now.id, old.grounding.locator, now.grounding.locator) == (old.id, "fila 3", "fila 4")
    assert archive.register([NEW_ROW, *ROWS]).json()["action"] is None
    third = archive.register(changed("Tadó", "Lloró")).json()
    assert (third["claims"], third["superseded"], third["withdrawn"]) == (0, 1, 3)
    assert archive.claim("baptism", "Mateo Lerma").grounding.locator == "fila 3"
    assert archive.is_sound()


def test_identical_rows_stay_two_records(archive):
    archive.register([ROWS[1], ROWS[1]])
    assert len(archive.claims("baptism")) == 2
    assert archive.register([ROWS[1], ROWS[1]]).json()["action"] is None
    assert archive.register([ROWS[1]] * 3).json()["claims"] == 2


def test_a_corrected_name_keeps_its_entity_and_its_merge(archive):
    archive.register()
    first, second = (archive.claim("baptism", n) for n in ("Inés Quiñones", "Mateo Lerma"))
    archive.project.entities.merge(who(second, "godparent"), who(first, "godparent"))
    rows = [ROWS[0], ROWS[1].replace("Ocampo", "Ocampos").replace("Mateo", "Matheo"), ROWS[2]]
    archive.register(rows).json()
    now = archive.claim("baptism", "Matheo Lerma")
    assert who(now, "godparent") == who(first, "godparent")
    assert who(now, "baptised") == who(second, "baptised")
    assert "Matheo Lerma" in archive.names()
    assert "Mateo Lerma" not in archive.names()
    assert archive.register(rows).json()["action"] is None
    assert archive.is_sound()
    archive.register().json()
    assert archive.project.entities.get(who(now, "baptised")).name == "Mateo Lerma"
    archive.register([ROWS[0], ROWS[2]]).json()
    assert not [name for name in archive.names() if "Lerma" in name]
    assert archive.is_sound()


def test_a_wholly_other_name_does_not_inherit_a_merge(archive):
    archive.register()
    first, second = (archive.claim("baptism", n) for n in ("Inés Quiñones", "Mateo Lerma"))
    archive.project.entities.merge(who(second, "godparent"), who(first, "godparent"))
    archive.register([ROWS[0], ROWS[1].replace("Blas Ocampo", "Eusebio Rivas"), ROWS[2]]).json()
    assert who(archive.claim("baptism", "Mateo Lerma"), "godparent") != who(first, "godparent")


def test_a_change_to_what_a_person_ruled_on_waits_as_a_proposal(archive):
    archive.register()
    project = archive.project
    project.curation.set([archive.claim("baptism", "Inés Quiñones").id], "rejected")
    mine = project.claims.correct(
        archive.claim("baptism", "Mateo Lerma").id, ClaimDraft(date="1751-07")
    ).claim
    assert archive.register().json()["action"] is None
    rows = [row.replace("Blas Ocampo", "Blas de Ocampo") for row in ROWS]
    assert archive.register(rows).json()["held"] == 2
    assert archive.claim("baptism", "Mateo Lerma").id == mine.id
    assert len(archive.claims("baptism")) == len(archive.claims(status="proposal")) == 2
    assert archive.register(rows).json()["action"] is None


def test_a_deleted_row_is_withdrawn_with_its_people_unless_someone_ruled_on_it(archive):
    archive.register()
    kept = archive.claim("parentage", "Mateo Lerma")
    archive.project.curation.set([kept.id], "curated")
    receipt = archive.register(ROWS[:1]).json()
    assert (receipt["withdrawn"], receipt["unanchored"]) == (3, 1)
    assert archive.project.claims.get(kept.id).unanchored
    assert "Rufina Peñalosa" not in archive.names()
    assert archive.register(ROWS[:1]).json()["action"] is None
    assert archive.is_sound()
    archive.project.history.undo(receipt["action"])
    assert len(archive.claims()) == 7
    assert not archive.project.claims.get(kept.id).unanchored


def test_deleting_a_corrected_row_does_not_revive_its_first_version(archive):
    archive.register()
    archive.register(changed("1751-06-20", "1751-06-21"))
    archive.register([ROWS[0], ROWS[2]]).json()
    assert len(archive.claims("baptism")) == 2


def test_a_skipped_row_is_not_taken_for_a_deleted_one(archive):
    archive.register()
    receipt = archive.register(changed("1751-06-20", "1751-02-31"), "--skip-invalid").json()
    assert receipt["withdrawn"] == 0
    assert len(archive.claims()) == 7


def test_a_corrected_text_re_anchors_each_quote_to_its_own_occurrence(archive):
    project, text = archive.project, "𐆖 Gil Roa murió. Luego Gil Roa murió. Ana Paz testó.\n"
    archive.file("acta.txt", text)
    source = project.sources.find("acta.txt").id
    second, lost = (
        project.claims.create(ClaimDraft(**fields)).claim
        for fields in (
            draft(source, "Gil Roa murió", start=23, kind="death", roles={"deceased": "Gil Roa"}),
            draft(source, "Ana Paz testó", kind="will", roles={"testator": "Ana Paz"}),
        )
    )
    above = "Al margen: Gil Roa murió pobre.\n"
    receipt = archive.file("acta.txt", above + text.replace("Paz", "Pazos")).json()
    assert (receipt["moved"], receipt["unanchored"]) == (1, 1)
    assert project.claims.get(second.id).passage.start == 23 + len(above)
    assert project.claims.get(lost.id).unanchored
    assert project.sources.text(source, version=second.grounding.text).content == text
    archive.file("acta.txt", text).json()
    assert project.claims.get(lost.id).passage.quote == "Ana Paz testó"
    assert archive.is_sound()


def test_an_extracted_claim_goes_with_its_words_and_the_others_stay(archive):
    stays = "Gil Lerma vendió una mina a Blas Ocampo."
    archive.file("acta.txt", f"{stays} Ana Bejarano demandó a Luis Roa.")
    archive.project.extraction.run()
    sale = archive.claims("sale")[0]
    receipt = archive.file("acta.txt", f"Folio 2.\n\n{stays} Ana Bejarano demandó a Simón Urrutia.")
    assert receipt.json()["withdrawn"] == 1
    archive.project.extraction.run()
    assert [claim.id for claim in archive.claims("sale")] == [sale.id]
    assert archive.said("lawsuit") == [("lawsuit", "", "", "Ana Bejarano", "Simón Urrutia")]
    assert "Luis Roa" not in archive.names()


def test_every_version_of_a_file_is_kept_under_its_checksum(archive):
    versions = ["Primera copia.\r\n", "Segunda copia.\r\n"]
    for text in versions:
        archive.file("acta.txt", text).json()
    project = archive.project
    kept = project.imports.originals(project.sources.find("acta.txt").id)
    assert [o.sha256 for o in kept] == [hashlib.sha256(v.encode()).hexdigest() for v in versions]
    assert (project.path / "originals" / kept[0].sha256).read_bytes() == versions[0].encode()


def test_a_new_catalogue_corrects_details_but_not_those_that_a_person_set(archive):
    def add(title, reference):
        table = f"id,title,reference\nacta,{title},{reference}\n"
        archive.file("acta.txt", "Texto.", "--catalogue", write(archive.folder, "c.csv", table))
        return archive.project.sources.find("acta.txt")

    archive.project.sources.describe(add("Uno", "Caja 1").id, SourceDetails(title="Mío"))
    source = add("Dos", "Caja 2")
    assert (source.title, source.reference) == ("Mío", "Caja 2")
    assert archive.file("acta.txt", "Texto.").json()["action"] is None


def test_namesakes_in_other_folders_are_other_sources_however_they_are_given(archive):
    archive.file("a/001.txt", "Gil Lerma vendió una mina.")
    archive.file("b/001.txt", "Testamento de Ana Bejarano.")
    keys = [source.key for source in archive.project.sources.list().items]
    assert keys == ["001.txt", "b/001.txt"]
    assert archive.add(archive.folder).json()["unchanged"] == 2
    assert archive.file("elsewhere/001.txt", "Testamento de Ana Bejarano.").json()["action"] is None
    assert archive.file("b/001.txt", "Codicilo.").json()["corrected"] == 1
    assert archive.project.sources.text(archive.project.sources.find("b/001.txt").id).replaces


def test_a_file_added_again_under_another_name_is_pointed_out(archive):
    archive.file("uno.txt", "Texto.")
    assert "same content as uno.txt" in archive.file("dos.txt", "Texto.").json()["notes"][0]


def test_a_near_copy_from_another_folder_is_asked_about(archive):
    formula = "En la parroquia de Nóvita puse óleo y crisma a {}, de que doy fe."
    archive.file("1750/001.txt", formula.format("Inés"))
    refused = archive.file("1751/001.txt", formula.format("Mateo"))
    assert refused.code == 1
    assert "--namesakes" in refused.err
    path = archive.folder / "1751"
    assert archive.add(path, "--namesakes", "replace", "--dry-run").json()["corrected"] == 1
    assert archive.add(path, "--namesakes", "keep").json()["added"] == 1


def test_a_corrected_edition_keeps_its_tagged_people(archive):
    edition = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt>
        <title>Acta</title></titleStmt></fileDesc></teiHeader><text><body><p>{}
        <persName key="gil">Gil Lerma</persName> leyó, y <persName>Lerma</persName>
        firmó con <persName>don Lerma</persName>.</p></body></text></TEI>"""
    for opening in ("Hoy", "En este día", "Ayer"):
        assert archive.file("acta.xml", edition.format(opening)).json()["action"]
        assert archive.file("acta.xml", edition.format(opening)).json()["action"] is None
    (person,) = archive.project.entities.list().items
    assert (person.name, person.mentions) == ("Gil Lerma", 1)
    assert archive.is_sound()


def test_cells_that_are_not_in_the_record_cannot_be_cited(archive, api_as):
    archive.register()
    baptism = archive.claim("baptism", "Mateo Lerma")
    record, agent = baptism.grounding.model_dump(mode="json"), api_as("contributor", "agent")

    def cite(**changes):
        body = {"text": "Consta su bautismo.", "grounding": record | changes}
        return agent.post("/api/claims", json=body)

    invented = cite(cells=[{"name": "fecha", "value": "1799"}])
    assert invented.status_code == 422
    assert "fecha: 1799" in invented.json()["error"]["problems"][0]["message"]
    assert cite(locator="fila 99").status_code == 422
    assert cite().status_code == 201
