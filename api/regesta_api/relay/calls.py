"""The methods that can be relayed, and how their arguments and results become JSON."""

import inspect
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, get_type_hints

from pydantic import BaseModel, TypeAdapter

from regesta.project.folder import Folder
from regesta.project.project import Actions, Project

PROGRESS = "progress"


class Address(BaseModel):
    """Where the process that holds a project listens."""

    port: int
    secret: str

    @staticmethod
    def file(project: Path) -> Path:
        return Folder(project).private / "relay.json"


@dataclass(frozen=True)
class Call:
    signature: inspect.Signature
    parameters: dict[str, TypeAdapter[Any]]
    result: TypeAdapter[Any]


@cache
def subjects() -> dict[str, type]:
    return {key: each.subject for key, each in vars(Project).items() if isinstance(each, Actions)}


@cache
def call(subject: str, method: str) -> Call:
    """The types of a subject's public method."""
    if subject not in subjects() or method.startswith("_"):
        raise AttributeError(f"A project has no {subject}.{method}")
    function = getattr(subjects()[subject], method)
    hints = get_type_hints(function, include_extras=True)
    result = TypeAdapter(hints.pop("return"))
    parameters = {name: TypeAdapter(hint) for name, hint in hints.items() if name != PROGRESS}
    return Call(inspect.signature(function), parameters, result)
