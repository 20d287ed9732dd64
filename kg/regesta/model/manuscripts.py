"""A writer's draft: prose of their own that cites claims by id."""

from pydantic import ConfigDict

from regesta.model.base import Id, Value
from regesta.model.chains import Flag


class DraftFinding(Value):
    """One thing that is amiss with one paragraph."""

    line: int
    """Where the paragraph starts."""
    opening: str
    """Its first words."""
    flag: Flag
    cited: Id | None = None
    """The claim that it cites."""
    claim: Id | None = None
    """The claim at fault: the cited one, or one beneath it."""
    successor: Id | None = None
    """What a superseded claim has become."""
    fails: bool
    """The paragraph rests on something that does not hold. Otherwise this is a warning."""


class DraftReport(Value):
    paragraphs: int
    citations: int
    findings: tuple[DraftFinding, ...]


class Endnote(Value):
    number: int
    line: int
    claims: tuple[Id, ...]
    text: str


class RenderedDraft(DraftReport):
    language: str
    """That of the endnotes."""
    markdown: str
    notes: tuple[Endnote, ...]


class WordDraft(RenderedDraft):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    docx: bytes
