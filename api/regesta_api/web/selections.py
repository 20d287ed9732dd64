"""Words that a reader selected in a source."""

from regesta.errors import ConflictError, InvalidError
from regesta.model.base import Id
from regesta.model.grounding import Quote
from regesta.project.project import Project


def selected(project: Project, source: Id, version: Id, start: int, end: int) -> Quote:
    """The words between two offsets, without the space around them."""
    text = project.sources.text(source)
    if version and version != text.id:
        raise ConflictError("The source's text has just been corrected. Reload, and select again.")
    words = text.content[start:end] if 0 <= start < end else ""
    if not words.strip():
        raise InvalidError("Select some words of the source first.")
    return Quote(source=source, quote=words.strip(), start=start + len(words) - len(words.lstrip()))
