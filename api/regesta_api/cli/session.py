"""Opening the project for one command."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from regesta.model import ids
from regesta_api.cli.output import remark

if TYPE_CHECKING:
    from regesta.project.project import Project

TOKEN_VARIABLE = "REGESTA_TOKEN"


def token() -> str | None:
    """The account to act as. With none, the local user is the project's owner."""
    return os.environ.get(TOKEN_VARIABLE) or None


@contextmanager
def opened(path: Path) -> Iterator["Project"]:
    """The project, through a running server if one holds it. Give its methods absolute paths."""
    from regesta_api.relay.client import reach

    def waiting() -> None:
        remark("Waiting for another command to finish with the project…")

    with reach(path, token(), waiting=waiting) as project:
        yield project


@contextmanager
def opened_or_made(
    path: Path, languages: Sequence[str], title: str | None = None
) -> Iterator["Project"]:
    """The project, made first if need be. If nothing then comes of it, it is removed again."""
    from regesta.project.project import Project

    if Project.exists(path):
        with opened(path) as project:
            yield project
    else:
        with Project.attempt(path, languages, title=title) as project:
            yield project


def entity_to_decide(project: "Project", name_or_id: str) -> str:
    """An id is passed on as it is, so that a stale one is refused and not quietly followed."""
    if ids.is_id(name_or_id) and not name_or_id.isalpha():
        return name_or_id
    return project.entities.find(name_or_id).id
