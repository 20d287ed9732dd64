"""Reads a sentence's words into noun phrases, verb groups and the marks between them."""

from regesta.extract.lexical.rules import Rules
from regesta.extract.lexical.words import (
    CONJUNCTIONS,
    DETERMINERS,
    PREPOSITIONS,
    RELATIVES,
    SUBORDINATORS,
    Word,
    at,
)
from regesta.extract.syntax.nouns import QUOTES
from regesta.extract.syntax.phrases import PhraseReader
from regesta.extract.syntax.units import Form, Mark, Phrase, Unit, Verb
from regesta.extract.syntax.verb_groups import verb_group
from regesta.lexicon.sections.grammar import Cue, NounClass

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
            unit.closes_aside = isinstance(last, Phrase) and any(
                p.appositions for p in last.within()
            )
        if unit:
            units.append(unit)
    return units


def _unit(words: list[Word], index: int, reader: PhraseReader, rules: Rules) -> _Read:
    word = words[index]
    if word.is_punctuation:
        return (None if word.text in QUOTES else Mark(word)), index + 1
    if (dated := _date_at(words, index)) is not None:
        return Mark(words[dated]), dated + 1
    if found := verb_group(words, index, rules):
        return found
    is_unlisted = word.pos == "ADP" and not word.entry.cues and reader.read(index + 1) is not None
    if (is_unlisted or word.has_any(PREPOSITIONS)) and not _opens_clause(words, index, reader):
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
    while at(words, end).has_any(PREPOSITIONS) and (more := reader.read(end + 1)):
        if not phrase.words[0].has(Cue.DEFINITE) or not words[index].has(Cue.AS):
            break
        end = more[1]
    is_role = (
        words[index].has(Cue.AS) and phrase.actor and len(phrase.words) == 1 and not phrase.name
    )
    return not is_role and reader.verb_follows(end) is not None


def _governed(words: list[Word], index: int, reader: PhraseReader, rules: Rules) -> _Read:
    """What a preposition governs."""
    preposition, start = words[index], index + 1
    following = at(words, start)
    article = following.start == following.end
    if found := verb_group(words, start + article, rules, preposition):
        return found
    if (dated := _date_at(words, start)) is not None:
        return Mark(words[dated], _bare(preposition)), dated + 1
    is_determiner = following.has_any(DETERMINERS) and following.pos == "DET"
    if following.has_any(OPENERS - {Cue.WHEN}) and not is_determiner:
        return Mark(following, _bare(preposition)), start + 1
    return reader.read(start, _bare(preposition)) or (Mark(_bare(preposition)), start)


def _date_at(words: list[Word], index: int) -> int | None:
    """Where the date stands, if only an article and a word such as "day" come before it."""
    index += at(words, index).has(Cue.DEFINITE) and at(words, index).pos == "DET"
    index += NounClass.PERIOD in at(words, index).entry.nouns
    return index if at(words, index).date else None


def _bare(preposition: Word) -> Word:
    """The preposition without the cues by which it could open a clause."""
    if preposition.has(Cue.WHEN):
        preposition.entry = type(preposition.entry)(cues=preposition.entry.cues - {Cue.WHEN})
    return preposition
