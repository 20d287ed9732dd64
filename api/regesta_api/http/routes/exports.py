"""Exports to download, and the example queries."""

from fastapi import APIRouter, Response

from regesta.model.entries import Only
from regesta.model.formats import ExportFormat
from regesta.publish.examples import Example, examples
from regesta_api.http.access import Caller
from regesta_api.http.linked import download

router = APIRouter(prefix="/api", tags=["linked data"])


@router.get("/export", response_class=Response)
def export(
    project: Caller, format: ExportFormat, public: bool = False, only: Only | None = None
) -> Response:
    """The project in one file. The CSV tables come as a ZIP archive."""
    name = f"regesta{format.suffix}"
    response = download(
        lambda path: project.exports.write(path, format, public=public, only=only),
        name,
        format.media_type,
    )
    response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
    return response


@router.get("/queries")
def list_queries(project: Caller) -> list[Example]:
    """Questions that historians ask, each as a query for `/sparql`."""
    return list(examples().values())
