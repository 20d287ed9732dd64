"""One call to a model, kept whole, so that what it decided can be audited and learned from."""

from enum import StrEnum
from typing import ClassVar

from regesta.model.base import Attributed, Id, StringSet, Words
from regesta.model.sources import Region


class Task(StrEnum):
    """What a model is asked to do. Each has a prompt of that name."""

    READING = "reading"
    CLAIM = "claim"
    ENTITY = "entity"
    EXTRACTION = "extraction"


class Episode(Attributed):
    """Its actor is the model. It holds neither the endpoint's address nor any key."""

    prefix: ClassVar[str] = "p"

    task: Task
    target: Id
    """What was checked, or the text that was read."""
    sources: StringSet = ()
    """Those whose words the model was shown."""
    run: Id | None = None
    prompt: str
    """The instructions."""
    card: str
    """The data, as it was sent."""
    image: Words | None = None
    """The SHA-256 of the page's image, of which `region` was sent."""
    region: Region | None = None
    answer: str | None = None
    """The raw answer. Absent where the endpoint gave none."""
    thinking: str | None = None
    problem: Words | None = None
    """Why nothing came of it."""
