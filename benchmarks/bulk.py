"""A validated, audited import in one action, against loading the same quads with no checks."""

import statistics
import sys
import tempfile
import threading
import time
from pathlib import Path

import pyoxigraph as ox

from benchmarks.generate import PAIR, copy, drafts, fill
from benchmarks.measure import figure, process, ratio, sizes, timed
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


def reads_meanwhile(claims: int, folder: Path) -> None:
    with Project.open(copy(claims, folder)) as project:
        entity = project.entities.find(PAIR[0]).id

        def read() -> float:
            time.sleep(0.05)
            return timed(lambda: project.claims.list(entity=entity))

        idle = [read() for _ in range(100)]
        more = (d.model_copy(update={"key": f"more-{d.key}"}) for d in drafts(claims // 2, seed=2))
        importing = threading.Thread(target=fill, args=(project, more, claims))
        importing.start()
        busy = []
        while importing.is_alive():
            busy.append(read())
    slowest = (statistics.quantiles(times, n=20)[-1] for times in (busy, idle))
    ratio("The 95th percentile of reads during an import, against idle", *slowest, 5)


def main() -> None:
    small, large = sizes()
    with tempfile.TemporaryDirectory() as folder:
        one_import(large, Path(folder))
        reads_meanwhile(small, Path(folder))


if __name__ == "__main__":
    main()
