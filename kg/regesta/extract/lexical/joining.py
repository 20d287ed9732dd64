"""Makes one word of each date and each set phrase, and two of each contraction."""

from collections.abc import Iterator
from dataclasses import replace

from regesta.extract.lexical.passages import Passage
from regesta.extract.lexical.rules import Entry, Rules
from regesta.extract.lexical.words import DETERMINERS, PREPOSITIONS, Word, at, joined
from regesta.lexicon.dates import find_dates
from regesta.lexicon.sections.grammar import Cue
from regesta.model.calendars import Calendar


def with_dates(words: list[Word], passage: Passage, calendar: Calendar, rules: Rules) -> list[Word]:
    # Looking for dates is slow, and most sentences have no number that could be a year.
    if not any(map(_may_be_year, words)):
        return words
    offset = words[0].start
    text = passage.text[offset - passage.start : words[-1].end - passage.start]
    for found in find_dates(text, rules.lexicon, calendar=calendar):
        start, end = found.start + offset, found.end + offset
        inside = [i for i, word in enumerate(words) if word.start < end and word.end > start]
        if inside:
            date = joined(words[inside[0] : inside[-1] + 1], found.date.text or "", Entry(), "NUM")
            date.date = found.date
            words = [*words[: inside[0]], date, *words[inside[-1] + 1 :]]
    return words


def with_set_phrases(words: list[Word], rules: Rules) -> list[Word]:
    words = list(_expanded(words, rules))
    lows = tuple(word.low for word in words)
    kept: list[Word] = []
    index = 0
    while index < len(words):
        word, length = words[index], 1
        for parts, phrase in rules.set_phrases.get(word.low, ()):
            if lows[index : index + len(parts)] == parts:
                length = len(parts)
                word = joined(words[index : index + length], phrase, rules.entry(phrase), "X")
                break
        kept.append(word)
        index += length
    return kept


def _may_be_year(word: Word) -> bool:
    is_roman = len(word.text) > 1 and word.text.isupper()
    return (
        word.pos == "NUM"
        or word.has(Cue.NUMBER)
        or is_roman
        or word.text[-1].isdigit()
        or word.text[0].isdigit()
    )


def _expanded(words: list[Word], rules: Rules) -> Iterator[Word]:
    """The article of a contraction takes up no room, just before the word that follows."""
    for index, word in enumerate(words):
        if word.has_any(DETERMINERS) and word.has_any(PREPOSITIONS):
            # Portuguese "a" is an article or a preposition, and only the tagger can tell which.
            wrong = word.entry.cues - DETERMINERS if word.pos == "DET" else DETERMINERS
            word.entry = replace(word.entry, cues=word.entry.cues - wrong)
        # French "des" is an article of its own, unless it follows a noun.
        is_article = word.has(Cue.DETERMINER) and at(words, index - 1).pos not in ("NOUN", "ADJ")
        if is_article or word.low not in rules.contractions:
            yield word
            continue
        preposition, article = rules.contractions[word.low]
        entry = Entry(cues=(word.entry.cues | rules.entry(preposition).cues) - DETERMINERS)
        yield replace(word, low=preposition, entry=entry, pos="ADP")
        start = max(word.end, at(words, index + 1).start)
        own = Entry(cues=rules.entry(article).cues & DETERMINERS)
        yield Word(article, start, start, article, own, "DET", quoted=word.quoted)
