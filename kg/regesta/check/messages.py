"""The bodies of a chat completion's request and response."""

import json
from base64 import b64encode
from dataclasses import dataclass
from typing import Any

from regesta.model.cards import Card, Picture
from regesta.model.endpoints import Endpoint

_SHOWN = 300


@dataclass(frozen=True)
class Question:
    """One card, put to one checker."""

    checker: str
    prompt: str
    card: Card
    schema: dict[str, Any]
    """Of the answer."""
    picture: Picture | None = None


@dataclass(frozen=True)
class Reply:
    answer: str | None = None
    """None where the endpoint gave none, so that asking again may help."""
    thinking: str | None = None
    problem: str | None = None


def request_body(question: Question, endpoint: Endpoint, *, plain: bool) -> dict[str, Any]:
    """A `plain` one leaves out the fields that some endpoints and models refuse."""
    content: Any = question.card.text
    if picture := question.picture:
        url = f"data:{picture.media_type};base64,{b64encode(picture.data).decode()}"
        content = [
            {"type": "text", "text": content},
            {"type": "image_url", "image_url": {"url": url}},
        ]
    schema = {"name": question.card.task.value, "schema": question.schema}
    tuning = {
        "temperature": 0,
        "max_tokens": endpoint.max_tokens,
        "response_format": {"type": "json_schema", "json_schema": schema},
    }
    return {
        **({} if plain else tuning),
        **endpoint.options,
        "model": endpoint.model,
        "stream": False,
        "messages": [
            {"role": "system", "content": question.prompt},
            {"role": "user", "content": content},
        ],
    }


def read_reply(body: str) -> Reply:
    try:
        choice = json.loads(body)["choices"][0]
        message = choice["message"]
        answer = _text(message.get("content"))
        thinking = _text(message.get("reasoning_content") or message.get("reasoning"))
    except (ValueError, RecursionError, LookupError, TypeError, AttributeError):
        return Reply(problem=f"the response holds no choice: {excerpt(body)}")
    thinking = thinking or split_thinking(answer)[0]
    # What was cut off may have been about to take back what came before.
    problem = {
        "length": "the answer was cut off at `max_tokens`",
        "content_filter": "the answer was cut off by the endpoint's filter",
    }.get(str(choice.get("finish_reason")))
    return Reply(answer, thinking or None, problem)


def split_thinking(answer: str) -> tuple[str, str]:
    """The thinking that stands before an answer, and the answer. Some servers omit `<think>`."""
    text = answer.strip()
    if text.startswith(("{", "`")):
        return "", text
    if text.startswith("<think>") and "</think>" not in text:
        return text.removeprefix("<think>").strip(), ""
    # The last tag, since an earlier one may be quoted from a source.
    thinking, _, rest = text.rpartition("</think>")
    return thinking.removeprefix("<think>").strip(), rest.strip()


def excerpt(body: str) -> str:
    """What an endpoint said of a failure, in one short line."""
    try:
        error = json.loads(body)["error"]
        body = str(error["message"] if isinstance(error, dict) else error)
    except (ValueError, RecursionError, LookupError, TypeError):
        pass
    return _text(" ".join(body.split())[:_SHOWN]) or "(nothing)"


def _text(content: object) -> str:
    """JSON can spell half of a surrogate pair, which no store can hold."""
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part.get("type") == "text")
    return content.encode("utf-8", "replace").decode() if isinstance(content, str) else ""
