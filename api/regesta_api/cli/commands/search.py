"""`search`."""

from typing import Annotated

import typer

from regesta.model.search import Hit, HitKind
from regesta_api.cli import output
from regesta_api.cli.options import HERE, READ, AsJson, Limit, Offset, ProjectPath
from regesta_api.cli.session import opened

app = typer.Typer()


@app.command(rich_help_panel=READ)
def search(
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help="Words that must all occur.")],
    project: ProjectPath = HERE,
    kind: Annotated[HitKind | None, typer.Option(help="Only names, or only sources.")] = None,
    offset: Offset = 0,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """Search names and the texts of sources, whatever their accents and case."""
    with opened(project) as open_project:
        found = open_project.search.find(" ".join(text), kind=kind, offset=offset, limit=limit)
    rows = ((hit.id, hit.type or hit.kind, hit.name, _excerpt(hit)) for hit in found.items)
    output.show_listing(found, as_json, ("id", "type", "name", "found in"), rows)


def _excerpt(hit: Hit) -> str:
    best = max(hit.snippets, key=lambda each: (bool(each.version), len(each.matches)), default=None)
    if best is None or best.text == hit.name:
        return ""
    return f"[{best.page}] {best.text}" if best.page else best.text
