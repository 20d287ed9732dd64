"""A checker's finding on a reading, a claim or an entity, and what people then do about it."""

import datetime as dt
from enum import StrEnum
from typing import Any, ClassVar

from pydantic import field_validator

from regesta.model.base import Attributed, Id, Trust, Value, Words


class Layer(StrEnum):
    READING = "reading"
    CLAIM = "claim"
    ENTITY = "entity"


class Outcome(StrEnum):
    CONFIRM = "confirm"
    CORRECT = "correct"
    REJECT = "reject"


class ProposedValue(Value):
    """One field of a correction, held on its verdict until a person takes it."""

    field: Words
    value: str
    """Empty to clear the field."""


class Imported(Value):
    """What is known of a verdict that was given outside the project."""

    date: dt.date | None = None
    """When it was given."""
    scale: Words | None = None
    grade: Words | None = None
    """The verifier's own word on that scale, from which the outcome follows."""
    same_family: bool | None = None
    """Whether the verifier's model family is the author's."""


class VerdictDraft(Value):
    """A verdict as a checker gives it. Who gave it, and with what trust, is the server's to say."""

    target: Id
    """A reading, a claim or an entity."""
    outcome: Outcome
    reasons: str | None = None
    correction: tuple[ProposedValue, ...] = ()
    """Also taken as an object: `{"verb": "sold", "witness": ["Ann Lee", "Tom Lee"]}`."""

    @field_validator("correction", mode="before")
    @classmethod
    def _from_object(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return () if data is None else data
        return [
            {"field": field, "value": _as_text(value)}
            for field, given in data.items()
            for value in ((given or [None]) if isinstance(given, list) else [given])
        ]


def _as_text(value: object) -> object:
    if value is None:
        return ""
    return str(value).lower() if isinstance(value, bool | int) else value


class Verdict(Attributed):
    """Recorded beside its target, which it leaves unchanged."""

    prefix: ClassVar[str] = "v"

    layer: Layer
    target: Id
    outcome: Outcome
    reasons: Words | None = None
    correction: tuple[ProposedValue, ...] = ()
    reading: Id | None = None
    """The new reading that a correction of a reading made."""
    run: Id | None = None
    episode: Id | None = None
    proxy: bool = False
    """It stands in for a check of this very target, so it is shown and never counted."""
    imported: Imported | None = None

    @property
    def given_on(self) -> dt.date:
        return (self.imported and self.imported.date) or self.at.date()


class VerdictNote(Attributed):
    """An operator's remark on a verdict. The outcome stands."""

    prefix: ClassVar[str] = "j"

    verdict: Id
    note: Words


class SettingAside(Attributed):
    """A curator's decision that a model's verdict is not to count. Both stay visible."""

    prefix: ClassVar[str] = "j"

    verdict: Id
    reasons: Words


class Taking(Attributed):
    """A person's decision to take the correction that a verdict holds."""

    prefix: ClassVar[str] = "j"

    verdict: Id
    result: Id
    """The claim that supersedes the target, the entity's edit, or the choice of the reading."""


class Ignored(StrEnum):
    """Why a verdict does not count."""

    SELF_CHECK = "self_check"
    PROXY = "proxy"
    REPLACED = "replaced"
    SET_ASIDE = "set_aside"


class VerdictView(Value):
    """A verdict as it is shown wherever its target is."""

    id: Id
    outcome: Outcome
    reasons: str | None = None
    checker: str
    trust: Trust
    at: dt.datetime
    correction: tuple[ProposedValue, ...] = ()
    set_aside: str | None = None
    """A curator's reasons for not counting it."""
    notes: tuple[str, ...] = ()
    layer: Layer = Layer.CLAIM
    target: Id | None = None
    """Beside a claim that came of taking this correction, it is the claim as it was before."""
    ignored: Ignored | None = None
    taken: Id | None = None
    """What came of its correction, once a person has taken it."""
    reading: Id | None = None
    run: Id | None = None
    episode: Id | None = None
    imported: Imported | None = None

    @property
    def given_on(self) -> dt.date:
        return (self.imported and self.imported.date) or self.at.date()
