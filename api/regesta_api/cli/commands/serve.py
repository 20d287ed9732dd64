"""`serve`."""

from typing import Annotated

import typer

from regesta_api.cli.options import HERE, START, ProjectPath

app = typer.Typer()


@app.command(rich_help_panel=START)
def serve(
    project: ProjectPath = HERE,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Another name or address by which browsers reach it."),
    ] = None,
) -> None:
    """Serve the workbench and the API. Other commands go on working meanwhile."""
    from regesta import Project
    from regesta_api.http.server import serve_project

    with Project.open(project) as open_project:
        serve_project(open_project, host, port, allow_host or ())
