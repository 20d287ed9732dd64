"""Reading the saved result of a calculation: CSV with a header, or `true` or `false`."""

import csv

_ROWS_SHOWN, _ROW_LENGTH = 5, 200


def abridged(result: str) -> str:
    """A result as a note gives it: `n = 3`. Of many rows or a long value, only the start."""
    names, *rows = (_cells(row) for row in rows_of(result))
    if not rows:
        return result if result in ("true", "false") else "∅"
    shown = (
        ", ".join(f"{name} = {value}" for name, value in zip(names, row, strict=False) if value)
        for row in rows[:_ROWS_SHOWN]
    )
    return "; ".join([*shown, *["…"] * (len(rows) > _ROWS_SHOWN)])


def _cells(row: str) -> list[str]:
    return next(
        csv.reader([" ".join((row[:_ROW_LENGTH] + "…" * (len(row) > _ROW_LENGTH)).split())]), []
    )


def rows_of(result: str) -> list[str]:
    """A line break within quotation marks is part of a value."""
    rows: list[list[str]] = []
    within = False
    for line in result.split("\n"):
        if not within:
            rows.append([])
        rows[-1].append(line)
        within ^= line.count('"') % 2 == 1
    return ["\n".join(lines) for lines in rows]
