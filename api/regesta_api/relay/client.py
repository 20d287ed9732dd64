"""Opens a project here if it is free, and otherwise through the process that holds it."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Connection
from pathlib import Path
from typing import Any, cast

from regesta import errors
from regesta.errors import BusyError, Problem, RegestaError, UnavailableError
from regesta.project.folder import Folder
from regesta.project.project import Project
from regesta_api.relay.calls import PROGRESS, Address, call, subjects

_PATIENCE_SECONDS = 60
_ERRORS = {
    each.code: each
    for each in vars(errors).values()
    if isinstance(each, type) and issubclass(each, RegestaError)
}


@contextmanager
def reach(
    path: Path,
    token: str | None = None,
    *,
    agent: str | None = None,
    waiting: Callable[[], None] = lambda: None,
) -> Iterator[Project]:
    """The project, or a stand-in with its subjects, `path` and `settings`.

    Paths given to it must be absolute. If another command has the project, `waiting` is called
    once, and this waits a while for its turn. With `agent`, see `Project.as_agent`.
    """
    deadline, told = time.monotonic() + _PATIENCE_SECONDS, False
    while True:
        try:
            project = Project.open(path, token=token)
            break
        except BusyError:
            if connection := _connect(path):
                with connection:
                    yield cast(Project, _Remote(connection, path.resolve(), token, agent))
                return
            if time.monotonic() > deadline:
                raise
        if not told:
            waiting()
            told = True
        time.sleep(0.1)
    with project:
        yield project.as_agent(agent)


def _connect(path: Path) -> Connection | None:
    try:
        address = Address.model_validate_json(Address.file(path).read_bytes())
        return Client(("127.0.0.1", address.port), authkey=address.secret.encode())
    except (OSError, ValueError, EOFError, AuthenticationError):
        return None


class _Remote:
    def __init__(
        self, connection: Connection, path: Path, token: str | None, agent: str | None
    ) -> None:
        self._connection, self._token, self._agent = connection, token, agent
        self.path, self.settings = path, Folder(path).read_settings()

    def __getattr__(self, subject: str) -> "_RemoteSubject":
        if subject not in subjects():
            raise AttributeError(f"{subject} cannot be reached through a running server")
        return _RemoteSubject(partial(self._call, subject))

    def _call(self, subject: str, method: str, /, *args: Any, **kwargs: Any) -> Any:
        wanted = call(subject, method)
        given = dict(wanted.signature.bind(None, *args, **kwargs).arguments)
        del given["self"]
        progress = given.pop(PROGRESS, None)
        # Unset fields stay unset, since a correction changes only the fields that it sets.
        arguments = {
            name: wanted.parameters[name].dump_python(
                wanted.parameters[name].validate_python(value), mode="json", exclude_unset=True
            )
            for name, value in given.items()
        }
        request = {
            "subject": subject,
            "method": method,
            "arguments": arguments,
            "token": self._token,
            "agent": self._agent,
            PROGRESS: progress is not None,
        }
        try:
            self._connection.send_bytes(json.dumps(request).encode())
            while PROGRESS in (reply := json.loads(self._connection.recv_bytes())):
                progress(*reply[PROGRESS])
        except (OSError, EOFError) as error:
            raise UnavailableError(
                "The server stopped before it answered. `regesta history` shows what was saved."
            ) from error
        if "error" in reply:
            code, message, problems = reply["error"]
            raise _ERRORS.get(code, RegestaError)(message, (Problem(*each) for each in problems))
        return wanted.result.validate_python(reply["result"])


class _RemoteSubject:
    def __init__(self, send: Callable[..., Any]) -> None:
        self._send = send

    def __getattr__(self, method: str) -> Callable[..., Any]:
        return partial(self._send, method)
