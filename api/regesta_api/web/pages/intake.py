"""Uploading sources."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fastapi import Response

from regesta.intake.options import Options
from regesta.model.sources import SourceDetails
from regesta_api.http.routes.imports import save_upload
from regesta_api.web.forms import Typed, invalid
from regesta_api.web.visits import Member, page_router

router = page_router()


@router.get("/upload")
def upload_page(visit: Member) -> Response:
    visit.require("contributor")
    return visit.page("upload.html", receipt=None, mapping="")


@router.post("/upload")
def upload(visit: Member) -> Response:
    """Draft a mapping, try the files, or take them in, as the form's `intent` says."""
    form, imports, intent = visit.form, visit.project.imports, visit.form.text("intent")
    visit.require("contributor")
    with TemporaryDirectory() as scratch:
        paths = [save_upload(file, Path(scratch, "files")) for file in form.files("files")]
        if not paths:
            raise invalid("files", "choose at least one file")
        if intent == "suggest":
            mapping = imports.suggest_mapping(paths[0], _options(form, Path(scratch)))
            return visit.page("upload.html", receipt=None, mapping=mapping)
        options = _options(form, Path(scratch))
        receipt = imports.add(paths, options, dry_run=intent != "add", uploaded=True)
    return visit.page("upload.html", receipt=receipt, mapping=form.text("mapping"))


def _options(form: Typed, scratch: Path) -> Options:
    files: dict[str, Any] = dict.fromkeys(("catalogue", "context", "mapping"))
    if mapping := form.text("mapping"):
        files["mapping"] = scratch / "mapping.toml"
        files["mapping"].write_text(mapping, encoding="utf-8")
    for name, field in (("catalogue",) * 2, ("context",) * 2, ("mapping", "mapping_file")):
        for file in form.files(field)[:1]:
            files[name] = save_upload(file, scratch / field)
    return form.build(Options, skip_invalid="skip_invalid" in form, **files)


@router.post("/upload/text")
def type_in(visit: Member) -> Response:
    receipt = visit.project.sources.create(visit.form.text("text"), visit.form.build(SourceDetails))
    return visit.done(receipt, f"/sources/{receipt.source.id}")
