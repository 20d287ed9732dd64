"""A hermeneutic circle: a reader's moves between the parts of a matter and the whole."""

from datetime import datetime
from enum import StrEnum
from typing import ClassVar

from regesta.model.base import Attributed, Id, Value, Words
from regesta.model.grounding import Passage, Quote
from regesta.model.versions import Byline, Version, Versioned


class CircleDraft(Value):
    """A new circle, or the fields of one that are to change."""

    question: Words | None = None
    """What the reader is trying to understand."""
    understanding: Words | None = None
    """What the reader now makes of it."""
    framework: Id | None = None
    source: Id | None = None
    """The document from which it starts."""


class CircleDetails(Value):
    question: Words
    understanding: Words | None = None
    framework: Id | None = None
    source: Id | None = None


class Circle(Versioned):
    prefix: ClassVar[str] = "y"


class CircleVersion(Version, CircleDetails):
    prefix: ClassVar[str] = "y"


class Direction(StrEnum):
    PART = "part"
    WHOLE = "whole"
    BACK = "back"


class MoveDraft(Value):
    """A move to a part or to a whole. Say where to in words, by an id or by a quote."""

    to: Direction
    focus: Words | None = None
    """Where the reader turns, in words."""
    target: Id | None = None
    """A source, a claim, an entity, an interpretation or a pattern."""
    passage: Quote | None = None
    note: Words | None = None
    """What the move shows."""


class MoveDetails(Value):
    to: Direction
    focus: Words | None = None
    target: Id | None = None
    passage: Passage | None = None
    note: Words | None = None
    source: Id | None = None
    """The document in which its target or its passage lies."""


class Move(Attributed, MoveDetails):
    """One move. Going back is a move too, so that a path that led nowhere stays on record."""

    prefix: ClassVar[str] = "y"

    circle: Id
    follows: Id | None = None


class MoveView(MoveDetails):
    id: Id
    author: str
    at: datetime
    moved_to: Passage | None = None
    unanchored: bool = False


class CircleView(CircleDetails, Byline):
    moves: tuple[MoveView, ...]
    """All of them, in order."""
    path: tuple[Id, ...]
    """The moves that have not been gone back on. The last is where the reader stands."""
