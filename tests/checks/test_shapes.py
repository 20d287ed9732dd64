"""SHACL holds the rules of verdicts by itself: each shape refuses a graph that the code never makes."""

import pyoxigraph as ox
import pytest

from regesta.model.namespaces import PREFIXES
from regesta.resources import bundled
from regesta.store.shacl import load_shapes

PROLOGUE = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in PREFIXES.items())
PROLOGUE += "@prefix : <https://example.org/> .\n"
STAMP = "prov:wasGeneratedBy :action ; prov:wasAttributedTo"
ANA = f"{STAMP} :ana ; rg:trust rg:person ; rg:origin rg:human"
BOT = f"{STAMP} :bot ; rg:trust rg:model ; rg:origin rg:workflow"
ON_CLAIM = 'a rg:Verdict ; rg:layer "claim" ; oa:hasTarget :claim ; rg:outcome'
ON_READING = 'a rg:Verdict ; rg:layer "reading" ; oa:hasTarget :reading ; rg:outcome'
WORLD = f"""
    :ana a rg:Actor ; rg:actorKind rg:person . :bot a rg:Actor ; rg:actorKind rg:software .
    :claim a rg:Claim ; {ANA} . :reading a rg:Reading . :other a rg:Reading ; {BOT} .
    :mended a rg:Reading ; prov:wasRevisionOf :reading ; {BOT} .
    :value rg:field "date" ; rdf:value "1791" .
    :correction {ON_CLAIM} rg:correct ; rg:proposes :value ; {BOT} .
    :rejection {ON_CLAIM} rg:reject ; {ANA} .
"""
MENDS = f"{ON_READING} rg:correct ; rg:proposes :value ; {BOT} ; rg:proposesReading"
ASIDE, TAKING = 'a rg:SettingAside, rg:Decision ; rg:note "No."', "a rg:Taking, rg:Decision"

# By shape: what it lets pass, what it refuses, and words of the refusal.
CASES = {
    "Verdict": (f"{ON_CLAIM} rg:confirm ; {BOT}", f"{ON_CLAIM} rg:curated ; {BOT}", "must be conf"),
    "VerdictLayer": (
        f"{ON_READING} rg:confirm ; {BOT}",
        f"{ON_READING.replace(':reading', ':claim')} rg:confirm ; {BOT}",
        "as its layer says",
    ),
    "SelfCheck": (
        f"{ON_CLAIM} rg:confirm ; {ANA} ; rg:isProxy true",
        f"{ON_CLAIM} rg:confirm ; {ANA}",
        "cannot verify their own",
    ),
    "Correction": (
        f"{ON_CLAIM} rg:correct ; rg:proposes :value ; {BOT}",
        f"{ON_CLAIM} rg:correct ; {BOT}",
        "must name what is to change",
    ),
    "ProposedValue": (
        'rg:field "date" ; rdf:value "" . :correction rg:proposes :it',
        'rdf:value "1791" . :correction rg:proposes :it',
        "must name one field",
    ),
    "CorrectedReading": (f"{MENDS} :mended", f"{MENDS} :other", "names the one it corrects"),
    "ModelVerdict": (
        f"{ON_CLAIM} rg:reject ; rg:imported :wave ; {BOT}",
        f"{ON_CLAIM} rg:reject ; rg:imported :wave ; {ANA}",
        "has a model's trust",
    ),
    "VerdictNote": (
        f'a rg:VerdictNote ; rg:note "Late." ; rg:verdict :rejection ; {BOT}',
        f'a rg:VerdictNote ; rg:note "Late." ; rg:verdict :claim ; {BOT}',
        "must be one verdict",
    ),
    "SettingAside": (
        f"{ASIDE} ; rg:verdict :correction ; {ANA}",
        f"{ASIDE} ; rg:verdict :rejection ; {ANA}",
        "only a model's verdict",
    ),
    "Taking": (
        f"{TAKING} ; rg:takenAs :claim ; rg:verdict :correction ; {ANA}",
        f"{TAKING} ; rg:takenAs :claim ; {ANA}",
        "must name the verdict",
    ),
    "Episode": (f'a rg:Episode ; rg:rawAnswer "" ; {BOT}', f"a rg:Episode ; {BOT}", "or says why"),
    "Verified": (
        "a rg:Claim ; rg:isVerified true . :v oa:hasTarget :it ; rg:outcome rg:confirm",
        "a rg:Claim ; rg:isVerified true . :v oa:hasTarget :it ; rg:outcome rg:correct",
        "needs a confirming verdict",
    ),
    "ReadingChoice": (
        f"a rg:ReadingChoice ; rg:chooses :mended ; {ANA}",
        f"a rg:ReadingChoice ; rg:chooses :claim ; {ANA}",
        "must be one reading",
    ),
    "Curator": (
        f"a rg:CurationDecision ; rg:curates :claim ; rg:setsCuration rg:shortlisted ; {BOT}",
        f"a rg:CurationDecision ; rg:curates :claim ; rg:setsCuration rg:curated ; {BOT}",
        "a model makes no decision",
    ),
    "Decision": (
        f"{TAKING} ; rg:takenAs :claim ; rg:verdict :correction ; {ANA}",
        f"{TAKING} ; rg:takenAs :claim ; rg:verdict :correction ; {BOT}",
        "only a person can decide",
    ),
}


def findings(engine, description):
    quads = ox.parse(f"{PROLOGUE}{WORLD} :it {description} .", format=ox.RdfFormat.TURTLE)
    found = engine("".join(f"{quad.triple} .\n" for quad in quads))
    return " ".join(each.message for each in found if each.focus.endswith("/it"))


@pytest.mark.parametrize("shape", CASES)
def test_each_shape_refuses_something_on_both_engines(shape):
    sound, broken, words = CASES[shape]
    for engine in (load_shapes().by_reference, load_shapes().in_bulk):
        assert words in findings(engine, broken)
        assert words not in findings(engine, sound)


def test_every_shape_of_verdicts_has_a_case():
    quads = ox.parse(path=bundled("shapes") / "verdicts.ttl")
    shapes = {q.subject.value for q in quads if q.object.value == f"{PREFIXES['sh']}NodeShape"}
    assert shapes
    assert shapes <= {f"{PREFIXES['rg']}{name}Shape" for name in CASES}
