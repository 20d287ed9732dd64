"""The API's description, as a page that works offline."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from jinja2 import Environment, PackageLoader

router = APIRouter(include_in_schema=False)

_templates = Environment(loader=PackageLoader("regesta_api.http"), autoescape=True)


@router.get("/api/docs")
def api_docs(request: Request) -> HTMLResponse:
    return HTMLResponse(_templates.get_template("api.html").render(spec=request.app.openapi()))


@router.get("/docs")
def docs_at_the_usual_place() -> RedirectResponse:
    return RedirectResponse("/api/docs")


@router.get("/openapi.json")
def openapi_at_the_usual_place(request: Request) -> JSONResponse:
    return JSONResponse(request.app.openapi())
