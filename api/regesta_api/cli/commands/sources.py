"""`sources`, `collections`, and the commands on one source."""

from typing import Annotated, Any

import typer

from regesta.model.calendars import Calendar
from regesta_api.cli import output
from regesta_api.cli.options import DECIDE, HERE, READ, AsJson, Limit, Offset, ProjectPath
from regesta_api.cli.session import opened

app = typer.Typer()
source_app = typer.Typer(no_args_is_help=True, help="Show and describe one source.")
app.add_typer(source_app, name="source", rich_help_panel=DECIDE)

Which = Annotated[str, typer.Argument(metavar="SOURCE", help="Its id, file, reference or title.")]


@app.command(rich_help_panel=READ)
def sources(
    project: ProjectPath = HERE,
    collection: Annotated[str | None, typer.Option(help="Only in this collection.")] = None,
    language: Annotated[str | None, typer.Option(help="Only in this language.")] = None,
    offset: Offset = 0,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List sources."""
    with opened(project) as open_project:
        within = collection and open_project.sources.find_collection(collection).id
        found = open_project.sources.list(
            collection=within, language=language, offset=offset, limit=limit
        )
    rows = ((s.id, s.language, s.date and s.date.edtf, s.key, s.title) for s in found.items)
    output.show_listing(found, as_json, ("id", "language", "date", "file", "title"), rows)


@app.command(rich_help_panel=READ)
def collections(project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """List collections. `add --collection` makes one."""
    with opened(project) as open_project:
        found = open_project.sources.collections()
    if as_json:
        output.show_json(found)
    else:
        rows = ((each.id, ", ".join(each.languages), each.name) for each in found)
        output.show_table(("id", "languages", "name"), rows)


@source_app.command()
def show(source: Which, project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """Show a source's details and its text."""
    with opened(project) as open_project:
        state = open_project.sources.find(source)
        content = open_project.sources.text(state.id).content if state.text else None
    if as_json:
        return output.show_json({**dict(state), "content": content})
    output.show_fields(
        [
            ("Source", f"{state.key} ({state.id})"),
            ("Title", state.title),
            ("Reference", state.reference),
            ("Date", state.date and (state.date.text or state.date.edtf)),
            ("Language", state.language),
            ("Publisher", state.publisher),
            ("Copy of", state.copy_of),
            ("Address", state.url),
        ]
    )
    return output.say(f"\n{content}") if content else None


@source_app.command()
def edit(
    source: Which,
    project: ProjectPath = HERE,
    title: Annotated[str | None, typer.Option(help="Its title.")] = None,
    reference: Annotated[str | None, typer.Option(help="Its archival reference.")] = None,
    date: Annotated[str | None, typer.Option(help="In EDTF, or in words.")] = None,
    language: Annotated[str | None, typer.Option(help="Its language.")] = None,
    calendar: Annotated[Calendar | None, typer.Option(help="The calendar of its dates.")] = None,
    publisher: Annotated[str | None, typer.Option(help="Who stands behind it.")] = None,
    copy_of: Annotated[str | None, typer.Option(help="The source that it copies.")] = None,
    collection: Annotated[str | None, typer.Option(help="Its collection.")] = None,
    as_json: AsJson = False,
) -> None:
    """Change a source's details. An empty value clears one."""
    from regesta import SourceDetails

    with opened(project) as open_project:
        known = open_project.sources
        given: dict[str, Any] = {
            "title": title,
            "reference": reference,
            "date": date and open_project.vocabulary.read_date(date, calendar=calendar),
            "language": language,
            "calendar": calendar,
            "publisher": publisher,
            "copy_of": copy_of and known.find(copy_of).id,
            "collection": collection and known.find_collection(collection).id,
        }
        changes = SourceDetails(**{k: v or None for k, v in given.items() if v is not None})
        output.show_receipt(known.describe(known.find(source).id, changes), as_json)
