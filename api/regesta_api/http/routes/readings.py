"""Lines, their images and their readings."""

import shutil
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile

from regesta.errors import InvalidError
from regesta.model.base import Value
from regesta.model.cards import Picture
from regesta.model.readings import LineView, PageDraft, ReadingView
from regesta.model.sources import SourceDetails
from regesta.model.views import Listing
from regesta.project.readings import ReadingReceipt, VersionReceipt
from regesta.project.sources import SourceReceipt
from regesta_api.http.access import PAGE, Caller, Limit, Offset

router = APIRouter(prefix="/api", tags=["readings"])

_IMAGE: dict[int | str, dict[str, Any]] = {200: {"content": {"image/*": {}}}}
_FILE = {"type": "object", "properties": {"file": {"type": "string", "format": "binary"}}}
_FORM = {"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": _FILE}}}}


class Transcription(Value):
    pages: tuple[PageDraft, ...]


class NewTranscription(SourceDetails, Transcription):
    pass


class NewReading(Value):
    line: str
    """The line's key."""
    content: str


class ChoiceRequest(Value):
    note: str | None = None


@router.post("/transcriptions", status_code=201)
def create_transcription(project: Caller, source: NewTranscription) -> SourceReceipt:
    """Record a source from its lines and their regions."""
    details = SourceDetails(**{field: value for field, value in source if field != "pages"})
    return project.readings.transcribe(source.pages, details)


@router.put("/sources/{id}/lines")
def replace_lines(project: Caller, id: str, transcription: Transcription) -> VersionReceipt:
    """Give the whole text anew, as lines. Quotes follow into the new version, or are flagged."""
    return project.readings.retranscribe(id, transcription.pages)


@router.get("/sources/{id}/lines")
def list_lines(
    project: Caller, id: str, page: int | None = None, offset: Offset = 0, limit: Limit = PAGE
) -> Listing[LineView]:
    """Each with all its readings and their verdicts."""
    return project.readings.lines(id, page=page, offset=offset, limit=limit)


@router.get("/sources/{id}/pages/{page}/image", response_class=Response, responses=_IMAGE)
def get_page_image(project: Caller, id: str, page: int) -> Response:
    return _response(project.readings.page_image(id, page))


@router.put("/sources/{id}/pages/{page}/image", openapi_extra=_FORM)
async def put_page_image(project: Caller, id: str, page: int, request: Request) -> VersionReceipt:
    """Upload a page's image, as the form's `file`."""

    def attach(upload: UploadFile) -> VersionReceipt:
        with NamedTemporaryFile() as file:
            shutil.copyfileobj(upload.file, file)
            file.flush()
            return project.readings.attach_image(id, page, Path(file.name))

    # A declared form would be read before the token, so that anybody could fill the disk.
    async with request.form(max_files=1) as form:
        if not isinstance(upload := form.get("file"), UploadFile):
            raise InvalidError("Send the image as the `file` of a multipart form.")
        return await run_in_threadpool(attach, upload)


@router.post("/sources/{id}/readings", status_code=201)
def add_reading(project: Caller, id: str, reading: NewReading) -> ReadingReceipt:
    """Another reading of a line. The text changes only once it is chosen."""
    return project.readings.add(id, reading.line, reading.content)


@router.get("/readings/{id}")
def get_reading(project: Caller, id: str) -> ReadingView:
    return project.readings.get(id)


@router.get("/readings/{id}/image", response_class=Response, responses=_IMAGE)
def get_line_image(project: Caller, id: str) -> Response:
    """The line's own cut of its page's image."""
    return _response(project.readings.image(id))


@router.post("/readings/{id}/choice")
def choose_reading(project: Caller, id: str, choice: ChoiceRequest | None = None) -> VersionReceipt:
    """Make it the one that counts, in a new version of the text."""
    return project.readings.choose(id, note=choice.note if choice else None)


def _response(picture: Picture) -> Response:
    headers = {"X-Content-Type-Options": "nosniff"}
    return Response(picture.data, headers=headers, media_type=picture.media_type)
