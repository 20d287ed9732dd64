"""What the commands for gaps, frameworks, interpretations, patterns and circles share."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

from regesta_api.cli import output

if TYPE_CHECKING:
    from regesta import Project, Quote
    from regesta.model.versions import Byline

RecordId = Annotated[str, typer.Argument(metavar="ID", help="Its id.")]
FrameworkName = Annotated[str | None, typer.Option(help="A framework's name or id.")]
SourceName = Annotated[str | None, typer.Option(help="A source's id, file or reference.")]
QuotedWords = Annotated[str | None, typer.Option("--quote", help="Words of that source.")]
QuoteStart = Annotated[int | None, typer.Option(help="Where the quote starts, if it is repeated.")]
Description = Annotated[str | None, typer.Option(help="What it is, at more length.")]


def stated(**options: Any) -> dict[str, Any]:
    """The options that were given. An empty value clears its field."""
    return {
        key: None if value == "" else value for key, value in options.items() if value is not None
    }


def amended(
    old: Iterable[str], add: Sequence[str] | None, remove: Sequence[str] | None
) -> list[str]:
    return [each for each in (*old, *(add or ())) if each not in (remove or ())]


def require_present(old: Iterable[str], remove: Sequence[str] | None) -> None:
    if absent := sorted(set(remove or ()).difference(old)):
        raise typer.BadParameter(f"{absent[0]!r} is not in it", param_hint="--remove")


def framework_id(project: "Project", name: str | None) -> str | None:
    return name and project.frameworks.find(name).id


def source_id(project: "Project", name: str | None) -> str | None:
    return name and project.sources.find(name).id


def quote_of(
    project: "Project", source: str | None, quote: str | None, start: int | None
) -> "Quote | None":
    from regesta import Quote

    if (source is None) != (quote is None):
        raise typer.BadParameter("give both, or neither", param_hint="--source and --quote")
    return (
        None
        if quote is None
        else Quote(source=source_id(project, source), quote=quote, start=start)
    )


def signature(record: "Byline") -> str:
    return record.author + " (a model)" * (record.trust == "model")


def show_record(record: "Byline", as_json: bool, fields: Iterable[tuple[str, object]]) -> None:
    if as_json:
        return output.show_json(record)
    changed = record.changed_at and f"{record.changed_by}, {record.changed_at:%Y-%m-%d}"
    made = f"{signature(record)}, {record.at:%Y-%m-%d}, in {record.action}"
    return output.show_fields([*fields, ("Made by", made), ("Changed by", changed)])
