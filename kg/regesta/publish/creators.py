"""A creator as the settings give one: `Family, Given` or a body, and perhaps an ORCID iD."""

import re
from dataclasses import dataclass

_ORCID = re.compile(r"[\s,<(]*(?:https?://orcid\.org/)?((?:\d{4}-){3}\d{3}[\dX])[>)]?$")


@dataclass(frozen=True)
class Creator:
    name: str
    orcid: str | None = None

    @classmethod
    def parse(cls, text: str) -> "Creator":
        text = " ".join(text.split())
        found = _ORCID.search(text)
        return cls(text[: found.start()], found[1]) if found and found.start() else cls(text)


def byline(creators: tuple[str, ...]) -> str:
    return "; ".join(Creator.parse(each).name for each in creators)
