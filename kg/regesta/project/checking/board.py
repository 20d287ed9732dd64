"""The jobs of a project: a file for each, and a thread for each that is running."""

import logging
import threading
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pydantic import ValidationError

from regesta.errors import ConflictError, InvalidError, NotFoundError, RegestaError
from regesta.files import replacing
from regesta.model import ids
from regesta.model.base import Id, Value
from regesta.model.endpoints import Endpoint
from regesta.model.jobs import Job, JobStatus
from regesta.project.checking.tallies import Tally, by_checker, counts_of, tally_of
from regesta.project.workspace import Workspace

if TYPE_CHECKING:
    from regesta.project.checking.runs import Run

_log = logging.getLogger(__name__)


class JobFile(Value):
    job: Job
    endpoints: dict[str, Endpoint] = {}  # noqa: RUF012
    """Those that were given on the command line. They name the variables of keys, never keys."""


@dataclass
class _Running:
    file: JobFile
    run: "Run"
    thread: threading.Thread
    ending: JobStatus = JobStatus.STOPPED
    """What to call it if it is told to stop."""


class JobBoard:
    """A file that says `running` with no thread behind it is of a job that was interrupted."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._folder = workspace.folder.root / "jobs"
        self._running: dict[Id, _Running] = {}
        self.lock = threading.RLock()

    def ids(self, *, running: bool = False) -> list[Id]:
        if running:
            return sorted(self._running)
        return sorted(file.stem for file in self._folder.glob("*.json") if ids.is_id(file.stem))

    def get(self, job: Id) -> JobFile:
        with self.lock:
            if running := self._running.get(job):
                return running.file
            file = self._read(job)
            if file.job.status is JobStatus.RUNNING:
                tally = tally_of(self._workspace.store.read(), job)
                file = self.save(_counted(file, tally, status=JobStatus.INTERRUPTED))
            return file

    def refuse_rivals(self, run: "Run") -> None:
        """Two jobs of one model would ask the same questions twice."""
        for job, running in self._running.items():
            for model in set(run.models) & set(running.run.models):
                raise ConflictError(f"{model} is at work in the job {job}. Wait, or stop it.")

    def launch(self, file: JobFile, run: "Run") -> Job:
        job = file.job.id
        with self.lock:
            file = self.save(_progress(file, run, JobStatus.RUNNING))
            thread = threading.Thread(target=self._work, args=(job,), name=job, daemon=True)
            self._running[job] = _Running(file, run, thread)
            thread.start()
        return file.job

    def wait(self, job: Id, seconds: float | None) -> None:
        if running := self._running.get(job):
            running.thread.join(seconds)

    def stop(self, job: Id, ending: JobStatus = JobStatus.STOPPED) -> None:
        if running := self._running.get(job):
            running.ending = ending
            running.run.stop.set()
            running.thread.join()

    def close(self) -> None:
        for job in list(self._running):
            self.stop(job, JobStatus.INTERRUPTED)

    def save(self, file: JobFile) -> JobFile:
        job = file.job.model_copy(update={"summary": _summary(file.job)})
        file = file.model_copy(update={"job": job})
        self._folder.mkdir(exist_ok=True)
        with replacing(self._folder / f"{job.id}.json") as out:
            out.write(file.model_dump_json(indent=1).encode())
        return file

    def _read(self, job: Id) -> JobFile:
        path = self._folder / f"{job}.json"
        if not (ids.is_id(job) and path.is_file()):
            raise NotFoundError(f"There is no job with the id {job!r} in this project.")
        try:
            return JobFile.model_validate_json(path.read_bytes())
        except ValidationError as error:
            message = f"{path} is damaged. Remove it: the job's verdicts are safe in the ledger."
            raise InvalidError.from_validation(message, error) from error

    def _work(self, job: Id) -> None:
        running = self._running[job]
        run, status, message = running.run, JobStatus.FAILED, None

        def advanced() -> None:
            running.file = _progress(running.file, run, JobStatus.RUNNING)

        try:
            run.carry_out(advanced)
            status = JobStatus.FINISHED if len(run.tally) >= run.total else running.ending
        except (RegestaError, OSError) as error:
            message = str(error)
        except Exception as error:
            _log.exception("The job %s failed", job)
            message = f"This is a fault in Regesta ({type(error).__name__})."
        finally:
            with self.lock:
                del self._running[job]
                self.save(_progress(running.file, run, status, message))


def _progress(file: JobFile, run: "Run", status: JobStatus, message: str | None = None) -> JobFile:
    left_out = dict(+run.left_out)
    return _counted(
        file, run.tally, status=status, message=message, total=run.total, left_out=left_out
    )


def _counted(file: JobFile, tally: Tally, **changes: object) -> JobFile:
    counts = {"counts": counts_of(tally.values()), "by_checker": by_checker(tally)}
    job = file.job.model_copy(update={**changes, **counts, "done": len(tally)})
    return file.model_copy(update={"job": job.model_copy(update={"summary": _summary(job)})})


def _summary(job: Job) -> str:
    return f"{job.status.capitalize()}, {job.done:,} of {job.total:,} checked: {job.counts}."
