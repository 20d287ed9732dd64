"""Extraction in the background of a server, to be watched and stopped."""

import logging
import threading
from datetime import UTC, datetime

from regesta.errors import ConflictError, NotFoundError, RegestaError
from regesta.model.accounts import AccountRole
from regesta.model.base import Value
from regesta.model.jobs import JobStatus
from regesta.project.extraction import Extracting, ExtractionReport
from regesta.project.subject import Subject
from regesta.project.workspace import Workspace

_log = logging.getLogger(__name__)


class Task(Value):
    """One run of the extractor. It is forgotten when the project closes; its actions stay."""

    number: int
    started_by: str
    started_at: datetime
    status: JobStatus = JobStatus.RUNNING
    stopping: bool = False
    done: int = 0
    total: int | None = None
    report: ExtractionReport | None = None
    message: str | None = None
    """Why it failed."""


class _StoppedError(Exception):
    pass


class _Runner:
    """Runs one extraction at a time, since two would read the same sources."""

    def __init__(self, workspace: Workspace) -> None:
        self.tasks: list[Task] = []
        self._lock = threading.RLock()
        self._thread: threading.Thread | None = None

    def start(self, extracting: Extracting, by: str, again: bool) -> Task:
        with self._lock:
            if self.tasks and self.tasks[-1].status is JobStatus.RUNNING:
                raise ConflictError("The extractor is running already.")
            task = Task(number=len(self.tasks) + 1, started_by=by, started_at=datetime.now(UTC))
            self.tasks.append(task)
            self._thread = threading.Thread(target=self._run, args=(extracting, again), daemon=True)
            self._thread.start()
        return task

    def stop(self, number: int) -> None:
        with self._lock:
            if number == len(self.tasks) and self.tasks[-1].status is JobStatus.RUNNING:
                self._note(stopping=True)

    def close(self) -> None:
        if self._thread:
            self.stop(len(self.tasks))
            self._thread.join()

    def _note(self, **changes: object) -> None:
        with self._lock:
            self.tasks[-1] = self.tasks[-1].model_copy(update=changes)

    def _progress(self, stage: str, done: int, total: int | None) -> None:
        if self.tasks[-1].stopping:
            raise _StoppedError
        self._note(done=done, total=total)

    def _run(self, extracting: Extracting, again: bool) -> None:
        try:
            report = extracting.run(again=again, progress=self._progress)
        except _StoppedError:
            self._note(status=JobStatus.STOPPED)
        except RegestaError as error:
            self._note(status=JobStatus.FAILED, message=str(error))
        except Exception:
            _log.exception("The extraction failed")
            self._note(status=JobStatus.FAILED, message="A fault in Regesta. The log traces it.")
        else:
            self._note(status=JobStatus.FINISHED, report=report)


class Tasks(Subject):
    def list(self) -> tuple[Task, ...]:
        """Oldest first."""
        return tuple(self._workspace.service(_Runner).tasks)

    def extract(self, *, again: bool = False) -> Task:
        """Start the extractor, and return at once."""
        self._require(AccountRole.CONTRIBUTOR)
        extracting = Extracting(self._workspace, self._account)
        return self._workspace.service(_Runner).start(extracting, self._account.name, again)

    def stop(self, number: int) -> None:
        """What has been saved stays, and the next run reads the rest."""
        self._require(AccountRole.CONTRIBUTOR)
        tasks = self.list()
        if not 1 <= number <= len(tasks):
            raise NotFoundError(f"There is no extraction number {number}.")
        if tasks[number - 1].started_by != self._account.name:
            self._require(AccountRole.CURATOR)
        self._workspace.service(_Runner).stop(number)
