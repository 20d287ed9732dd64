"""Reads a sentence's words into noun phrases, verb groups and the marks between them."""

from regesta.extract.nouns import QUOTES
from regesta.extract.phrases import PhraseReader
from regesta.extract.rules import Rules
from regesta.extract.units import Form, Mark, Phrase, Unit, Verb
from regesta.extract.verb_groups import verb_group
from regesta.extract.words import (
    CONJUNCTIONS,
    DETERMINERS,
    PREPOSITIONS,
    RELATIVES,
    SUBORDINATORS,
    Word,
    at,
)
from regesta.lexicon.sections.grammar import Cue

OPENERS = SUBORDINATORS | RELATIVES

_Read = tuple[Unit | None, int]


def chunks(words: list[Word], rules: Rules) -> list[Unit]:
    reader = PhraseReader(words, rules)
    units: list[Unit] = []
    index = 0
    while index < len(words):
        unit, index = _unit(words, index, reader, rules)
        if isinstance(unit, Verb):
            reader.in_predicate |= unit.form is Form.FINITE
        elif isinstance(unit, Mark):
            reader.in_predicate &= not (unit.word.has_any(SUBORDINATORS) or unit.word.text in ";:")
            last = units[-1] if units else None
            unit.closes_aside = isinstance(last, Phrase) and last.reach > last.members[-1].end
        if unit:
            units.append(unit)
    return units


def _unit(words: list[Word], index: int, reader: PhraseReader, rules: Rules) -> _Read:
    word = words[index]
    if word.is_punctuation or word.date:
        return (None if word.text in QUOTES else Mark(word)), index + 1
    if word.has(Cue.DEFINITE) and word.pos == "DET" and at(words, index + 1).date:
        return None, index + 1
    if found := verb_group(words, index, rules):
        return found
    if word.has_any(PREPOSITIONS) and not _opens_clause(words, index, reader):
        return _governed(words, index, reader, rules)
    is_determiner = word.has_any(DETERMINERS) and word.pos == "DET"
    if word.has_any(OPENERS | CONJUNCTIONS) and not is_determiner:
        return Mark(word), index + 1
    if word.has(Cue.FILLER):
        return None, index + 1
    if word.has(Cue.NOT) and not (is_determiner and word.has(Cue.NO)):
        return Mark(word), index + 1
    return reader.read(index) or (Mark(word), index + 1)


def _opens_clause(words: list[Word], index: int, reader: PhraseReader) -> bool:
    """Whether a word such as "after" or "como" has a subject and a verb after it."""
    if not words[index].has(Cue.WHEN):
        return False
    if reader.verb_follows(index + 1):
        return True
    found = reader.read(index + 1)
    if found is None:
        return False
    phrase, end = found
    is_role = words[index].has(Cue.AS) and phrase.actor and len(phrase.words) == 1 and not phrase.name
    return not is_role and reader.verb_follows(end) is not None


def _governed(words: list[Word], index: int, reader: PhraseReader, rules: Rules) -> _Read:
    """What a preposition governs."""
    preposition, start = words[index], index + 1
    following = at(words, start)
    article = following.start == following.end
    if found := verb_group(words, start + article, rules, preposition):
        return found
    dated = start + (following.has(Cue.DEFINITE) and at(words, start + 1).date is not None)
    is_determiner = following.has_any(DETERMINERS) and following.pos == "DET"
    if at(words, dated).date or (following.has_any(OPENERS - {Cue.WHEN}) and not is_determiner):
        return Mark(words[dated], _bare(preposition)), dated + 1
    return reader.read(start, _bare(preposition)) or (Mark(_bare(preposition)), start)


def _bare(preposition: Word) -> Word:
    """The preposition without the cues by which it could open a clause."""
    if preposition.has(Cue.WHEN):
        preposition.entry = type(preposition.entry)(cues=preposition.entry.cues - {Cue.WHEN})
    return preposition
