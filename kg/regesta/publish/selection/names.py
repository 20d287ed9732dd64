"""Finding names in text, whatever their case, accents, punctuation and line breaks."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeAlias

from regesta.lexicon import Lexicon
from regesta.lexicon.sections.names import Names
from regesta.model.text import fold

Phrase: TypeAlias = tuple[str, ...]

# Letters, with their combining marks, and across a hyphen at the end of a line.
_WORD = re.compile(r"(?:[^\W\d_][\u0300-\u036f]*(?:[-¬=]\n\s*(?=[^\W\d_]))?)+|\d+")
_BREAK = re.compile(r"[-¬=]\n\s*")


class NameList:
    """Phrases to look for, as whole words."""

    def __init__(self, phrases: Iterable[Phrase] = ()) -> None:
        self.phrases = frozenset(filter(None, phrases))
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for each in self.phrases:
            self._lengths[each[0]].add(len(each))

    def __bool__(self) -> bool:
        return bool(self.phrases)

    def found(self, text: str) -> Iterator[tuple[Phrase, int, int]]:
        """Each phrase that the text has, with its offsets."""
        words = phrase(text) if self.phrases else ()
        if self._lengths.keys().isdisjoint(words):
            return
        spans = [word.span() for word in _WORD.finditer(text)]
        for at, word in enumerate(words):
            for length in self._lengths.get(word, ()):
                if len(run := words[at : at + length]) == length and run in self.phrases:
                    yield run, spans[at][0], spans[at + length - 1][1]

    def occur_in(self, text: str) -> bool:
        return any(self.found(text))


def phrase(text: str) -> Phrase:
    return tuple(map(_plain, _WORD.findall(text)))


def variants(name: str, lexicon: Lexicon) -> set[Phrase]:
    """The ways of writing a person's name that tell them from others: two words at least.

    They are the name without titles, its first given name and first surname alone, and each of
    these with the surnames first, as catalogues have them.
    """
    parsed = lexicon[Names].parse(name)
    found = {phrase(parsed.name)}
    if parsed.given and parsed.surnames and not parsed.is_description:
        for given in (parsed.given, parsed.given[:1]):
            for surnames in (parsed.surnames, parsed.surnames[:1]):
                first, last = (phrase(" ".join(map(str, parts))) for parts in (given, surnames))
                found |= {first + last, last + first}
    return {each for each in found if len(each) > 1}


def bare_surnames(name: str, lexicon: Lexicon) -> set[Phrase]:
    """The whole names under which a source that omits the given name has this person."""
    parsed = lexicon[Names].parse(name)
    if parsed.is_description or not (parsed.given and parsed.surnames):
        return set()
    first, initial = parsed.surnames[0], phrase(parsed.given[0].word[:1])
    forms = {phrase(first.word), phrase(str(first)), phrase(" ".join(map(str, parsed.surnames)))}
    return forms | {initial + each for each in forms}


@lru_cache(maxsize=200_000)
def _plain(word: str) -> str:
    return fold(_BREAK.sub("", word))
