"""Records a new version of a source's text, and carries its quotes over."""

from typing import NamedTuple

from regesta.evidence.anchoring import Alignment
from regesta.evidence.quotes import locate
from regesta.model.base import Id
from regesta.model.claims import Anchoring, Claim
from regesta.model.grounding import Passage, Quote
from regesta.model.sources import Text, Transcript
from regesta.project.recording.scene import Scene
from regesta.project.recording.sources import record_text
from regesta.store.transaction import Transaction


class NewVersion(NamedTuple):
    text: Text
    moved: dict[Id, Passage]
    """By claim, where its words now stand."""
    lost: list[Claim]
    """Claims whose words were there, and no longer are. They are flagged as unanchored."""


def record_new_version(tx: Transaction, scene: Scene, transcript: Transcript) -> NewVersion:
    """Make the transcript the text that counts. No claim is changed."""
    assert scene.source is not None
    former = scene.text
    text = scene.text = record_text(tx, scene.source, transcript, former.id if former else None)
    claims = tx.find(Claim, "grounding.source", [scene.source])
    anchorings = tx.latest(Anchoring, "claim", (claim.id for claim in claims))
    alignments: dict[Id, Alignment] = {}
    version = NewVersion(text, {}, [])
    for claim in claims:
        if not isinstance(claim.grounding, Passage):
            continue
        anchoring = anchorings.get(claim.id)
        # Words that an earlier version lost are looked for again from where they last stood.
        at = (anchoring.passage if anchoring else None) or claim.grounding
        if at.text not in alignments:
            alignments[at.text] = Alignment(tx.get(Text, at.text).content, text.content)
        if found := alignments[at.text].find(at.start, at.end):
            quote = Quote(quote=text.content[found[0] : found[1]], start=found[0])
            passage = version.moved[claim.id] = locate(quote, text)
            tx.add(Anchoring, claim=claim.id, text=text.id, passage=passage)
        elif former and at.text == former.id:
            version.lost.append(claim)
    return version
