"""What each export holds, read back with other people's tools."""

import csv
import io
import zipfile

import networkx
import pyoxigraph as ox
import pyshacl
import pytest
import rdflib

from regesta import ClaimDraft, EntityDetails
from regesta.model.namespaces import expand
from regesta.model.verdicts import VerdictDraft
from regesta.resources import turtle_files
from tests.linked_data.archive import BASE, SALE, checker
from tests.spine.test_vocabulary import violations, vocabularies
from tests.support import say, who


def term(name):
    return rdflib.URIRef(expand(name) if ":" in name else f"{BASE}id/{name}")


def exported(cli, project, path, *options):
    done = cli("export", "-o", path, "-p", project.path, *options)
    assert done.code == 0, done.err
    return path


def table(folder, name):
    with (folder / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def events(graph):
    return {
        str(event).removeprefix(f"{BASE}id/") for event in graph.subjects(term("crm:P2_has_type"))
    }


@pytest.fixture(scope="module")
def rich(shelved, made):
    """The archive with what is awkward to export: a chain, a taken correction, odd text."""
    grounding = {"kind": "synthesis", "premises": [made.denial.id, made.sale.id]}
    parts = [{"role": "child", "entity": made.lucas}, {"role": "mother", "entity": made.zoila}]
    shelved.claims.create(ClaimDraft(kind="parentage", participants=parts, grounding=grounding))
    roles = {"subject": "=HYPERLINK(1) Ruiz", "object": {"text": "Ona\x0b Sur", "type": "person"}}
    odd = say(shelved, "@Ruiz vio a Ona.", roles, verb="vio", date="-0043", amount="+3")
    shelved.entities.edit(who(odd, "subject"), EntityDetails(name=" =1+1"))
    model = checker(shelved, "Lector", "agent")
    correction = VerdictDraft(target=made.aside.id, outcome="correct", correction={"date": "1800"})
    shelved.verdicts.take([model.verdicts.give(correction).verdict.id])
    model.verdicts.give(VerdictDraft(target=made.lucas, outcome="confirm", reasons="-Es él."))
    return shelved


@pytest.mark.parametrize("name", ["crm.ttl", "crm.jsonld"])
def test_plain_crm_asserts_only_facts_and_each_leads_to_quotes_and_verdicts(
    rich, made, cli, tmp_path, name
):
    graph = rdflib.Graph().parse(exported(cli, rich, tmp_path / name))
    claims = rich.claims.list().items
    affirmed = [c for c in claims if not c.negated and c.modality == "asserted"]
    assert events(graph) == {f"{claim.id}-fact" for claim in affirmed}
    assert len(affirmed) == len(claims) - 2
    claim = term("rg:statedIn")
    fact = term(f"{made.sale.id}-fact")
    quote = claim / term("rg:grounding") / term("oa:hasSelector") / term("oa:exact")
    assert str(graph.value(fact, quote)) == SALE
    assert (
        str(graph.value(fact, claim / ~term("oa:hasTarget") / term("oa:bodyValue")))
        == "Así se lee."
    )
    assert str(graph.value(fact, term("crm:P4_has_time-span") / term("rg:edtf"))) == "1790~"


def test_plain_crm_passes_our_shapes_under_stock_pyshacl(rich, cli, tmp_path):
    shapes = rdflib.Graph()
    for file in turtle_files("shapes"):
        shapes.parse(file)
    graph = rdflib.Graph().parse(exported(cli, rich, tmp_path / "crm.ttl"))
    conforms, _, report = pyshacl.validate(graph, shacl_graph=shapes)
    assert conforms, report


def test_plain_crm_keeps_to_the_official_terms_domains_and_ranges(rich, cli, tmp_path, shared):
    quads = list(ox.parse(path=exported(cli, rich, tmp_path / "crm.ttl")))
    official = ox.Store()
    theirs = [q for q in vocabularies(shared) if not str(q.subject).startswith(f"<{expand('rg:')}")]
    official.extend(theirs)
    # Checked without our ontology, as another system would.
    assert violations(official, quads) == set()


@pytest.mark.parametrize(("only", "claim"), [("curated", "gift"), ("verified", "sale")])
def test_only_leaves_the_other_claims_out(archive, made, cli, tmp_path, only, claim):
    graph = rdflib.Graph().parse(exported(cli, archive, tmp_path / "a.ttl", "--only", only))
    assert events(graph) == {f"{getattr(made, claim).id}-fact"}
    whole = exported(cli, archive, tmp_path / "a.nq", "--only", only).read_text(encoding="utf-8")
    assert made.rumour.id not in whole
    assert made.rejected.id not in whole


def test_the_tables_join_have_a_codebook_and_run_no_formula(rich, made, cli, tmp_path):
    folder = exported(cli, rich, tmp_path / "tables", "--format", "csv")
    tables = {file.stem: table(folder, file.stem) for file in folder.iterdir()}
    explained = {(row["table"], row["column"]) for row in tables.pop("codebook") if row["column"]}
    assert explained == {(name, column) for name, rows in tables.items() for column in rows[0]}
    claims = {row["id"]: row for row in tables["claims"]}
    assert claims.keys() == {claim.id for claim in rich.claims.list().items}
    assert (claims[made.denial.id]["negated"], claims[made.sale.id]["date"]) == ("true", "1790~")
    entities = {row["id"] for row in tables["entities"]}
    assert {row["entity"] for row in tables["participants"]} - entities == {""}
    assert {row["target"] for row in tables["verdicts"]} - claims.keys() == {made.lucas}
    cells = {cell for rows in tables.values() for row in rows for cell in row.values()}
    assert {"'=1+1", "'@Ruiz vio a Ona.", "'+3", "'-Es él."} <= cells
    assert {cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))} == {"-43"}


