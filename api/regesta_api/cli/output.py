"""What commands print. Results go to standard output, and all else to standard error."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from pydantic_core import to_jsonable_python

from regesta.errors import RegestaError
from regesta.progress import Progress

if TYPE_CHECKING:
    from regesta.model.views import Listing, Receipt

# A source's text must not be able to move the cursor or retitle the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_PROBLEMS_SHOWN = 200
_PADDED_UP_TO = 48


def say(text: object = "") -> None:
    """Print text as text: no markup in it means anything."""
    print(_CONTROL.sub("\ufffd", str(text)))


def remark(text: object) -> None:
    print(_CONTROL.sub("\ufffd", str(text)), file=sys.stderr)


def complain(error: RegestaError) -> None:
    remark(f"Error: {error.message}")
    for problem in error.problems[:_PROBLEMS_SHOWN]:
        remark(f"  - {problem}")
    if len(error.problems) > _PROBLEMS_SHOWN:
        remark(f"  … and {len(error.problems) - _PROBLEMS_SHOWN:,} more")


def show_json(value: Any) -> None:
    print(json.dumps(to_jsonable_python(value), ensure_ascii=False, indent=2))


def show_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns, one line a row, so that the output can be piped to grep."""
    cells = [
        [" ".join(str("" if c is None else c).split()) for c in row] for row in (headers, *rows)
    ]
    widths = [min(max(map(len, column)), _PADDED_UP_TO) for column in zip(*cells, strict=True)]
    for row in cells:
        say("  ".join(map(str.ljust, row, widths)).rstrip())


def show_listing(
    found: "Listing[Any]", as_json: bool, headers: Sequence[str], rows: Iterable[Sequence[object]]
) -> None:
    if as_json:
        show_json(found.items)
    elif found.items:
        show_table(headers, rows)
    if not as_json and (len(found.items) < found.total or not found.total):
        remark(f"{len(found.items):,} of {found.total:,} shown." if found.total else "None found.")


def show_fields(fields: Iterable[tuple[str, object]]) -> None:
    """Labelled values, leaving out the empty ones."""
    given = [(label, value) for label, value in fields if value not in (None, "", ())]
    width = max((len(label) for label, _ in given), default=0)
    for label, value in given:
        say(f"{label:<{width}}  {value}")


def show_receipt(receipt: "Receipt", as_json: bool) -> None:
    if as_json:
        show_json(receipt)
    else:
        say(receipt.summary + (f" (action {receipt.action})" if receipt.action else ""))


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or f'{noun}s'}"


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar for each stage on a terminal; elsewhere, a line as each stage begins."""
    from rich import progress as bars
    from rich.console import Console

    console = Console(stderr=True)
    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeElapsedColumn(),
    )
    tasks: dict[str, bars.TaskID] = {}
    live = console.is_terminal
    with bars.Progress(*columns, console=console, transient=True, disable=not live) as display:

        def advance(stage: str, done: int, total: int | None) -> None:
            if stage not in tasks:
                tasks[stage] = display.add_task(stage)
                if not live:
                    remark(f"{stage}…")
            display.update(tasks[stage], completed=done, total=total)

        yield advance
