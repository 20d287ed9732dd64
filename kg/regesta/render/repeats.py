"""A passage of reported speech gives two claims, the saying and the said. It is told once."""

from collections import defaultdict
from dataclasses import replace

from regesta.model.base import Origin
from regesta.model.claims import Modality, Slot
from regesta.render.statement import Statement


def without_repeats(statements: list[Statement]) -> list[Statement]:
    """A statement that another on the same words already tells is cited with that one."""
    by_passage: dict[object, list[int]] = defaultdict(list)
    for index, one in enumerate(statements):
        if one.lead.quote:
            by_passage[one.lead.source_id, one.lead.quote, one.lead.language].append(index)
    added_to = {one.further.lead.id for one in statements if one.further}
    kept = dict(enumerate(statements))
    for group in by_passage.values():
        for index in group if len(group) > 1 else ():
            one = kept[index]
            tellers = (i for i in group if i != index and i in kept and _tells(kept[i], one))
            into = next(tellers, None)
            if into is not None and one.stands_alone and one.lead.id not in added_to:
                kept[into] = replace(kept[into], told=(*kept[into].told, *one.claims, *one.told))
                del kept[index]
    return list(kept.values())


def _tells(teller: Statement, other: Statement) -> bool:
    if teller.voice is None or other.lead.text or other.lead.first_person:
        return False
    content, said = teller.lead.content, other.lead
    # What the extractor read and no rule can word would be quoted: the note has those very words.
    if other.voice is None and said.origin is Origin.WORKFLOW:
        return True
    # 'He said that "she paid"' tells "according to him, she paid".
    nested = content and said.content and said.content in content
    if content and (nested or said.modality is not Modality.ASSERTED):
        word = (said.verb or said.term or "").rpartition(" ")[2]
        return bool(word) and word in content and len(content) > len(said.content or "")
    # "According to him, she paid" tells "he said".
    bare = other.voice is None and other.is_plain and len(other.parties) == 1
    speakers = {speaker.key for speaker in teller.speakers}
    return bare and other.parties[0].slot is Slot.SUBJECT and other.parties[0].key in speakers
