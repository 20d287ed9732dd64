"""Joins "A, B and C" into one phrase, once it is known which clause each belongs to."""

from regesta.extract.lexical.words import DETERMINERS
from regesta.extract.syntax.units import Mark, Phrase, Unit, is_comma, is_mark
from regesta.lexicon.sections.grammar import Cue

JOINERS = frozenset({Cue.AND, Cue.OR, Cue.NOR})


def coordinated(units: list[Unit]) -> list[Unit]:
    joined: list[Unit] = []
    index = 0
    while index < len(units):
        unit = units[index]
        index = _with_others(unit, units, index + 1) if isinstance(unit, Phrase) else index + 1
        joined.append(unit)
    return joined


def _with_others(first: Phrase, units: list[Unit], end: int) -> int:
    """A list counts only as far as its last conjunction."""
    listed: list[Phrase] = []
    index = end
    while index + 1 < len(units):
        # After ", and" comes the last of a list or of two names; anything else starts a clause.
        is_list = listed or first.name or first.others
        index += bool(is_list) and is_comma(units[index]) and is_mark(units[index + 1], JOINERS)
        mark, other = units[index], units[min(index + 1, len(units) - 1)]
        if not (
            isinstance(mark, Mark)
            and isinstance(other, Phrase)
            and _are_alike(first, other, is_listed=mark.is_comma)
        ):
            break
        if not (mark.is_comma or mark.word.has_any(JOINERS)):
            break
        listed.append(other)
        index += 2
        if not mark.is_comma:
            for member in listed:
                member.preposition = first.preposition
            first.others += listed
            first.joiner, listed, end = mark.word, [], index
    return end


def _are_alike(first: Phrase, other: Phrase, *, is_listed: bool) -> bool:
    if other.preposition:
        return first.preposition is not None and other.preposition.low == first.preposition.low
    if first.head.entry.plural and not first.name and other.name and is_listed:
        return False
    if first.is_pronoun or other.is_pronoun:
        return first.preposition is None or bool(first.actor or other.actor)
    if first.is_predicate or other.is_predicate:
        return not (other.words[0].has_any(DETERMINERS) or other.name or first.name)
    if first.name and first.actor and not other.name and not other.words[0].has_any(DETERMINERS):
        return False
    return bool(first.actor) == bool(other.actor) or not (
        first.preposition or first.name or other.name
    )
