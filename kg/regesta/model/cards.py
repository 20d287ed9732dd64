"""What a checker is shown."""

import json
from base64 import b64decode, b64encode
from typing import Annotated

from pydantic import BeforeValidator, JsonValue, PlainSerializer

from regesta.model.base import Id, StringSet, Value
from regesta.model.episodes import Task
from regesta.model.sources import Region


class Card(Value):
    """One proposal with its evidence, and never its author's reasoning."""

    task: Task
    target: Id
    content: dict[str, JsonValue]
    sources: StringSet = ()
    """Those whose words it shows."""
    correctable: tuple[str, ...] = ()
    """The fields for which a model may propose a value."""
    image: str | None = None
    """The SHA-256 of the page's image, of which `region` is shown."""
    region: Region | None = None

    @property
    def text(self) -> str:
        """As it is sent. In JSON a source's words can end no string, so they stay data."""
        return json.dumps(self.content, ensure_ascii=False, indent=1)


class Picture(Value):
    media_type: str
    data: Annotated[
        bytes,
        BeforeValidator(lambda given: b64decode(given) if isinstance(given, str) else given),
        PlainSerializer(lambda data: b64encode(data).decode(), when_used="json"),
    ]
    """Base64 in JSON."""
