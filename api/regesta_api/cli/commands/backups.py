"""`backup`, `restore` and `push`."""

from pathlib import Path
from typing import Annotated

import typer

from regesta_api.cli import output
from regesta_api.cli.options import ADMINISTER, HERE, PUBLISH, AsJson, ProjectPath
from regesta_api.cli.output import counted
from regesta_api.cli.session import opened

app = typer.Typer()


@app.command(rich_help_panel=ADMINISTER)
def backup(
    file: Annotated[Path, typer.Option("--output", "-o", help="A ZIP file.", resolve_path=True)],
    project: ProjectPath = HERE,
    as_json: AsJson = False,
) -> None:
    """Write the whole project to one file, even while it is in use."""
    with opened(project) as open_project, output.progress_bars() as progress:
        written = open_project.backups.write(file, progress=progress)
    if as_json:
        output.show_json(written)
    else:
        output.say(f"Wrote {file} ({written.size / 1e6:,.1f} MB). It holds the accounts too.")


@app.command(rich_help_panel=ADMINISTER)
def restore(
    file: Annotated[Path, typer.Argument(help="What `regesta backup` wrote.")],
    project: ProjectPath = HERE,
) -> None:
    """Make a project of a backup, in a new folder."""
    from regesta import Project

    with Project.restore(file, project) as restored:
        counts = restored.graph.overview()
    held = f"{counted(counts.sources, 'source')} and {counted(counts.claims, 'claim')}"
    output.say(f"Restored {held} to {project}.")


@app.command(rich_help_panel=PUBLISH)
def push(
    url: Annotated[str, typer.Argument(help="A SPARQL 1.1 endpoint.")],
    project: ProjectPath = HERE,
    update_url: Annotated[
        str | None, typer.Option(help="Where it takes updates, if elsewhere.")
    ] = None,
) -> None:
    """Mirror the public copy to a SPARQL server, in place of the last push."""
    with opened(project) as open_project, output.progress_bars() as progress:
        sent = open_project.mirrors.push(url, update_url=update_url, progress=progress)
    output.say(f"{url} now holds the public copy: {counted(sent, 'quad')}.")
