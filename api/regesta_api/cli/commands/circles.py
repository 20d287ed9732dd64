"""`circles` and `circle`."""

from typing import Annotated

import typer

from regesta.model.circles import CircleDraft, CircleView, Direction, MoveDraft, MoveView
from regesta_api.cli import output
from regesta_api.cli.argument_options import (
    FrameworkName,
    QuotedWords,
    QuoteStart,
    RecordId,
    SourceName,
    framework_id,
    quote_of,
    show_record,
    signature,
    source_id,
    stated,
)
from regesta_api.cli.options import ARGUE, HERE, AsJson, Limit, Offset, ProjectPath
from regesta_api.cli.session import opened

app = typer.Typer()
circle_app = typer.Typer(no_args_is_help=True, help="Record your moves between part and whole.")
app.add_typer(circle_app, name="circle", rich_help_panel=ARGUE)

Understanding = Annotated[str | None, typer.Option(help="What you now make of it.")]
Remark = Annotated[str | None, typer.Option(help="What the move shows.")]


@app.command(rich_help_panel=ARGUE)
def circles(
    project: ProjectPath = HERE,
    source: SourceName = None,
    framework: FrameworkName = None,
    offset: Offset = 0,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List hermeneutic circles, oldest first: the project's, or one document's."""
    with opened(project) as open_project:
        found = open_project.circles.list(
            source=source_id(open_project, source),
            framework=framework_id(open_project, framework),
            offset=offset,
            limit=limit,
        )
    rows = ((each.id, len(each.moves), signature(each), each.question) for each in found.items)
    output.show_listing(found, as_json, ("id", "moves", "author", "question"), rows)


@circle_app.command()
def show(circle: RecordId, project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """Show a circle, move by move."""
    with opened(project) as open_project:
        found = open_project.circles.get(circle)
        framework = found.framework and open_project.frameworks.get(found.framework)
    fields = [
        ("Circle", f"{found.id}: {found.question}"),
        ("Framework", framework and f"{framework.name} ({framework.id})"),
        ("Source", found.source),
        *((f"Move {n}", _described(move, found)) for n, move in enumerate(found.moves, 1)),
        ("Understanding", found.understanding),
    ]
    show_record(found, as_json, fields)


@circle_app.command()
def add(
    question: Annotated[str, typer.Argument(help="What you are trying to understand.")],
    project: ProjectPath = HERE,
    understanding: Understanding = None,
    framework: FrameworkName = None,
    source: SourceName = None,
    as_json: AsJson = False,
) -> None:
    """Begin a circle."""
    with opened(project) as open_project:
        fields = stated(question=question, understanding=understanding) | stated(
            framework=framework_id(open_project, framework), source=source_id(open_project, source)
        )
        output.show_receipt(open_project.circles.create(CircleDraft(**fields)), as_json)


@circle_app.command()
def change(
    circle: RecordId,
    project: ProjectPath = HERE,
    question: Annotated[str | None, typer.Option(help="What you are trying to understand.")] = None,
    understanding: Understanding = None,
    framework: FrameworkName = None,
    source: SourceName = None,
    as_json: AsJson = False,
) -> None:
    """Change a circle's question, or what you make of it. An empty value clears a field."""
    with opened(project) as open_project:
        fields = stated(question=question, understanding=understanding) | stated(
            framework=framework_id(open_project, framework), source=source_id(open_project, source)
        )
        output.show_receipt(open_project.circles.change(circle, CircleDraft(**fields)), as_json)


@circle_app.command()
def navigate(
    circle: RecordId,
    to: Annotated[Direction, typer.Argument(metavar="part|whole", help="Which way.")],
    focus: Annotated[str | None, typer.Argument(help="Where you turn, in words.")] = None,
    project: ProjectPath = HERE,
    target: Annotated[
        str | None, typer.Option(help="The id of a claim, entity, interpretation or pattern.")
    ] = None,
    source: SourceName = None,
    quote: QuotedWords = None,
    start: QuoteStart = None,
    note: Remark = None,
    as_json: AsJson = False,
) -> None:
    """Move to a part or to a whole: named in words, by an id, or as a source or words of it."""
    with opened(project) as open_project:
        whole_source = not (quote or target)
        fields = stated(focus=focus, note=note) | stated(
            target=source_id(open_project, source) if whole_source else target,
            passage=None if whole_source else quote_of(open_project, source, quote, start),
        )
        receipt = open_project.circles.navigate(circle, MoveDraft(to=to, **fields))
    output.show_receipt(receipt, as_json)


@circle_app.command()
def backtrack(
    circle: RecordId, project: ProjectPath = HERE, note: Remark = None, as_json: AsJson = False
) -> None:
    """Return to where you stood before. The abandoned move stays on record."""
    with opened(project) as open_project:
        output.show_receipt(open_project.circles.backtrack(circle, note=note), as_json)


@circle_app.command()
def delete(circle: RecordId, project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """Delete a circle. `regesta undo` restores it."""
    with opened(project) as open_project:
        output.show_receipt(open_project.circles.delete(circle), as_json)


def _described(move: MoveView, circle: CircleView) -> str:
    way = "back" if move.to is Direction.BACK else f"to a {move.to}"
    quote = f"“{move.passage.quote}”" if move.passage else None
    where = filter(None, (move.focus, quote, move.target))
    text = " — ".join(filter(None, (": ".join([way, *where]), move.note)))
    if circle.path[-1:] == (move.id,):
        return f"{text} [here]"
    return text if move.id in circle.path or move.to is Direction.BACK else f"{text} [abandoned]"
