"""Arguments that several tools take."""

from typing import Annotated

from pydantic import Field

from regesta.project.project import Project

PAGE = 20

Offset = Annotated[int, Field(ge=0, description="How many to pass over.")]
Limit = Annotated[int, Field(ge=1, le=200, description="How many to give.")]
SourceName = Annotated[str, Field(description="A source's id, file name, reference or title.")]
EntityName = Annotated[str, Field(description="An entity's id or name.")]


def source_id(project: Project, source: str | None) -> str | None:
    return project.sources.find(source).id if source else None


def entity_id(project: Project, entity: str | None) -> str | None:
    return project.entities.find(entity).id if entity else None
