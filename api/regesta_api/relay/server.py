"""The end of the relay in the process that holds the project."""

import json
import logging
import secrets
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import AuthenticationError
from multiprocessing.connection import Connection, answer_challenge, deliver_challenge
from typing import Any

from regesta.errors import RegestaError
from regesta.files import replacing
from regesta.project.project import Project
from regesta_api.relay.calls import PROGRESS, Address, call

_log = logging.getLogger(__name__)


@contextmanager
def relaying(project: Project, *, patient: bool = False) -> Iterator[None]:
    """Answer other processes' commands for as long as the block lasts.

    If `patient`, the end of the block waits for the commands that have begun.
    """
    # A command with no token is the owner's, whoever opened the project here.
    project = Project(project.workspace, project.workspace.credentials.owner)
    serving: list[threading.Thread] = []
    listener = socket.create_server(("127.0.0.1", 0))
    address = Address(port=listener.getsockname()[1], secret=secrets.token_hex(32))
    with replacing(Address.file(project.path), private=True) as file:
        file.write(address.model_dump_json().encode())
    arguments = listener, address, project, serving
    threading.Thread(target=_accept, args=arguments, daemon=True).start()
    try:
        yield
    finally:
        Address.file(project.path).unlink(missing_ok=True)
        with suppress(OSError):
            listener.shutdown(socket.SHUT_RDWR)  # wakes the thread that waits in accept
        listener.close()
        while patient and serving:
            serving.pop().join()


def _accept(
    listener: socket.socket, address: Address, project: Project, serving: list[threading.Thread]
) -> None:
    with suppress(OSError):
        while True:
            connection = Connection(listener.accept()[0].detach())
            thread = threading.Thread(
                target=_serve, args=(connection, address, project), daemon=True
            )
            thread.start()
            serving[:] = [*filter(threading.Thread.is_alive, serving), thread]


def _serve(connection: Connection, address: Address, project: Project) -> None:
    # A caller that has gone makes the next message fail, which also stops its work.
    with connection, suppress(OSError, EOFError, AuthenticationError):
        deliver_challenge(connection, address.secret.encode())
        answer_challenge(connection, address.secret.encode())
        while True:
            _send(connection, _answer(connection, json.loads(connection.recv_bytes()), project))


def _answer(connection: Connection, request: dict[str, Any], project: Project) -> dict[str, Any]:
    def progress(stage: str, done: int, total: int | None) -> None:
        _send(connection, {PROGRESS: [stage, done, total]})

    try:
        wanted = call(request["subject"], request["method"])
        given = request["arguments"].items()
        arguments = {name: wanted.parameters[name].validate_python(value) for name, value in given}
        if request[PROGRESS]:
            arguments[PROGRESS] = progress
        caller = project.acting_as(request["token"]).as_agent(request["agent"])
        subject = getattr(caller, request["subject"])
        result = getattr(subject, request["method"])(**arguments)
        return {"result": wanted.result.dump_python(result, mode="json")}
    except RegestaError as error:
        problems = [[each.where, each.message] for each in error.problems]
        return {"error": [error.code, error.message, problems]}
    except ConnectionError:
        raise
    except Exception as error:
        _log.exception("A relayed command failed")
        return {"error": [RegestaError.code, f"The server could not do this: {error}", []]}


def _send(connection: Connection, message: dict[str, Any]) -> None:
    connection.send_bytes(json.dumps(message).encode())
