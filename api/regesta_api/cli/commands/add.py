"""`add` and `build`."""

from pathlib import Path
from typing import Annotated

import typer

from regesta.model.web import is_url
from regesta_api.cli import import_options as given
from regesta_api.cli import output
from regesta_api.cli.commands.extract import show_extraction
from regesta_api.cli.fetching import add_pages
from regesta_api.cli.options import HERE, START, TAKE_IN, AsJson, ProjectPath
from regesta_api.cli.restoring import Restore, restore_export
from regesta_api.cli.session import opened, opened_or_made

app = typer.Typer()


@app.command(rich_help_panel=TAKE_IN)
def add(
    inputs: Annotated[
        list[str], typer.Argument(metavar="PATHS...", help="Files or folders, or web pages by URL.")
    ],
    project: ProjectPath = HERE,
    language: Annotated[str | None, typer.Option(help="The language of the sources.")] = None,
    catalogue: given.Catalogue = None,
    catalogue_columns: given.Columns = None,
    mapping: given.Mapping = None,
    sheet: given.Sheet = None,
    date_order: given.DateOrder = None,
    join_names: given.JoinNames = False,
    split: given.Split = None,
    split_at: given.SplitAt = None,
    context: given.JsonLdContext = None,
    calendar: given.InCalendar = None,
    encoding: given.Encoding = None,
    publisher: given.Publisher = None,
    collection: given.InCollection = None,
    namesakes: given.Namesakes = None,
    skip_invalid: given.SkipInvalid = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and store nothing.")] = False,
    restore: Restore = False,
    as_json: AsJson = False,
) -> None:
    """Take in sources, records or RDF. Of a corrected file, only what changed is stored."""
    paths = [Path(each).resolve() for each in inputs]
    if restore:
        restore_export(paths, project, dry_run=dry_run, as_json=as_json)
        return
    options = given.options_from(locals())
    if any(map(is_url, inputs)):
        add_pages(inputs, project, options, dry_run=dry_run, as_json=as_json)
        return
    with opened(project) as open_project, output.progress_bars() as progress:
        added = open_project.imports.add(paths, options, dry_run=dry_run, progress=progress)
    if as_json:
        output.show_json(added)
    else:
        given.show_import(added)


@app.command(rich_help_panel=START)
def build(
    paths: given.Paths,
    language: Annotated[str, typer.Option(help="The language of the sources, such as es.")],
    project: ProjectPath = HERE,
    catalogue: given.Catalogue = None,
    catalogue_columns: given.Columns = None,
    mapping: given.Mapping = None,
    sheet: given.Sheet = None,
    date_order: given.DateOrder = None,
    join_names: given.JoinNames = False,
    split: given.Split = None,
    split_at: given.SplitAt = None,
    context: given.JsonLdContext = None,
    calendar: given.InCalendar = None,
    encoding: given.Encoding = None,
    publisher: given.Publisher = None,
    collection: given.InCollection = None,
    namesakes: given.Namesakes = None,
    skip_invalid: given.SkipInvalid = False,
    as_json: AsJson = False,
) -> None:
    """The main job: make the project if need be, add the sources, and extract their claims."""
    options = given.options_from(locals())
    with opened_or_made(project, [language]) as open_project, output.progress_bars() as progress:
        open_project.extraction.prepare([language])
        added = open_project.imports.add(paths, options, progress=progress)
        extracted = open_project.extraction.run(progress=progress)
    if as_json:
        output.show_json({"added": added, "extracted": extracted})
    else:
        given.show_import(added)
        show_extraction(extracted)
