"""One write, merge, search and list page in a large project, against the same in a small one."""

import tempfile
from collections.abc import Callable
from itertools import count
from pathlib import Path

from benchmarks.generate import PAIR, copy
from benchmarks.measure import ratio, sizes, timed
from regesta import ClaimDraft, Project, SourceDetails


def work(project: Project) -> dict[str, Callable[[], object]]:
    first, second = (project.entities.find(name).id for name in PAIR)
    source = project.sources.create("Eulalia Zamorano firmó.", SourceDetails()).source.id
    years = count(1700)

    def write() -> None:
        project.claims.create(
            ClaimDraft(
                verb="firmó",
                date=str(next(years)),
                participants=[{"role": "subject", "entity": first}],
                grounding={"source": source, "quote": "firmó"},
            )
        )

    def merge() -> None:
        project.entities.merge(first, second)
        project.entities.unmerge(first)

    return {
        "A merge and an unmerge": merge,
        "One write": write,
        "One search": lambda: project.search.find(PAIR[0], limit=20),
        "A page of claims": lambda: project.claims.list(limit=50),
        "A page of entities": lambda: project.entities.list(type="person", limit=50),
        "A page of sources": lambda: project.sources.list(limit=50),
    }


def main() -> None:
    small, large = sizes()
    with (
        tempfile.TemporaryDirectory() as folder,
        Project.open(copy(small, Path(folder))) as lesser,
        Project.open(copy(large, Path(folder))) as greater,
    ):
        baselines = work(lesser)
        for name, each in work(greater).items():
            each(), baselines[name]()  # the first use makes the indexes
            what = f"{name}, at {large:,} claims against {small:,}"
            ratio(what, timed(each, 15), timed(baselines[name], 15), 1.5)


if __name__ == "__main__":
    main()
