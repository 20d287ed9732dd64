"""`query`, `queries`, `export` and `rebase`."""

import csv
import json
import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from regesta.errors import InvalidError, NotFoundError
from regesta.model.cells import as_cell
from regesta.model.entries import Only
from regesta.model.formats import ExportFormat, ResultFormat
from regesta.model.namespaces import expand, shorten
from regesta.publish.examples import examples
from regesta_api.cli import output
from regesta_api.cli.options import HERE, PUBLISH, READ, AsJson, ProjectPath
from regesta_api.cli.output import counted
from regesta_api.cli.session import opened

app = typer.Typer()

_NUMBERS = {expand(f"xsd:{each}") for each in ("integer", "decimal")}


class QueryFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


@app.command(rich_help_panel=READ)
def query(
    sparql: Annotated[
        str,
        typer.Argument(metavar="SPARQL_OR_FILE", help="A query, its file, or an example's name."),
    ],
    project: ProjectPath = HERE,
    format: Annotated[QueryFormat, typer.Option(help="How to print it.")] = QueryFormat.TABLE,
    as_json: AsJson = False,
) -> None:
    """Run read-only SPARQL. The usual prefixes are declared, and a graph is printed as Turtle."""
    text = _query_text(sparql)
    with opened(project) as open_project:
        answer = open_project.graph.answer(text)
        records = f"{open_project.settings.base_iri}id/"
    if as_json or format is QueryFormat.JSON or answer.media_type != ResultFormat.JSON.media_type:
        return print(answer.text.rstrip("\n"))
    data = json.loads(answer.text)
    if "boolean" in data:
        return output.say(str(data["boolean"]).lower())
    names = data["head"]["vars"]
    rows = ([row.get(name, {"value": ""}) for name in names] for row in data["results"]["bindings"])
    if format is QueryFormat.TABLE:
        return output.show_table(names, ([_short(term, records) for term in row] for row in rows))
    cells = ([_cell(term) for term in row] for row in rows)
    return csv.writer(sys.stdout, lineterminator="\n").writerows([names, *cells])


@app.command(rich_help_panel=READ)
def queries(
    name: Annotated[str | None, typer.Argument(help="Print this one's SPARQL.")] = None,
    project: ProjectPath = HERE,
    as_json: AsJson = False,
) -> None:
    """List the example queries. `regesta query NAME` runs one."""
    if name and name not in examples():
        raise NotFoundError(f"There is no example {name!r}. `regesta queries` lists them.")
    if as_json:
        output.show_json(examples()[name] if name else list(examples().values()))
    elif name:
        output.say(examples()[name].query.rstrip())
    else:
        output.show_table(["name", "question"], ([e.name, e.question] for e in examples().values()))


@app.command(rich_help_panel=PUBLISH)
def export(
    path: Annotated[
        Path,
        typer.Option(
            "--output", "-o", help="The file; for CSV, a folder or a .zip.", resolve_path=True
        ),
    ],
    project: ProjectPath = HERE,
    format: Annotated[
        ExportFormat | None, typer.Option(help="As what.", show_default="by the file's suffix")
    ] = None,
    only: Annotated[Only | None, typer.Option(help="Leave the other claims out.")] = None,
    public: Annotated[bool, typer.Option("--public", help="Leave out what is held back.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write the project out: whole, as plain CIDOC CRM, as tables, or as a network."""
    with opened(project) as open_project:
        done = open_project.exports.write(path, format, public=public, only=only)
        held = [] if public else open_project.privacy.held_back()
    if as_json:
        output.show_json(done)
    else:
        counts = (counted(done.sources, "source"), counted(done.entities, "entity", "entities"))
        output.say(
            f"Wrote {path}, from {', '.join(counts)} and {counted(done.claims, 'claim')} in force."
        )
    if held and not as_json:
        which = counted(len(held), "source or person", "sources or people")
        output.remark(f"The project holds back {which}. To leave them out, use --public.")


@app.command(rich_help_panel=PUBLISH)
def rebase(
    iri: Annotated[str, typer.Argument(help="Such as https://example.org/archive/.")],
    project: ProjectPath = HERE,
    as_json: AsJson = False,
) -> None:
    """Move the project's IRIs to its public address. Do so before anyone cites them."""
    with opened(project) as open_project, output.progress_bars() as progress:
        done = open_project.transfer.rebase(iri, progress=progress)
    output.show_receipt(done, as_json)


def _query_text(given: str) -> str:
    # Unlike Path.is_file, this does not raise for a query that is too long to be a file's name.
    if os.path.isfile(given):  # noqa: PTH113
        try:
            return Path(given).read_text(encoding="utf-8-sig")
        except UnicodeDecodeError as error:
            raise InvalidError(f"{given} is not text in UTF-8.") from error
    if given in examples():
        return examples()[given].query
    if len(given.split()) == 1 and not {"{", "<", ":"} & set(given):
        raise NotFoundError(f"{given!r} is not a query, a file, or one of `regesta queries`.")
    return given


def _short(term: dict[str, str], records: str) -> str:
    value = str(term["value"])
    return shorten(value).removeprefix(records) if term.get("type") == "uri" else value


def _cell(term: dict[str, str]) -> str:
    is_number = term.get("datatype") in _NUMBERS and term["value"].strip("-.0123456789") == ""
    return term["value"] if is_number else as_cell(term["value"])
