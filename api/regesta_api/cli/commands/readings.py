"""`lines`, and `reading add`, `choose` and `image`."""

from pathlib import Path
from typing import Annotated

import typer

from regesta.files import replacing
from regesta_api.cli import output
from regesta_api.cli.options import CHECK, HERE, AsJson, Limit, Note, Offset, ProjectPath
from regesta_api.cli.session import opened
from regesta_api.cli.verdict_output import in_brief

app = typer.Typer()
reading_app = typer.Typer(no_args_is_help=True, help="Add and choose readings of a line.")
app.add_typer(reading_app, name="reading", rich_help_panel=CHECK)

Source = Annotated[str, typer.Argument(help="The source's id, file or reference.")]
ReadingId = Annotated[str, typer.Argument(metavar="READING", help="A reading's id.")]


@app.command(rich_help_panel=CHECK)
def lines(
    source: Source,
    project: ProjectPath = HERE,
    page: Annotated[int | None, typer.Option(min=1, help="Only on this page.")] = None,
    offset: Offset = 0,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List a source's lines with their readings. The one that counts is marked *."""
    with opened(project) as open_project:
        wanted = open_project.sources.find(source).id
        found = open_project.readings.lines(wanted, page=page, offset=offset, limit=limit)
    rows = (
        (line.key, r.id + "*" * r.counts, r.author, ", ".join(in_brief(r.verdicts)), r.content)
        for line in found.items
        for r in line.readings
    )
    output.show_listing(found, as_json, ("line", "reading", "by", "verdicts", "content"), rows)


@reading_app.command()
def add(
    source: Source,
    line: Annotated[str, typer.Argument(help="The line's key, from `lines`.")],
    content: Annotated[str, typer.Argument(help="The whole line, as you read it.")],
    project: ProjectPath = HERE,
    as_json: AsJson = False,
) -> None:
    """Record another reading of a line. The text changes only once it is chosen."""
    with opened(project) as open_project:
        wanted = open_project.sources.find(source).id
        output.show_receipt(open_project.readings.add(wanted, line, content), as_json)


@reading_app.command()
def choose(
    reading: ReadingId, project: ProjectPath = HERE, note: Note = None, as_json: AsJson = False
) -> None:
    """Make a reading the one that counts. Quotes follow into the new text, or are flagged."""
    with opened(project) as open_project:
        output.show_receipt(open_project.readings.choose(reading, note=note), as_json)


@reading_app.command()
def image(
    reading: ReadingId,
    file: Annotated[Path, typer.Option("--output", "-o", help="The PNG file to write.")],
    project: ProjectPath = HERE,
) -> None:
    """Save the line's own cut of its page's image."""
    with opened(project) as open_project:
        picture = open_project.readings.image(reading)
    with replacing(file) as out:
        out.write(picture.data)
    output.remark(f"Wrote {file}.")