def test_the_tables_can_be_downloaded_as_one_archive(rich, client):
    response = client.get("/api/export", params={"format": "csv"})
    assert "codebook.csv" in zipfile.ZipFile(io.BytesIO(response.content)).namelist()


def test_graphml_joins_those_who_take_part_in_a_fact(rich, made, cli, tmp_path):
    network = networkx.read_graphml(
        exported(cli, rich, tmp_path / "a.graphml"), force_multigraph=True
    )
    assert set(network) == {entity.id for entity in rich.entities.list().items}
    sales = [(a, b, data) for a, b, data in network.edges(data=True) if data["kind"] == "sale"]
    assert {data["claims"] for _, _, data in sales} == {made.sale.id, made.secret.id}
    seller, buyer, data = min(sales, key=lambda edge: edge[2]["claims"])
    assert (seller, network.nodes[buyer]["label"]) == (made.lucas, "Inés Rojas")
    assert (data["date"], data["year"], data["verified"]) == ("1790~", 1790, True)


@pytest.mark.parametrize(("name", "format"), [("a.ttl", "turtle"), ("tables", "csv")])
def test_a_failed_export_leaves_the_earlier_one(shelved, cli, tmp_path, monkeypatch, name, format):
    def contents():
        return {f: f.read_bytes() for f in tmp_path.rglob("*") if f.is_file()}

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    exported(cli, shelved, tmp_path / name, "--format", format)
    for file in contents():
        file.write_text("the earlier export")
    before = contents()
    monkeypatch.setattr("os.fsync", full_disk)
    failed = cli("export", "-o", tmp_path / name, "--format", format, "-p", shelved.path)
    assert (failed.code, "No space left" in failed.err) == (1, True)
    assert contents() == before


def test_an_export_is_refused_a_place_that_it_would_harm(shelved, cli, tmp_path):
    for path, words in [
        (shelved.path / "regesta.toml", "part of the project"),
        (tmp_path, "needs a file"),
    ]:
        assert words in cli("export", "-o", path, "--format", "trig", "-p", shelved.path).err
    assert "which format" in cli("export", "-o", tmp_path / "a.txt", "-p", shelved.path).err
