"""A validated, audited import in one action, against loading the same quads with no checks."""

import sys
import tempfile
from pathlib import Path

import pyoxigraph as ox

from benchmarks.measure import figure, process, ratio, sizes
from regesta import Project

IMPORT = """
import sys
from benchmarks.generate import drafts, fill
from regesta import Project
with Project.create(sys.argv[1], ["es"]) as project:
    fill(project, drafts(int(sys.argv[2])), int(sys.argv[2]))
"""
BARE = """
import sys, pyoxigraph
store = pyoxigraph.Store(sys.argv[1])
store.bulk_load(path=sys.argv[2])
store.optimize()
"""


def one_import(claims: int, folder: Path) -> None:
    seconds, peak = process([sys.executable, "-c", IMPORT, folder / "ours", claims])
    with Project.open(folder / "ours") as project:
        ox.serialize(project.workspace.store.backend.quads(), folder / "all.nq")
    bare, _ = process([sys.executable, "-c", BARE, folder / "bare", folder / "all.nq"])
    ratio(f"An import of {claims:,} claims, against bulk_load and optimize", seconds, bare, 3)
    figure("Its peak memory", peak, 4, " GB")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        one_import(sizes()[1], Path(folder))


if __name__ == "__main__":
    main()
