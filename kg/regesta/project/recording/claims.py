"""Records claims: checks the quote, resolves the participants, and runs the support check."""

from collections.abc import Mapping
from typing import Any

from regesta.errors import InvalidError, Problem
from regesta.evidence import support
from regesta.evidence.quotes import locate
from regesta.evidence.roles import assign_roles
from regesta.model import ids
from regesta.model.base import Id, Origin
from regesta.model.claims import Claim, Participant, Statement
from regesta.model.drafts import ClaimDraft, Findings
from regesta.model.grounding import (
    Calculation,
    CalculationDraft,
    Grounding,
    GroundingDraft,
    Passage,
    Quote,
    RecordCitation,
)
from regesta.model.identity import Mention
from regesta.model.labels import StandingNote, SupportFinding
from regesta.model.provenance import Author
from regesta.project.calculator import Calculator
from regesta.project.recording.cells import refuse_unknown_cells
from regesta.project.recording.mentions import MentionRecorder
from regesta.project.recording.participants import ParticipantResolver
from regesta.project.recording.scene import Scene
from regesta.project.workspace import Workspace
from regesta.store.chains import refuse_cycle
from regesta.store.transaction import Transaction

SUPPORT_CHECK = Author.software("regesta support check")

Prepared = dict[str, Any]
"""The fields of a claim that is ready to be stored."""


class ClaimRecorder:
    """Serves one action."""

    def __init__(self, transaction: Transaction, workspace: Workspace) -> None:
        self._tx, self._workspace = transaction, workspace
        self.mentions = MentionRecorder(transaction, workspace.lexicons)
        self._by_hand = transaction.author.origin in (Origin.HUMAN, Origin.AGENT)

    def findings(self, scene: Scene, findings: Findings) -> list[Claim]:
        """Record what a machine found. A claim that was ever stored and not undone is left out,
        so nothing comes back that a person has rejected or corrected."""
        keyed = self.mentions.record(scene, findings.mentions)
        prepared = (self.prepare(draft, scene, keyed) for draft in findings.claims)
        return [self.store(each) for each in prepared if not self.twins(each)]

    def prepare(
        self,
        draft: ClaimDraft,
        scene: Scene,
        keyed: Mapping[str, Mention] | None = None,
        *,
        grounding: Grounding | None = None,
    ) -> Prepared:
        """Complete a draft, recording the mentions that it needs.

        `grounding` is that of a claim being corrected, and stands where the draft gives none.
        """
        if draft.grounding:
            grounding = _grounded(draft.grounding, scene, self._workspace)
            if self._by_hand and isinstance(grounding, RecordCitation):
                refuse_unknown_cells(self._tx, grounding)
        language = self._language(draft, scene)
        lexicon, vocabulary = self._workspace.lexicons[language], self._workspace.vocabulary
        scene.language = scene.language or language
        resolver = ParticipantResolver(self.mentions, scene, grounding, lexicon, keyed or {})
        resolved = tuple(resolver.resolve(p, by_hand=self._by_hand) for p in draft.participants)
        draft = draft.model_copy(update={"participants": resolved})
        draft = assign_roles(draft, lexicon, vocabulary, literal=self._by_hand)
        cast = [
            resolver.name_by_role(p, vocabulary.roles[p.role]) if self._by_hand and p.role else p
            for p in draft.participants
        ]
        fields: Prepared = {name: getattr(draft, name) for name in Statement.model_fields}
        fields |= {
            "kind": draft.kind,
            "language": language,
            "participants": tuple(
                Participant.model_validate({f: getattr(p, f) for f in Participant.model_fields})
                for p in cast
            ),
        }
        fields["fingerprint"] = _fingerprint(fields, grounding, scene)
        return fields | {"grounding": grounding, "held": draft.held, "standing": draft.standing}

    def twins(self, prepared: Prepared) -> list[Claim]:
        """The claims, of any status but withdrawn, that say the same of the same words."""
        return self._tx.find(Claim, "fingerprint", [prepared["fingerprint"]])

    def store(self, prepared: Prepared, *, supersedes: Id | None = None) -> Claim:
        fields = dict(prepared)
        standing = fields.pop("standing")
        claim = self._tx.add(Claim, supersedes=supersedes, **fields)
        for premise in getattr(claim.grounding, "premises", ()):
            self._tx.get(Claim, premise)
        refuse_cycle(self._tx, claim)
        if standing:
            self._tx.add(StandingNote, claim=claim.id, standing=standing)
        self.check_support(claim)
        return claim

    def check_support(self, claim: Claim) -> None:
        """Record the built-in check's finding, which is the check's own and never the author's."""
        if isinstance(claim.grounding, Passage | RecordCitation):
            found = support.assess(claim, self._workspace.lexicons[claim.language])
            self._tx.add(
                SupportFinding,
                by=SUPPORT_CHECK,
                claim=claim.id,
                support=found.support,
                reason=found.reason or None,
                version=support.VERSION,
            )

    def _language(self, draft: ClaimDraft, scene: Scene) -> str:
        declared = self._workspace.settings.languages
        premises = self._tx.many(Claim, getattr(draft.grounding, "premises", ())).values()
        likely = sorted({premise.language for premise in premises}) or declared
        language = draft.language or scene.language or (len(likely) == 1 and likely[0])
        if not language:
            problem = Problem("language", f"say which of {', '.join(declared)} it is in")
            raise InvalidError("The claim is not valid.", [problem])
        return language


def _grounded(draft: GroundingDraft, scene: Scene, workspace: Workspace) -> Grounding:
    if isinstance(draft, CalculationDraft):
        result = workspace.service(Calculator).result(draft.query)
        return Calculation(query=draft.query, result=result)
    if isinstance(draft, Quote | RecordCitation) and scene.source is None:
        problem = Problem("grounding.source", "say which source is cited")
        raise InvalidError("The claim is not valid.", [problem])
    if isinstance(draft, RecordCitation):
        return draft.model_copy(update={"source": scene.source})
    if not isinstance(draft, Quote):
        return draft
    if scene.text is None:
        problem = Problem("grounding.quote", f"the source {scene.source} has no text to quote")
        raise InvalidError("The claim is not valid.", [problem])
    return locate(draft, scene.text)


def _fingerprint(fields: Prepared, grounding: Grounding | None, scene: Scene) -> str:
    """A digest of what is said and of which words. It must not change from release to release."""
    if isinstance(grounding, Passage):
        # By occurrence and not by offset, so that it holds when a line is added above.
        content = scene.text.content if scene.text and scene.text.id == grounding.text else ""
        cited = f"{grounding.source} {content.count(grounding.quote, 0, grounding.start)}"
        cited += grounding.quote
    else:
        cited = grounding.model_dump_json(exclude_defaults=True) if grounding else ""
    said = {name: value for name, value in fields.items() if value}
    said["participants"] = sorted(f"{p.role} {p.mention or p.text}" for p in fields["participants"])
    said["date"] = fields["date"] and f"{fields['date'].edtf} {fields['date'].calendar}"
    return ids.digest(cited, *(f"{name}={value}" for name, value in sorted(said.items())))
