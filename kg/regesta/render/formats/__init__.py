"""An entry as text, Markdown, HTML or JSON. These read the entry object and nothing else."""

from regesta.model.entries import Entry, Format, Style
from regesta.render.formats.html import Html
from regesta.render.formats.layout import laid_out
from regesta.render.formats.markdown import Markdown
from regesta.render.formats.text import Text

__all__ = ["MEDIA_TYPES", "Html", "formatted", "laid_out"]

MEDIA_TYPES = {
    Format.TEXT: "text/plain",
    Format.MARKDOWN: "text/markdown",
    Format.HTML: "text/html",
    Format.JSON: "application/json",
}


def formatted(entry: Entry, format: Format, style: Style = Style.FOOTNOTED) -> str:
    if format is Format.JSON:
        return entry.model_dump_json()
    markup = {Format.TEXT: Text, Format.MARKDOWN: Markdown, Format.HTML: Html}[format]
    return laid_out(entry, markup(), style)
