"""`add` and `build`."""

from pathlib import Path
from typing import Annotated

import typer

from regesta_api.cli import output
from regesta_api.cli.commands.extract import show_extraction
from regesta_api.cli.options import HERE, START, TAKE_IN, AsJson, ProjectPath
from regesta_api.cli.session import opened, opened_or_made

app = typer.Typer()

Paths = Annotated[list[Path], typer.Argument(help="Files or folders.", resolve_path=True)]
Catalogue = Annotated[
    Path | None,
    typer.Option(help="A table of the files' titles, dates and references.", resolve_path=True),
]


@app.command(rich_help_panel=TAKE_IN)
def add(
    paths: Paths,
    project: ProjectPath = HERE,
    language: Annotated[str | None, typer.Option(help="The language of the sources.")] = None,
    catalogue: Catalogue = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and store nothing.")] = False,
    as_json: AsJson = False,
) -> None:
    """Take in sources, records or RDF."""
    from regesta import ImportOptions

    options = ImportOptions(language=language, catalogue=catalogue)
    with opened(project) as open_project, output.progress_bars() as progress:
        added = open_project.imports.add(paths, options, dry_run=dry_run, progress=progress)
    output.show_receipt(added, as_json)


@app.command(rich_help_panel=START)
def build(
    paths: Paths,
    language: Annotated[str, typer.Option(help="The language of the sources, such as es.")],
    project: ProjectPath = HERE,
    catalogue: Catalogue = None,
    as_json: AsJson = False,
) -> None:
    """The main job: make the project if need be, add the sources, and extract their claims."""
    from regesta import ImportOptions

    with opened_or_made(project, [language]) as open_project, output.progress_bars() as progress:
        open_project.extraction.prepare([language])
        options = ImportOptions(language=language, catalogue=catalogue)
        added = open_project.imports.add(paths, options, progress=progress)
        extracted = open_project.extraction.run(progress=progress)
    if as_json:
        output.show_json({"added": added, "extracted": extracted})
    else:
        output.show_receipt(added, as_json=False)
        show_extraction(extracted)
