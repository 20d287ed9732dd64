"""Reads an inserted "said Ames" as "according to Ames", so that the rest is only reported."""

from dataclasses import replace
from itertools import takewhile

from regesta.extract.lexical.rules import Entry
from regesta.extract.syntax.units import Form, Mark, Phrase, Unit, Verb, bare, is_comma, is_mark
from regesta.lexicon.sections.grammar import Cue, VerbClass

_ACCORDING_TO = Entry(cues=frozenset({Cue.ACCORDING_TO}))
_THAT = frozenset({Cue.THAT})


def with_attributions(units: list[Unit]) -> list[Unit]:
    if sum(map(_is_finite, units)) < 2:
        return units
    for index in reversed(range(1, len(units) - 2)):
        if is_comma(units[index - 1]) and (speaker := _speaker(units[index:])):
            units = [*units[:index], speaker, *units[index + 2 :]]
    return units


def _speaker(units: list[Unit]) -> Phrase | None:
    """The speaker, if the units open with "said Ames" or "Ames said" and nothing is said there."""
    pair, rest = units[:2], units[2:]
    verb = next((unit for unit in pair if isinstance(unit, Verb)), None)
    speaker = next((phrase for phrase in bare(pair) if phrase.actor or phrase.is_pronoun), None)
    if not (verb and speaker and rest and _is_finite(verb) and verb.is_a(VerbClass.SAYING)):
        return None
    closes = len(rest) == 1 and isinstance(rest[0], Mark) and rest[0].word.text == "."
    told = any(is_mark(unit, _THAT) for unit in takewhile(lambda u: not _is_finite(u), rest))
    goes_on = is_comma(rest[0]) and len(rest) > 1 and not told
    is_inserted = goes_on and (verb is pair[0] or _is_finite(rest[1]))
    if verb.negated or verb.is_a(VerbClass.INTRANSITIVE) or not (closes or is_inserted):
        return None
    speaker.preposition = replace(verb.head, entry=_ACCORDING_TO)
    return speaker


def _is_finite(unit: Unit) -> bool:
    return isinstance(unit, Verb) and unit.form is Form.FINITE
