"""`regesta verify` at two sizes: its time for each claim, and its peak memory."""

import tempfile
from pathlib import Path

from benchmarks import generate, measure
from regesta import Project


def main() -> None:
    small, large = measure.sizes()
    (few, _), (many, memory) = _verify(small), _verify(large)
    what = f"verify, a claim among {large:,} against one among {small:,}"
    measure.ratio(what, many / large, few / small, 1.5)
    measure.figure(f"verify's memory at {large:,} claims", memory, 2, " GB", f"{many:.0f} s")


def _verify(size: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        path = generate.copy(size, Path(folder))
        with Project.open(path) as project:
            # An index that was never made has nothing to check.
            project.search.find(generate.PROMINENT)
            project.claims.list(limit=1)
        return measure.process([*measure.REGESTA, "verify", "-p", path])


if __name__ == "__main__":
    main()
