"""How argument is stored: under SHACL, and within the official vocabularies."""

import re

import pyoxigraph as ox
import pytest

from regesta import Project
from regesta.model.circles import CircleDraft, MoveDraft
from regesta.model.gaps import GapDraft
from regesta.model.interpretation import FrameworkDraft, InterpretationDraft, PatternDraft
from regesta.resources import bundled
from regesta.store.query_files import PROLOGUE
from regesta.store.shacl import load_shapes
from tests.argument.support import conclude, sale
from tests.spine.test_shapes import CONTEXT, triples
from tests.spine.test_vocabulary import violations, vocabularies
from tests.support import rows

# By shape: something wrong about :x, and words of the message that refuses it.
REFUSED = {
    "Calculation": (':x a rg:Calculation ; rg:query "ASK {}" .', "its result"),
    "Recalculation": (":x a rg:Recalculation ; rg:recalculates :c ; prov:wasAttributedTo :robot .", "own run"),
    "Testimony": (":x a rg:Testimony .", "who gave it"),
    "Version": (":x rg:versionOf :g ; prov:wasRevisionOf :v . :v rg:versionOf :other .", "same record"),
    "Gap": (":x a rg:GapVersion ; rg:closedWith :e .", "one claim"),
    "GapClosing": (":x a rg:GapVersion ; rg:closedBy rg:person .", "closes with a claim"),
    "Framework": (":x a rg:FrameworkVersion ; rg:frameworkKind rg:magical .", "historical"),
    "UnderFramework": (":x rg:underFramework :c .", "one framework"),
    "Interpretation": (':x a rg:InterpretationVersion ; rg:relation "Casts doubt" .', "lower case"),
    "Interpreter": (":x a rg:InterpretationVersion ; rg:versionOf :c ; prov:wasAttributedTo :human .", "its author can"),
    "Promotion": (":x a rg:Promotion ; rg:promotes :c .", "one interpretation"),
    "Pattern": (":x a rg:PatternVersion ; rg:gathers :e .", "more claims"),
    "Circle": (":x a rg:CircleVersion .", "its question"),
    "CircleMove": (":x a rg:CircleMove ; rg:turnsTo :m .", "a source, a claim"),
    "CircleFocus": (":x a rg:CircleMove ; rg:direction rg:part .", "where it turns"),
}  # fmt: skip


def test_every_shape_has_a_case():
    files = (bundled("shapes") / f"{name}.ttl" for name in ("argument", "interpretation"))
    text = "".join(file.read_text("utf-8") for file in files)
    assert set(re.findall(r"rg:(\w+)Shape a sh:NodeShape", text)) == set(REFUSED)


@pytest.mark.parametrize("shape", REFUSED)
def test_a_shape_refuses(shape):
    turtle, words = REFUSED[shape]
    data = triples(CONTEXT + turtle)
    found = load_shapes().by_reference(data)
    assert any(each.focus == "urn:x" and words in each.message for each in found)
    assert load_shapes().in_bulk(data) == found


@pytest.fixture(scope="module")
def argued(tmp_path_factory):
    """One of each."""
    with Project.create(tmp_path_factory.mktemp("argued"), ["es"]) as project:
        sold = sale(project)
        count = conclude(project, "calculation", "ASK { ?gap a rg:Gap }")
        told = conclude(project, "testimony", "Eulalia Rojas")
        conclude(
            project, "judgement", [conclude(project, "synthesis", [sold.id, count, told])], "Así."
        )
        gap = project.gaps.create(GapDraft(question="¿Quién?", entity=sold.about[0])).gap
        project.gaps.close(gap.id, told)
        project.chains.recalculate()
        framework = project.frameworks.create(FrameworkDraft(name="F", kind="narrative")).framework
        passage = {"source": sold.source_id, "quote": "una casa"}
        for about in ({"claim": sold.id}, {"passage": passage}):
            draft = InterpretationDraft(
                text="Creo.", framework=framework.id, act="reading", **about
            )
            record = project.interpretations.create(draft).interpretation
        project.interpretations.promote(record.id)
        project.patterns.create(PatternDraft(name="P", claims=[sold.id], framework=framework.id))
        circle = project.circles.create(CircleDraft(question="¿Cómo?")).circle
        project.circles.navigate(circle.id, MoveDraft(to="part", passage=passage))
        yield project


def test_argument_keeps_to_every_domain_and_range(shared, argued):
    backend = argued.workspace.store.backend
    # A mention is of its entity's class; the store leaves that unsaid so that people count once.
    typed = backend.oxigraph.query(
        f"{PROLOGUE} CONSTRUCT {{ ?m a ?class }} {{ ?m rg:identifiedAs/a ?class }}",
        use_default_graph_as_union=True,
    )
    quads = [*backend.quads(), *(ox.Quad(*triple) for triple in typed)]
    assert violations(vocabularies(shared), quads) == set()


def test_inference_and_belief_can_be_queried_in_crminf(argued):
    query = """SELECT ?premise ?who {
        ?inference inf:J2_concluded_that/inf:J4_that/rg:text "Así." ;
            inf:J1_used_as_premise/inf:J4_that/rg:text ?premise ; rg:arguedBy/rdfs:label ?who }"""
    assert rows(argued, query) == [{"premise": "Riñeron.", "who": "owner"}]
    closed = "SELECT ?by { ?gap a rg:Gap ; rg:currentVersion/rg:closedBy ?by }"
    assert [row["by"].rpartition("#")[2] for row in rows(argued, closed)] == ["person"]


def test_argument_survives_an_export_and_a_restore(argued, cli, tmp_path):
    argued.exports.write(tmp_path / "all.nq")
    cli("init", "--language", "es", "-p", tmp_path / "copy")
    restored = cli("add", tmp_path / "all.nq", "--restore", "-p", tmp_path / "copy")
    assert restored.code == 0, restored.err
    with Project.open(tmp_path / "copy") as copy:
        for kind in ("gaps", "frameworks", "interpretations", "patterns", "circles"):
            assert getattr(copy, kind).list() == getattr(argued, kind).list()
        assert copy.chains.flagged() == argued.chains.flagged()
