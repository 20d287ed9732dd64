"""`episodes`, and their export."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from regesta.files import replacing
from regesta_api.cli import output
from regesta_api.cli.groups import inherit_options
from regesta_api.cli.options import CHECK, HERE, AsJson, Limit, Offset, ProjectPath
from regesta_api.cli.session import opened

app = typer.Typer()
episodes_app = typer.Typer()
app.add_typer(episodes_app, name="episodes", rich_help_panel=CHECK)

OfJob = Annotated[str | None, typer.Option(help="Only of this run.")]


@episodes_app.callback(invoke_without_command=True)
def episodes(
    context: typer.Context,
    project: ProjectPath = HERE,
    job: OfJob = None,
    target: Annotated[str | None, typer.Option(help="Only about this id.")] = None,
    unanswered: Annotated[
        bool, typer.Option("--unanswered", help="Only those of which nothing came.")
    ] = False,
    offset: Offset = 0,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List calls to models, oldest first; or show one, or export them."""
    if context.invoked_subcommand:
        return inherit_options(context)
    with opened(project) as open_project:
        found = open_project.episodes.list(
            run=job, target=target, unanswered=unanswered, offset=offset, limit=limit
        )
    rows = (
        (e.id, e.model, e.task, e.target, e.verdict.outcome if e.verdict else e.problem or "read")
        for e in found.items
    )
    return output.show_listing(found, as_json, ("id", "model", "task", "about", "result"), rows)


@episodes_app.command()
def show(
    episode: Annotated[str, typer.Argument(help="An episode's id.")],
    project: ProjectPath = HERE,
    as_json: AsJson = False,
) -> None:
    """Show all that was sent and answered in one call."""
    with opened(project) as open_project:
        view = open_project.episodes.get(episode)
    if as_json:
        return output.show_json(view)
    output.show_fields(
        [
            ("Episode", f"{view.id}: {view.model}, on {view.target}, {view.at:%Y-%m-%d}"),
            ("Verdict", view.verdict and f"{view.verdict.id}: {view.verdict.outcome}"),
            ("Problem", view.problem),
        ]
    )
    for part in ("prompt", "card", "thinking", "answer"):
        if said := getattr(view, part):
            output.say(f"\n{part.capitalize()}:\n{said}")
    return None


@episodes_app.command()
def export(
    project: ProjectPath = HERE,
    file: Annotated[
        Path | None, typer.Option("--output", "-o", help="Else standard output.")
    ] = None,
    job: OfJob = None,
) -> None:
    """Write episodes and people's corrections as JSON Lines, for training.

    Nothing is held back: the file has the words of restricted sources too.
    """
    from regesta.project.episodes import training_lines

    with opened(project) as open_project:
        lines = training_lines(open_project.episodes, job)
        if file is None:
            sys.stdout.writelines(lines)
            return
        with replacing(file) as out:
            count = sum(bool(out.write(line.encode())) for line in lines)
    output.remark(f"Wrote {output.counted(count, 'line')} to {file}.")
