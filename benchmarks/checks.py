"""How much faster a check runs with 8 calls in flight than with one, at 100 ms a call.

    python -m benchmarks.checks

Each job is timed whole, from its planning to its last stored verdict. The endpoint is a process of
its own on loopback, as a real one would be.
"""

import multiprocessing
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import generate, measure
from regesta import Project
from regesta.model.endpoints import Access, Endpoint
from regesta.model.jobs import CheckRequest
from tests.checks import endpoint

CALL_SECONDS = 0.1
CALLS_EACH = 100
"""For each call in flight, so that both jobs last about as long."""


def serve(told: Connection) -> None:
    with endpoint.Endpoint() as server:
        server.answer = lambda request: endpoint.says(endpoint.CONFIRM, delay=CALL_SECONDS)
        told.send(server.url)
        told.recv()


def seconds_a_check(project: Project, url: str, parallel: int, checks: int) -> float:
    model = f"model {parallel} {checks}"
    access = Access(endpoints={model: Endpoint(url=url, model=model, parallel=parallel)})
    request = CheckRequest(checkers=[model], layers=["claim"], limit=checks)
    start = time.perf_counter()
    job = project.jobs.wait(project.checks.start(request, access=access).id)
    if job.counts.confirmed != checks:
        raise SystemExit(f"The job did not check {checks} claims. {job.summary} {job.message}")
    return (time.perf_counter() - start) / checks


@contextmanager
def serving() -> Iterator[str]:
    ours, theirs = multiprocessing.Pipe()
    multiprocessing.get_context("spawn").Process(target=serve, args=(theirs,), daemon=True).start()
    yield ours.recv()
    ours.send("stop")


def main() -> None:
    claims = max(measure.sizes()[0], 8 * CALLS_EACH)
    with (
        serving() as url,
        TemporaryDirectory() as scratch,
        Project.open(generate.copy(claims, Path(scratch))) as made,
    ):
        seconds_a_check(made, url, 8, 16)  # Loads the lexicons and the shapes for both.
        one, eight = (seconds_a_check(made, url, n, n * CALLS_EACH) for n in (1, 8))
    rates = (
        f"{1 / eight:.1f} against {1 / one:.1f} checks a second: {one / eight:.1f} times the rate"
    )
    measure.figure("A check with 8 calls in flight, against one", eight / one, 1 / 6, "×", rates)


if __name__ == "__main__":
    main()
