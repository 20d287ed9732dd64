"""`add URL`. This is the only place where Regesta fetches a page, and only a command calls it."""

import codecs
import tempfile
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

import typer
from pydantic import TypeAdapter, ValidationError

from regesta.errors import InvalidError, LimitError, UnavailableError
from regesta.model.web import FetchedPage, Url, is_url
from regesta_api.cli import output
from regesta_api.cli.session import opened

if TYPE_CHECKING:
    import httpx

    from regesta.intake.options import Options
    from regesta.model.settings import Limits
    from regesta.project.web import SnapshotReceipt

_FOR_PAGES = {"language", "publisher", "encoding"}


def add_pages(
    urls: Sequence[str], project: Path, options: "Options", *, dry_run: bool, as_json: bool
) -> None:
    from regesta.project.folder import Folder

    if not all(map(is_url, urls)):
        raise typer.BadParameter("add web pages and files in separate commands")
    if other := sorted(options.model_dump(exclude_defaults=True).keys() - _FOR_PAGES):
        raise typer.BadParameter(f"--{other[0].replace('_', '-')} is not for web pages")
    limits = Folder(project).read_settings().limits
    with tempfile.TemporaryDirectory() as folder:
        # Before the project is opened, so that a slow site keeps nobody else waiting.
        pages = [
            _fetch(url, Path(folder, f"page-{number}"), limits, options.encoding)
            for number, url in enumerate(dict.fromkeys(map(_valid, urls)), 1)
        ]
        with opened(project) as open_project:
            added = open_project.web.add(
                pages, language=options.language, publisher=options.publisher, dry_run=dry_run
            )
    output.show_receipt(added, as_json)
    if not as_json:
        _show(added)


def _valid(url: str) -> str:
    try:
        return TypeAdapter(Url).validate_python(url)
    except ValidationError as error:
        raise InvalidError.from_validation("The address is not valid.", error) from error


def _fetch(url: str, stem: Path, limits: "Limits", encoding: str | None) -> FetchedPage:
    import httpx

    from regesta.intake.web import suffix_for

    output.remark(f"Fetching {url}…")
    at, deadline = datetime.now(UTC), time.monotonic() + limits.fetch_seconds
    headers = {"User-Agent": f"regesta/{version('regesta')}"}
    try:
        with httpx.stream(
            "GET", url, headers=headers, follow_redirects=True, timeout=limits.fetch_seconds
        ) as response:
            if response.status_code != httpx.codes.OK:
                answer = f"{response.status_code} {response.reason_phrase}"
                raise UnavailableError(f"Nothing was stored: {url} answered {answer}.")
            media_type = response.headers.get("content-type", "text/html").partition(";")[0]
            media_type = media_type.strip().lower()
            file = stem.with_suffix(suffix_for(media_type, url))
            _save(response, file, limits, deadline)
    except (httpx.TimeoutException, TimeoutError) as error:
        limit = f"the limit `fetch_seconds`, {limits.fetch_seconds:g} s"
        raise LimitError(f"Nothing was stored: {url} took longer than {limit}.") from error
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        raise UnavailableError(f"Nothing was stored: {url} cannot be fetched: {error}") from error
    return FetchedPage(
        url=url,
        answered_by=str(response.url),
        at=at,
        file=file,
        media_type=media_type,
        encoding=encoding or _codec(response.charset_encoding),
    )


def _save(response: "httpx.Response", file: Path, limits: "Limits", deadline: float) -> None:
    with file.open("wb") as saved:
        for piece in response.iter_bytes():
            if saved.tell() + len(piece) > limits.file_mb * 1_000_000:
                limit = f"the limit `file_mb`, {limits.file_mb:g} MB"
                raise LimitError(f"Nothing was stored: {response.url} is larger than {limit}.")
            if time.monotonic() > deadline:
                raise TimeoutError
            saved.write(piece)


def _codec(charset: str | None) -> str | None:
    """Servers name Latin-1 or ASCII by default, whatever they send, so those are not trusted."""
    try:
        name = codecs.lookup(charset or "").name
    except LookupError:
        return None
    return None if name in ("iso8859-1", "ascii") else name


def _show(added: "SnapshotReceipt") -> None:
    for page in added.pages:
        state = f"as of {page.retrieved:%Y-%m-%d %H:%M} UTC" if page.changed else "unchanged"
        output.say(f"  {'' if added.dry_run else f'{page.source}  '}{page.url}  {state}")
        if page.lost:
            output.say(f"    Their words are no longer on the page: {', '.join(page.lost)}")
        if page.unanchored:
            output.say(
                f"    Cited with no quote by {output.counted(len(page.unanchored), 'claim')}: "
                "`regesta wave anchor` or `regesta claim correct --quote` gives them one."
            )
