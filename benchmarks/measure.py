"""Timing, peak memory and reporting, the same for every benchmark."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"
REGESTA = [sys.executable, "-m", "regesta_api"]


def sizes() -> tuple[int, int]:
    """The small and the large project, in claims. `REGESTA_BENCH_CLAIMS` sets the small one."""
    small = int(os.environ.get("REGESTA_BENCH_CLAIMS", "10000"))
    return small, small * 10


def timed(work: Callable[[], object], repeats: int = 1) -> float:
    """The median of some runs, in seconds."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def process(command: Sequence[object]) -> tuple[float, float]:
    """Seconds, and peak GB of a command together with the processes that it starts."""
    import psutil

    start, peak = time.perf_counter(), 0
    child = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=sys.stderr)
    while child.poll() is None:
        try:
            family = [child, *child.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        except psutil.Error:
            pass
        time.sleep(0.05)
    if child.returncode:
        raise SystemExit(f"{command} failed")
    return time.perf_counter() - start, peak / 1e9


def ratio(what: str, seconds: float, baseline: float, at_most: float) -> None:
    """Print a time as a ratio to its baseline, and whether it meets its target."""
    times = f"{_duration(seconds)} against {_duration(baseline)}"
    figure(what, seconds / baseline, at_most, "×", times)


def figure(what: str, value: float, at_most: float, unit: str, detail: str = "") -> None:
    verdict = "met" if value <= at_most else "MISSED"
    notes = "; ".join(filter(None, [detail, f"target ≤ {at_most:g}{unit}", verdict]))
    print(f"{what}: {value:.2f}{unit} ({notes})", flush=True)


def _duration(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 1 else f"{seconds:.1f} s"
