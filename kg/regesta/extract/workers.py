"""Runs batches on every core, in processes of their own.

`multiprocessing` would either fork, which is unsafe in a server with threads, or import the
caller's script again. These workers are plain child processes that exchange pickles over pipes.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from regesta.errors import RegestaError, UnavailableError

Job = TypeVar("Job")
Done = TypeVar("Done")

_MOST = 16
# Each worker has a core to itself, so the numeric libraries must not start threads of their own.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def cores() -> int:
    """How many workers this process may usefully start."""
    affinity = getattr(os, "sched_getaffinity", None)
    return min(_MOST, len(affinity(0)) if affinity else os.cpu_count() or 1)


def in_parallel(work: Callable[[Job], Done], jobs: Iterable[Job], workers: int) -> Iterator[Done]:
    """`map(work, jobs)`, in order, reading only a few jobs ahead. `work` must be importable."""
    children: dict[int, subprocess.Popen[bytes]] = {}

    def run(job: Job) -> Done:
        thread = threading.get_ident()
        if thread not in children:
            children[thread] = _start()
        done: Done = _ask(children[thread], (work, job))
        return done

    pool = ThreadPoolExecutor(workers)
    pending: deque[Future[Done]] = deque()
    try:
        for job in jobs:
            pending.append(pool.submit(run, job))
            if len(pending) > 4 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for child in list(children.values()):
            child.kill()
        pool.shutdown()
        for child in children.values():
            child.kill()
            with suppress(OSError, ValueError):
                child.communicate()


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        # -P keeps the current folder, which may be someone else's project, off the import path.
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        # Ctrl-C is the parent's to handle. A worker ends when its pipe closes.
        start_new_session=True,
    )


def _ask(child: subprocess.Popen[bytes], request: object) -> Any:
    assert child.stdin is not None
    assert child.stdout is not None
    try:
        pickle.dump(request, child.stdin)
        child.stdin.flush()
        answer = pickle.load(child.stdout)
    except (EOFError, OSError, pickle.UnpicklingError) as error:
        raise UnavailableError(
            "A process that was reading sources stopped, perhaps for want of memory. What was "
            "stored is kept, and extracting again goes on from there."
        ) from error
    if isinstance(answer, RegestaError):
        raise answer
    return answer


def _serve() -> None:
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    # Whatever a library prints must not fall among the answers.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    with suppress(EOFError, BrokenPipeError), answers:
        while True:
            work, job = pickle.load(sys.stdin.buffer)
            try:
                answer = work(job)
            except RegestaError as error:
                answer = error
            pickle.dump(answer, answers)
            answers.flush()


if __name__ == "__main__":
    _serve()
