"""`query` and `export`."""

import json
import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from regesta.model.namespaces import shorten
from regesta_api.cli import output
from regesta_api.cli.options import HERE, PUBLISH, READ, ProjectPath
from regesta_api.cli.session import opened

app = typer.Typer()


class QueryFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


class ExportFormat(StrEnum):
    NQUADS = "nquads"


@app.command(rich_help_panel=READ)
def query(
    sparql: Annotated[str, typer.Argument(metavar="SPARQL_OR_FILE", help="A query, or its file.")],
    project: ProjectPath = HERE,
    format: Annotated[QueryFormat, typer.Option(help="How to print it.")] = QueryFormat.TABLE,
) -> None:
    """Run read-only SPARQL. The usual prefixes are declared."""
    text = Path(sparql).read_text(encoding="utf-8-sig") if os.path.isfile(sparql) else sparql  # noqa: PTH113
    with opened(project) as open_project:
        result = open_project.graph.query(text, format="csv" if format == "csv" else "json")
    if format is not QueryFormat.TABLE or not result.startswith("{"):
        return print(result.rstrip("\r\n"))
    data = json.loads(result)
    if "boolean" in data:
        return output.say(str(data["boolean"]).lower())
    names = data["head"]["vars"]
    rows = (
        [shorten(r[n]["value"]) if n in r else "" for n in names]
        for r in data["results"]["bindings"]
    )
    return output.show_table(names, rows)


@app.command(rich_help_panel=PUBLISH)
def export(
    file: Annotated[Path, typer.Option("--output", "-o", help="Where to.", resolve_path=True)],
    project: ProjectPath = HERE,
    format: Annotated[ExportFormat, typer.Option(help="As what.")] = ExportFormat.NQUADS,
) -> None:
    """Write the project as linked open data."""
    with opened(project) as open_project:
        open_project.graph.export(file)
    output.say(f"Wrote {file}.")
