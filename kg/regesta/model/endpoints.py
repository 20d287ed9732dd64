"""A model behind an OpenAI-compatible chat endpoint."""

import re
from urllib.parse import urlsplit

from pydantic import Field, JsonValue, NonNegativeInt, PositiveFloat, PositiveInt, field_validator

from regesta.model.base import Value, Words

_ADDRESS = re.compile(r"https?://[^\x00-\x20/?#@\\]+(/[^\x00-\x20?#]*)?")


class Endpoint(Value):
    url: str
    """The address before `/chat/completions`, such as `http://127.0.0.1:11434/v1`."""
    model: Words
    """The model's name at the endpoint. It is also the checker's name in the ledger."""
    key_env: str | None = None
    """The environment variable that holds the key, if one is needed."""
    images: bool = False
    """Whether the model can see images, and so check readings."""
    parallel: int = Field(default=4, ge=1, le=64)
    """Calls in flight."""
    timeout_seconds: PositiveFloat = 120
    """The time for one call."""
    retries: NonNegativeInt = 3
    """Further tries of a call that times out, or is answered with 429 or a 5xx."""
    max_tokens: PositiveInt = 4096
    """The length of an answer, thinking included."""
    options: dict[str, JsonValue] = {}  # noqa: RUF012
    """Further fields for each request, such as `seed` or `reasoning_effort`."""

    @field_validator("url")
    @classmethod
    def _holds_no_secret(cls, url: str) -> str:
        # Reading the port raises ValueError if it is not one.
        if not (_ADDRESS.fullmatch(url) and urlsplit(url).hostname and urlsplit(url).port != 0):
            raise ValueError("give an http or https address, with no user, password or query")
        return url.rstrip("/").removesuffix("/chat/completions")

    @field_validator("key_env")
    @classmethod
    def _names_a_variable(cls, name: str | None) -> str | None:
        if name is not None and not (name.isascii() and name.isidentifier()):
            raise ValueError("give the name of an environment variable, and never the key itself")
        return name


class Access(Value):
    """What only someone at the project's own machine can supply. No route takes it."""

    endpoints: dict[str, Endpoint] = {}  # noqa: RUF012
    """By name, in addition to those of `regesta.toml`."""
    environment: dict[str, str] = Field(default={}, repr=False)
    """The caller's values of the variables that hold keys. They are kept in memory only."""


class EndpointView(Value):
    """An endpoint of `regesta.toml`, as those who may use it see it."""

    name: str
    model: str
    images: bool
