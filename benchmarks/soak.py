"""Kills a writing process again and again, and looks for anything lost or half done.

    python -m benchmarks.soak 200

Each round starts a process that makes claims, imports, merges, unmerges and runs checks, and sends
it SIGKILL at a random moment. Every action that it acknowledged must then be in the project, and
`regesta verify` must pass. With `--disk DIR`, a small file system is filled instead.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from benchmarks.generate import drafts, fill
from regesta import ClaimDraft, Project, RegestaError
from regesta.errors import UnavailableError
from regesta.model.endpoints import Access, Endpoint
from regesta.model.jobs import CheckRequest, JobStatus
from tests.checks import endpoint

_ROUNDS_PER_PROJECT = 10  # so that verifying stays quick


def work(project: Project, seed: int, url: str) -> Iterator[tuple[str, str]]:
    """Acts without end, and gives the name and the action of each act once it is acknowledged."""
    chance = random.Random(seed)
    for number in count():
        people = [each.id for each in project.entities.list(type="person", limit=30).items]
        act = chance.choice(
            ["claim", "import", "bulk import", "merge", "check"] if people else ["import"]
        )
        if act == "claim":
            who = [{"role": "subject", "entity": chance.choice(people)}]
            project.claims.create(
                ClaimDraft(verb="firmó", text=f"{seed}.{number}", participants=who)
            )
        elif act == "merge":
            merged, into = chance.sample(people, 2)
            project.entities.merge(merged, into)
            yield act, project.workspace.store.read().revision()
            project.entities.unmerge(merged)
        elif act == "check":
            access = Access(endpoints={"model": Endpoint(url=url, model=f"{seed}.{number}")})
            request = CheckRequest(checkers=["model"], layers=["claim"], limit=20)
            job = project.jobs.wait(project.checks.start(request, access=access).id)
            if job.status is JobStatus.FAILED:
                raise UnavailableError(job.message)
        else:
            sources = [*drafts(200, chance.randrange(10**6))][: 8 if act == "bulk import" else 1]
            renamed = (
                each.model_copy(update={"key": f"{seed}.{number}.{each.key}"}) for each in sources
            )
            fill(project, renamed, len(sources))
        yield act, project.workspace.store.read().revision()


def kill_once(path: Path, seed: int) -> list[list[str]]:
    """What a writer had acknowledged when it was killed."""
    command = [sys.executable, "-m", "benchmarks.soak", "--write", str(path), str(seed)]
    root = Path(__file__).resolve().parents[1]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=root) as writer:
        said = writer.stdout.readline()
        time.sleep(random.Random(seed).random() * 0.8)
        if writer.poll() is not None:
            raise SystemExit("The writer stopped by itself.")
        writer.kill()
        said += writer.stdout.read()
    return [line.rsplit(maxsplit=1) for line in said.splitlines(keepends=True) if line[-1] == "\n"]


def fill_once(path: Path, seed: int) -> list[list[str]]:
    """What a writer had acknowledged when the disk ran out. The room is then given back."""
    ballast, said = path.parent / "ballast", []
    with Project.open(path) as project:
        room = os.statvfs(path)
        left = random.Random(seed).randrange(6_000_000)
        with ballast.open("wb") as file:
            os.posix_fallocate(file.fileno(), 0, max(room.f_bavail * room.f_frsize - left, 1))
        with suppress(RegestaError), endpoint.Endpoint() as model:
            for acknowledged in work(project, seed, model.url):
                said.append(list(acknowledged))
    ballast.unlink()
    return said


def faults(path: Path, acknowledged: list[list[str]]) -> list[str]:
    with Project.open(path) as project:
        history = {action.id for action in project.history.list().items}
        found = [f"{act} {action} is lost" for act, action in acknowledged if action not in history]
        findings = project.integrity.verify().findings
        return found + [each.message for each in findings if each.severity == "failure"]


def soak(rounds: int, disk: Path | None) -> int:
    acts, found = Counter(), []
    for first in range(0, rounds, _ROUNDS_PER_PROJECT):
        with tempfile.TemporaryDirectory(dir=disk) as folder:
            path = Path(folder) / "project"
            Project.create(path, ["es"]).close()
            for seed in range(first, min(first + _ROUNDS_PER_PROJECT, rounds)):
                acknowledged = (fill_once if disk else kill_once)(path, seed)
                acts.update(act for act, _ in acknowledged)
                found += [f"Round {seed}: {each}" for each in faults(path, acknowledged)]
    print(*found, sep="\n")
    print(f"{rounds} rounds, {len(found)} faults. Acknowledged: {dict(acts)}")
    return bool(found)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("number", type=int, help="how many rounds")
    parser.add_argument("--disk", type=Path, help="a small file system of its own, such as a tmpfs")
    parser.add_argument("--write", type=Path, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.write:
        with endpoint.Endpoint() as model:
            for done in work(Project.open(given.write), given.number, model.url):
                print(*done, flush=True)
    sys.exit(soak(given.number, given.disk))
