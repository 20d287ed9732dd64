"""The card for a reading, a claim and an entity."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from regesta.evidence.proposed import CONTENT
from regesta.model.base import Id
from regesta.model.cards import Card
from regesta.model.claims import Slot
from regesta.model.episodes import Task
from regesta.model.labels import Corroboration, Curation, Support
from regesta.model.sources import Reading, Region
from regesta.model.states import EntityState, Status
from regesta.model.views import ClaimView

_AROUND = 300
"""Characters on each side of a quote: enough to see who "he" is."""
_ALIASES = 20
_PARTS = ("verb", "term", "content", "amount")
_CORRECTABLE = ("subject", "object", "recipient", "place", *_PARTS, "date", "negated", "modality")
_REASONING = ("doubt", "grounds", "warrant", "backing", "qualifier", "rebuttal")


def unprejudiced(claim: ClaimView) -> ClaimView:
    """The claim without what its author or anyone else thinks of it, to be put into a sentence."""
    plain = {
        "status": Status.CURRENT,
        "curation": Curation.UNREVIEWED,
        "support": Support.EXPLICIT,
        "corroboration": Corroboration.SINGLE,
        "publishers": 1,
        "disagreements": (),
        "verdicts": (),
    }
    return claim.model_copy(update=plain | dict.fromkeys(_REASONING))


def claim_card(claim: ClaimView, sentence: str, text: str | None) -> Card:
    """`text` is the whole of the version in which the claim's passage stands."""
    cast: dict[str, list[str]] = defaultdict(list)
    for each in claim.participants:
        if each.role != "named":
            cast[each.role if each.slot is Slot.OBLIQUE else each.slot.value].append(each.text)
    parts: dict[str, Any] = {
        "kind": claim.kind,
        **{field: names[0] if len(names) == 1 else names for field, names in cast.items()},
        **{field: getattr(claim, field) for field in _PARTS},
        "date": claim.date and (claim.date.text or claim.date.edtf),
        "negated": claim.negated,
        "modality": claim.modality.value,
    }
    content: dict[str, Any] = {
        "language": claim.language,
        "sentence": sentence,
        "claim": {field: value for field, value in parts.items() if value is not None},
        "passage": claim.quote,
    }
    if text and (at := claim.passage):
        content["before"] = text[max(at.start - _AROUND, 0) : at.start]
        content["after"] = text[at.end : at.end + _AROUND]
    return Card(
        task=Task.CLAIM,
        target=claim.id,
        content={field: value for field, value in content.items() if value},
        sources=(claim.source_id,) if claim.source_id else (),
        correctable=tuple(dict.fromkeys([*_CORRECTABLE, *cast])),
    )


def entity_card(entity: EntityState, passages: Mapping[str, Id]) -> Card:
    """`passages` gives the source of each."""
    aliases: Sequence[Any] = [form for form in entity.forms if form != entity.name]
    return Card(
        task=Task.ENTITY,
        target=entity.id,
        content={
            "name": entity.name,
            "type": entity.type.value,
            "aliases": [*aliases[:_ALIASES]],
            "passages": [*passages],
        },
        sources=tuple(passages.values()),
        correctable=("name", "type"),
    )


def reading_card(reading: Reading, image: str, region: Region) -> Card:
    return Card(
        task=Task.READING,
        target=reading.id,
        content={CONTENT: reading.content},
        sources=(reading.source,),
        correctable=(CONTENT,),
        image=image,
        region=region,
    )
