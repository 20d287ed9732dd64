"""`frameworks` and `framework`."""

from typing import Annotated

import typer

from regesta.model.interpretation import FrameworkDraft, FrameworkKind
from regesta_api.cli import output
from regesta_api.cli.argument_options import Description, show_record, signature, stated
from regesta_api.cli.options import ARGUE, HERE, AsJson, Limit, Offset, ProjectPath
from regesta_api.cli.session import opened

app = typer.Typer()
framework_app = typer.Typer(no_args_is_help=True, help="Keep the frameworks that you read under.")
app.add_typer(framework_app, name="framework", rich_help_panel=ARGUE)

Named = Annotated[str, typer.Argument(metavar="FRAMEWORK", help="Its name or id.")]
Kind = Annotated[FrameworkKind | None, typer.Option(help="What sort of framework.")]
Retired = Annotated[
    bool | None, typer.Option("--retired/--active", help="Nothing new can go under a retired one.")
]


@app.command(rich_help_panel=ARGUE)
def frameworks(
    project: ProjectPath = HERE,
    kind: Kind = None,
    retired: Retired = None,
    offset: Offset = 0,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List frameworks, oldest first."""
    with opened(project) as open_project:
        found = open_project.frameworks.list(kind=kind, retired=retired, offset=offset, limit=limit)
    rows = ((f.id, f.kind, _state(f.retired), signature(f), f.name) for f in found.items)
    output.show_listing(found, as_json, ("id", "kind", "status", "author", "name"), rows)


@framework_app.command()
def show(framework: Named, project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """Show a framework."""
    with opened(project) as open_project:
        found = open_project.frameworks.find(framework)
    fields = [
        ("Framework", f"{found.id}: {found.name}"),
        ("Kind", found.kind),
        ("Status", _state(found.retired)),
        ("Description", found.description),
    ]
    show_record(found, as_json, fields)


@framework_app.command()
def add(
    name: Annotated[str, typer.Argument(help="What it is called.")],
    kind: Annotated[FrameworkKind, typer.Option(help="What sort of framework.")],
    project: ProjectPath = HERE,
    description: Description = None,
    as_json: AsJson = False,
) -> None:
    """Make a framework."""
    draft = FrameworkDraft(**stated(name=name, kind=kind, description=description))
    with opened(project) as open_project:
        output.show_receipt(open_project.frameworks.create(draft), as_json)


@framework_app.command()
def change(
    framework: Named,
    project: ProjectPath = HERE,
    name: Annotated[str | None, typer.Option(help="What it is called.")] = None,
    kind: Kind = None,
    description: Description = None,
    retired: Retired = None,
    as_json: AsJson = False,
) -> None:
    """Change a framework, retire it, or make it active again."""
    changes = FrameworkDraft(
        **stated(name=name, kind=kind, description=description, retired=retired)
    )
    with opened(project) as open_project:
        known = open_project.frameworks
        output.show_receipt(known.change(known.find(framework).id, changes), as_json)


@framework_app.command()
def delete(framework: Named, project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """Delete a framework. One that is in use is retired instead."""
    with opened(project) as open_project:
        known = open_project.frameworks
        output.show_receipt(known.delete(known.find(framework).id), as_json)


def _state(retired: bool) -> str:
    return "retired" if retired else "active"
