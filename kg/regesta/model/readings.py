"""Lines as they are given, their readings, and the choice of the one that counts."""

from typing import ClassVar

from pydantic import NonNegativeInt, PositiveInt

from regesta.model.base import Attributed, Id, Value, Words
from regesta.model.sources import Line, Reading
from regesta.model.verdicts import VerdictView


class Box(Value):
    """A rectangle, in pixels from the top left corner of its page's image."""

    x: NonNegativeInt
    y: NonNegativeInt
    width: PositiveInt
    height: PositiveInt


class LineDraft(Value):
    text: Words
    key: Words | None = None
    """Names the line through every version. By default `p1-l1`, `p1-l2` and so on."""
    region: Box | None = None
    paragraph: bool = False
    """It starts a paragraph."""


class PageDraft(Value):
    label: Words | None = None
    """As it is cited, such as `f. 170v`."""
    lines: tuple[LineDraft, ...] = ()


class ReadingChoice(Attributed):
    """A person's decision that this reading of its line is the one that counts."""

    prefix: ClassVar[str] = "j"

    reading: Id
    text: Id
    """The version of the text in which it then stood."""
    note: Words | None = None


class ReadingView(Reading):
    author: str
    counts: bool
    """It is the reading that stands in the present text."""
    verdicts: tuple[VerdictView, ...] = ()


class LineView(Line):
    """A line of the present text."""

    page: int | None
    has_image: bool
    """Its own cut of the page's image can be shown."""
    readings: tuple[ReadingView, ...]
    """Oldest first."""
