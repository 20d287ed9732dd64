"""PAGE XML: transcribed lines, each with its place on the page's image."""

from collections.abc import Iterator
from pathlib import Path

from regesta.intake.documents.sniffing import root_is
from regesta.intake.reading import Context, Format
from regesta.model.drafts import SourceDraft


def read(file: Path, context: Context) -> Iterator[SourceDraft]:
    from regesta.intake.documents.layout import source_of
    from regesta.intake.formats.page.sheets import read_sheets

    yield from source_of(read_sheets(file, context), file, context)


FORMAT = Format("PAGE XML", (".xml", ".page"), read, root_is("PcGts"))
