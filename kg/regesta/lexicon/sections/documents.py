"""`[documents]`: the words by which editors mark up a transcription."""

import re
from functools import cached_property
from typing import ClassVar, Literal

from pydantic import Field

from regesta.lexicon.section import Section
from regesta.model.base import Words
from regesta.model.identity import Sex
from regesta.model.text import fold

Detail = Literal["title", "reference", "date", "language", "publisher", "url"]

_NOTHING = "(?!)"


class Documents(Section):
    table: ClassVar[str] = "documents"

    folio: tuple[Words, ...] = ()
    """What stands before the number in a mark such as [f. 12v], without its full stop."""
    headings: tuple[Words, ...] = ()
    """Words that, with a number, head each document of a compilation."""
    labels: dict[Detail, tuple[Words, ...]] = Field(default_factory=dict)
    """What stands before the colon in a line that describes a document."""
    unknown: tuple[Words, ...] = ()
    """Words by which an editor says that a value is not known."""
    sexes: dict[Sex, tuple[Words, ...]] = Field(default_factory=dict)
    """How a record states someone's sex."""
    copulas: tuple[Words, ...] = ()
    """What stands between a name and a trade or status in an editor's sentence."""

    @cached_property
    def folio_mark(self) -> re.Pattern[str]:
        """Matches [f. 12v] or /p. 3/, and a bare [12v]. A bare [12] may be anything."""
        side = r"(?:[rv][ab]?|[rv][oº°]\.?)"
        named = rf"(?:{_either(self.folio)})\.?\s*\d+\s*(?:bis\s*)?(?:{side}|[ab])?\.?"
        label = rf"(?P<label>{named}|\d+{side})"
        return re.compile(rf"(?:\[|(?<!\S)//?)\s*{label}\s*(?:\]|//?(?!\S))", re.IGNORECASE)

    @cached_property
    def _heading(self) -> re.Pattern[str]:
        return re.compile(rf"((?i:{_either(self.headings)})\.?\s*(?:\d+|[IVXLC]+))\s*(?:[.:—–]|$)")

    def numbered_heading(self, text: str) -> str | None:
        """The word and number with which a document's heading starts, if the text is one."""
        match = self._heading.match(text)
        return match[1] if match else None

    def field(self, label: str) -> str | None:
        """The detail of a source that a label stands for."""
        wanted = fold(label.strip())
        return next((key for key, own in self.labels.items() if wanted in map(fold, own)), None)

    def is_unknown(self, text: str) -> bool:
        return not {*map(fold, self.unknown)}.isdisjoint(re.findall(r"\w+", fold(text)))

    def sex(self, word: str) -> Sex | None:
        wanted = fold(word.strip())
        return next((sex for sex, own in self.sexes.items() if wanted in map(fold, own)), None)


def _either(words: tuple[str, ...]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or _NOTHING
