"""What one sentence, and one paragraph, is to say."""

from dataclasses import dataclass, field
from enum import Enum, auto

from regesta.model.states import SourceState
from regesta.render.statement import Statement, Voice


class Shape(Enum):
    SINGLE = auto()
    CHAIN = auto()
    """Several things that one subject did."""
    TALLY = auto()
    DISPUTE = auto()


@dataclass(frozen=True, slots=True)
class Message:
    statements: tuple[Statement, ...]
    shape: Shape = Shape.SINGLE
    voice: Voice | None = None
    """A tally's wording."""
    elsewhere: bool = False
    """It passes to another document of the date that leads its paragraph."""


@dataclass
class Paragraph:
    heading: str | None = None
    lead: str | None = None
    source: SourceState | None = None
    messages: list[Message] = field(default_factory=list)
