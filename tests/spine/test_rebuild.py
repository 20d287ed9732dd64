"""Whatever is done, in whatever order, the derived graphs equal a rebuild."""

import random
from collections import Counter

import pytest

from regesta import ClaimDraft, EntityDetails, RegestaError, SourceDetails
from regesta.store.backend import Change
from regesta.store.terms import Graph, from_store
from tests.support import add_source, all_quads, draft, say

NAMES = ["Ana Mena", "Ana de Mena", "Lucas Mena", "Inés Rojas", "Rojas", "doña Ana Mena"]


class Historian:
    """Acts at random. Many of the acts are refused, which must change nothing."""

    def __init__(self, project, seed):
        self.project, self.chance = project, random.Random(seed)
        self.sources = [add_source(project, f"Texto {n}.") for n in range(4)]

    def claim(self):
        return self.chance.choice(self.project.claims.list(status=None).items).id

    def entity(self):
        return self.chance.choice(self.project.entities.list(type="person").items).id

    def add(self):
        pick = self.chance.choice
        roles = pick(
            [
                {"newborn": pick(NAMES), "place": pick(["Tadó", "Cali"])},
                {"child": pick(NAMES[:2]), pick(["father", "parent"]): pick(NAMES[2:])},
                {"seller": pick(NAMES[:3]), "goods": "una casa", "buyer": pick(NAMES[3:])},
            ]
        )
        fields = {"date": pick([None, "1701", "1703"]), "negated": self.chance.random() < 0.2}
        claim = draft(pick(self.sources), "Texto", roles=roles, **fields)
        self.project.claims.create(ClaimDraft(**claim))

    def correct(self):
        self.project.claims.correct(
            self.claim(), ClaimDraft(date=self.chance.choice(["1701", "1703"]))
        )

    def merge(self):
        self.project.entities.merge(self.entity(), self.entity())

    def unmerge(self):
        merged = self.project.entities.list(curation="merged").items
        self.project.entities.unmerge(self.chance.choice(merged).id if merged else self.entity())

    def split(self):
        entity = self.entity()
        mention = self.chance.choice(self.project.entities.mentions(entity).items).id
        self.project.entities.split(
            entity, [mention], into=self.chance.choice([None, self.entity()])
        )

    def reject(self):
        self.project.curation.set(
            [self.chance.choice([self.claim, self.claim, self.entity])()], "rejected"
        )

    def retype(self):
        self.project.entities.edit(self.entity(), EntityDetails(type="group"))

    def copy(self):
        source, original = self.chance.sample(self.sources, 2)
        self.project.sources.describe(source, SourceDetails(copy_of=original))

    def agree(self):
        self.project.evidence.agree(self.claim(), self.claim())

    def dispute(self):
        self.project.evidence.dispute(self.claim(), self.claim(), "mistake", "No.")

    def undo(self):
        self.project.history.undo(self.chance.choice(self.project.history.list().items[-6:]).id)


ACTS = {
    "add": 6, "correct": 2, "merge": 3, "unmerge": 1, "split": 2, "reject": 1,
    "retype": 0.3, "copy": 1, "agree": 1, "dispute": 1, "undo": 6,
}  # fmt: skip


@pytest.mark.parametrize("seed", range(3))
def test_derived_graphs_equal_a_rebuild_and_each_claim_keeps_its_source(project, seed):
    historian, done, cited = Historian(project, seed), Counter(), {}
    for act in ["add"] * 6 + historian.chance.choices(list(ACTS), list(ACTS.values()), k=60):
        before = all_quads(project)
        try:
            getattr(historian, act)()
            done[act] += 1
        except (RegestaError, IndexError):
            assert all_quads(project) == before
        assert project.workspace.store.drift() == Change(), act
        for claim in project.claims.list(status=None).items:
            assert cited.setdefault(claim.id, claim.grounding) == claim.grounding
    assert len(done) >= 6


def test_rebuild_mends_damaged_derived_graphs(project, cli):
    say(project, "Nació.", {"newborn": "Ana Mena"}, date="1701")
    sound, store = all_quads(project), project.workspace.store
    facts = [from_store(quad) for quad in store.backend.quads(store.iris.graphs[Graph.FACTS])]
    stray = ("<urn:a>", "<urn:b>", "<urn:c>", store.iris.graphs[Graph.INDEX])
    store.backend.apply(Change(add=[stray], remove=facts))
    assert cli("rebuild", "--json", "-p", project.path).json() == {
        "added": len(facts),
        "removed": 1,
    }
    assert all_quads(project) == sound
