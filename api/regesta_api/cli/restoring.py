"""`add --restore`."""

from pathlib import Path
from typing import Annotated

import typer

from regesta_api.cli import output
from regesta_api.cli.output import counted
from regesta_api.cli.session import opened

Restore = Annotated[
    bool,
    typer.Option("--restore", help="Fill an empty project from a full export, history and all."),
]


def restore_export(paths: list[Path], project: Path, *, dry_run: bool, as_json: bool) -> None:
    if len(paths) > 1 or dry_run:
        raise typer.BadParameter("it takes one export, and no --dry-run", param_hint="--restore")
    with opened(project) as open_project, output.progress_bars() as progress:
        done = open_project.transfer.restore(paths[0], progress=progress)
    if as_json:
        output.show_json(done)
        return
    counts = (
        counted(done.sources, "source"),
        counted(done.entities, "entity", "entities"),
        counted(done.claims, "claim"),
        counted(done.actions, "action"),
    )
    output.say(f"{done.summary}: {', '.join(counts)}. The base IRI is {done.base_iri}")
    if done.selection:
        output.say(f"The export held only what was {' and '.join(done.selection)}.")
    if done.missing_files:
        output.say(
            f"No export holds original files or page images, and {done.missing_files:,} are named. "
            "To have them, copy the old project's originals/ folder into this one."
        )
