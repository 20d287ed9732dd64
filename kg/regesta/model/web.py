"""Web pages as sources."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, ClassVar
from urllib.parse import urlsplit

from pydantic import AfterValidator, AwareDatetime

from regesta.model.base import Id, Record, Value, Words


def is_url(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def _checked(url: str) -> str:
    parts = urlsplit(url)
    if not (is_url(url) and parts.hostname and url.isprintable()) or " " in url:
        raise ValueError("give an http or https address, with no spaces")
    if parts.username is not None:
        raise ValueError("a name or a password in an address would be stored and published")
    return url


Url = Annotated[Words, AfterValidator(_checked)]


def page_of(url: str) -> str:
    """The address by which a page is one source: no fragment, and the host in lower case."""
    parts = urlsplit(url)
    return parts._replace(netloc=parts.netloc.lower(), path=parts.path or "/", fragment="").geturl()


def site_of(url: str) -> str:
    """Who is taken to stand behind a page, so that two pages of one site are one voice."""
    return (urlsplit(url).hostname or url).removeprefix("www.")


class FetchedPage(Value):
    """A page that the caller has fetched into a file. The library itself fetches nothing."""

    url: Url
    answered_by: Url
    """The address after redirects."""
    at: AwareDatetime
    file: Path
    media_type: Words
    encoding: Words | None = None


class Retrieval(Record):
    """Dates a text as the snapshot of a web page."""

    prefix: ClassVar[str] = "z"

    text: Id
    url: Words
    at: datetime
