"""`history`, `undo` and `rebuild`."""

from typing import Annotated

import typer

from regesta.model import ids
from regesta_api.cli import output
from regesta_api.cli.options import (
    ADMINISTER,
    DECIDE,
    HERE,
    READ,
    AsJson,
    Limit,
    Note,
    Offset,
    ProjectPath,
)
from regesta_api.cli.session import opened

app = typer.Typer()


@app.command(rich_help_panel=READ)
def history(
    about: Annotated[
        str | None, typer.Argument(help="Any id, or an entity's name; else the whole project.")
    ] = None,
    project: ProjectPath = HERE,
    offset: Offset = 0,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List who did what, oldest first."""
    with opened(project) as open_project:
        if about and not ids.is_id(about):
            about = open_project.entities.find(about).id
        found = open_project.history.list(about=about, offset=offset, limit=limit)
    rows = (
        (
            action.id,
            f"{action.at:%Y-%m-%d %H:%M}",
            action.author + (f", for {action.starter}" if action.starter else ""),
            action.summary + (f" [undone by {action.undone_by}]" if action.undone_by else ""),
        )
        for action in found.items
    )
    output.show_listing(found, as_json, ("action", "when (UTC)", "who", "what"), rows)


@app.command(rich_help_panel=DECIDE)
def undo(
    action: Annotated[str | None, typer.Argument(help="An action's id; else your last.")] = None,
    project: ProjectPath = HERE,
    note: Note = None,
    as_json: AsJson = False,
) -> None:
    """Take an action back. Nothing is deleted, and undoing the undo restores it."""
    with opened(project) as open_project:
        output.show_receipt(open_project.history.undo(action, reason=note), as_json)


@app.command(rich_help_panel=ADMINISTER)
def rebuild(project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """Derive the entities, the facts and the indexes anew from the records."""
    with opened(project) as open_project:
        rebuilt = open_project.graph.rebuild()
    if as_json:
        output.show_json(rebuilt)
    elif rebuilt.added or rebuilt.removed:
        output.say(f"Rebuilt: {rebuilt.added:,} triples added and {rebuilt.removed:,} removed.")
    else:
        output.say("Rebuilt: the derived graphs were already right.")
