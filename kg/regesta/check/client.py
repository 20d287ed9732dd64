"""Calls one OpenAI-compatible chat endpoint, patiently, and knows when to give it up."""

import asyncio
import ipaddress
import json
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import httpx

from regesta.check.messages import Question, Reply, excerpt, read_reply, request_body
from regesta.errors import UnavailableError
from regesta.model.endpoints import Endpoint

_FIRST_WAIT, _LONGEST_WAIT = 0.5, 300
_FAILURES_IN_A_ROW = 5
"""One card may be too much for a model. So many in a row mean that the endpoint is at fault."""
_LARGEST_RESPONSE = 4_000_000
_SHORTEST_SECRET = 8
"""Local servers take a dummy key such as "none", which must not be struck from answers."""
_REFUSED_REQUEST = (400, 413, 422)


class _Attempt(NamedTuple):
    status: int | None
    """None where no response came."""
    body: str
    retry_after: float | None = None
    reached: bool = True

    @property
    def may_pass(self) -> bool:
        return self.status is None or self.status in (408, 429) or self.status >= 500

    def __str__(self) -> str:
        return f"HTTP {self.status}: {excerpt(self.body)}" if self.status else self.body


class Client:
    """Serves one run, on one event loop. The key goes into a header, and nowhere else."""

    def __init__(self, name: str, endpoint: Endpoint, key: str | None) -> None:
        self._name, self._endpoint, self._key = name, endpoint, key
        self._turns = asyncio.Semaphore(endpoint.parallel)
        self._http = httpx.AsyncClient(
            headers={"Authorization": f"Bearer {key}"} if key else None,
            timeout=None,
            limits=httpx.Limits(max_connections=None),
            # A proxy of the environment would carry a local model's traffic off the machine.
            trust_env=not _is_loopback(httpx.URL(endpoint.url).host),
        )
        self._plain = False
        self._not_before = 0.0
        self._failures = 0
        self._given_up: str | None = None

    async def ask(self, question: Question) -> Reply:
        """A reply, or why there was none. Raises UnavailableError once the endpoint is given up."""
        async with self._turns:
            attempt = await self._persist(question, self._plain)
            if attempt.status in _REFUSED_REQUEST and not self._plain:
                attempt = await self._persist(question, plain=True)
                self._plain = self._plain or attempt.status == 200
            reply = self._reply(attempt)
            self._failures = 0 if reply.answer is not None else self._failures + 1
            if self._failures >= _FAILURES_IN_A_ROW:
                raise self._give_up(f"failed {self._failures} calls in a row ({reply.problem})")
            return reply

    async def close(self) -> None:
        await self._http.aclose()

    def _reply(self, attempt: _Attempt) -> Reply:
        if attempt.status == 200:
            return read_reply(attempt.body)
        if not attempt.reached:
            raise self._give_up(f"cannot be reached ({attempt})")
        if attempt.status == 429 or not (attempt.may_pass or attempt.status in _REFUSED_REQUEST):
            raise self._give_up(f"refuses to answer ({attempt})")
        return Reply(problem=str(attempt))

    async def _persist(self, question: Question, plain: bool) -> _Attempt:
        body = request_body(question, self._endpoint, plain=plain)
        tries = 0
        while True:
            while (pause := self._not_before - time.monotonic()) > 0:
                await asyncio.sleep(pause)
            if self._given_up:
                raise UnavailableError(self._given_up)
            attempt = await self._post(body)
            if not attempt.may_pass or tries == self._endpoint.retries:
                return attempt
            wait = attempt.retry_after
            if wait is None:
                await asyncio.sleep(min(_FIRST_WAIT * 2**tries, _LONGEST_WAIT))
            elif wait > _LONGEST_WAIT:
                raise self._give_up(f"asks to be left for {wait:,.0f} seconds ({attempt})")
            else:  # The request to wait is made of us, and not of one call.
                self._not_before = max(self._not_before, time.monotonic() + wait)
            tries += 1

    async def _post(self, body: object) -> _Attempt:
        url, seconds = f"{self._endpoint.url}/chat/completions", self._endpoint.timeout_seconds
        try:
            # One deadline for the whole call, since a server can stall by dribbling too.
            async with asyncio.timeout(seconds), self._http.stream("POST", url, json=body) as got:
                data = bytearray()
                async for piece in got.aiter_bytes():
                    data += piece
                    if len(data) > _LARGEST_RESPONSE:
                        return _Attempt(None, "the response is too large to be an answer")
        except TimeoutError:
            return _Attempt(None, f"no answer within `timeout_seconds`, {seconds:g}")
        except httpx.HTTPError as error:
            reached = not isinstance(error, httpx.ConnectError | httpx.ProxyError)
            return _Attempt(None, self._hidden(str(error) or type(error).__name__), None, reached)
        text = self._hidden(data.decode("utf-8", "replace"))
        return _Attempt(got.status_code, text, _seconds(got.headers.get("retry-after")))

    def _hidden(self, text: str) -> str:
        """Some endpoints quote the key back in their errors."""
        if self._key and len(self._key) >= _SHORTEST_SECRET:
            in_json = json.dumps(self._key)[1:-1]
            for spelling in (self._key, in_json, in_json.replace("/", r"\/")):
                text = text.replace(spelling, "[key]")
        return text

    def _give_up(self, why: str) -> UnavailableError:
        named = f"The endpoint {self._name!r} at {self._endpoint.url}"
        self._given_up = self._given_up or f"{named} {why}."
        return UnavailableError(self._given_up)


def _seconds(retry_after: str | None) -> float | None:
    """The header is a number of seconds, or a date."""
    with suppress(TypeError, ValueError):
        return max(0.0, float(retry_after or ""))
    with suppress(TypeError, ValueError):
        return max(0.0, parsedate_to_datetime(retry_after or "").timestamp() - time.time())
    return None


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
