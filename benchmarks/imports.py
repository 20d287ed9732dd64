"""Ten times the rows of a register take at most twelve times as long, within 2 GB.

    python -m benchmarks.imports [ROWS]

ROWS, 1,000 unless given, is the size of the smaller register. The rows are invented baptisms, each
with four people and three claims. Each import is a whole `regesta add` into a new project.
"""

import random
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import REGESTA, figure, process, ratio

MAPPING = """
id = "entry"

[people]
child = { name = ["name", "surname"] }
father = { name = "father", sex = "male" }
mother = { name = "mother", sex = "female" }

[act]
kind = "baptism"
roles = { baptised = "child", godparent = "godparent", place = "place" }
date = "date"

[[claims]]
kind = "parentage"
roles = { child = "child", father = "father", mother = "mother" }

[[claims]]
kind = "status"
roles = { subject = "child" }
term = "status"
date = "date"
"""
SYLLABLES = ["ba", "ce", "di", "lo", "mu", "ra", "sa", "te", "vi", "zo"]


def register(rows: int) -> str:
    draw = random.Random(0)

    def word(length: int = 3) -> str:
        return "".join(draw.choices(SYLLABLES, k=length)).title()

    lines = ["entry,date,name,surname,father,mother,godparent,place,status"]
    for entry in range(rows):
        date = f"{draw.randint(1700, 1799)}-{draw.randint(1, 12):02}-{draw.randint(1, 28):02}"
        adults = [f"{word()} {word()}" for _ in range(3)]
        lines.append(",".join([str(entry), date, word(), word(), *adults, word(2), "libre"]))
    return "\n".join(lines)


def add(folder: Path, rows: int) -> tuple[float, float]:
    project, table = folder / f"project-{rows}", folder / f"{rows}.csv"
    table.write_text(register(rows))
    process([*REGESTA, "init", "-p", project, "--language", "es"])
    return process([*REGESTA, "add", table, "--mapping", folder / "mapping.toml", "-p", project])


def main(rows: int = 1000) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "mapping.toml").write_text(MAPPING)
        small, _ = add(folder, rows)
        large, memory = add(folder, rows * 10)
    ratio(f"Importing {rows * 10:,} rows against {rows:,}", large, small, 12)
    figure(f"Peak memory for {rows * 10:,} rows", memory, 2, " GB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
