"""`site`, `book` and `release`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError

from regesta.errors import InvalidError
from regesta.model.entries import Genre, Only
from regesta.model.publication import Imprint, Published
from regesta_api.cli import output
from regesta_api.cli.options import HERE, PUBLISH, AsJson, ProjectPath
from regesta_api.cli.output import counted
from regesta_api.cli.session import opened

app = typer.Typer()

OnlyThese = Annotated[Only | None, typer.Option(help="Leave the other claims out.")]
Title = Annotated[str | None, typer.Option(help="Its title.", show_default="the project's")]
Language = Annotated[
    str | None,
    typer.Option(help="The language of the edition's own words.", show_default="the project's"),
]


class Part(StrEnum):
    BIOGRAPHY = "biography"
    GAZETTEER = "gazetteer"
    REGEST = "regest"


@app.command(rich_help_panel=PUBLISH)
def site(
    path: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            metavar="DIR",
            help="A new folder, or an earlier site.",
            resolve_path=True,
        ),
    ],
    project: ProjectPath = HERE,
    only: OnlyThese = None,
    title: Title = None,
    language: Language = None,
    as_json: AsJson = False,
) -> None:
    """Write the static site: entries, sources, indexes, regests and search."""
    with opened(project) as open_project, output.progress_bars() as progress:
        done = open_project.publications.site(
            path, only=only, language=language, title=title, progress=progress
        )
    _report(done, as_json, f"Wrote a site of {_extent(done)}. Open {done.path / 'index.html'}")


@app.command(rich_help_panel=PUBLISH)
def book(
    path: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="FILE.docx", help="The file.", resolve_path=True),
    ],
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME_OR_ID]...",
            help="People, places, or sources for their regests.",
            show_default="every biography",
        ),
    ] = None,
    project: ProjectPath = HERE,
    genre: Annotated[
        list[Part] | None, typer.Option(help="Take every entry of this genre. May be repeated.")
    ] = None,
    only: OnlyThese = None,
    title: Title = None,
    language: Language = None,
    quotes: Annotated[bool, typer.Option(help="Give the source's words in each note.")] = True,
    as_json: AsJson = False,
) -> None:
    """Write a Word book: numbered entries, footnotes and an index of names."""
    with opened(project) as open_project, output.progress_bars() as progress:
        done = open_project.publications.book(
            path,
            names or [],
            genres=[Genre(each) for each in genre or ()],
            only=only,
            language=language,
            title=title,
            quotes=quotes,
            progress=progress,
        )
    extent = f"{counted(done.entries, 'entry', 'entries')} and {counted(done.notes, 'footnote')}"
    _report(done, as_json, f"Wrote {done.path}, with {extent}.")


@app.command(rich_help_panel=PUBLISH)
def release(
    path: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="DIR",
            help="A new folder.",
            show_default="releases/VERSION in the project",
            resolve_path=True,
        ),
    ] = None,
    project: ProjectPath = HERE,
    version: Annotated[
        str | None, typer.Option(help="Such as 1.2.", show_default="the next number")
    ] = None,
    title: Title = None,
    creator: Annotated[
        list[str] | None,
        typer.Option(help='"Family, Given" or a body, then any ORCID iD. May be repeated.'),
    ] = None,
    publisher: Annotated[str | None, typer.Option(help="Who issues it.")] = None,
    licence: Annotated[
        str | None,
        typer.Option(
            "--licence", "--license", help="Such as CC-BY-4.0, or a file beside regesta.toml."
        ),
    ] = None,
    description: Annotated[str | None, typer.Option(help="A paragraph on what it holds.")] = None,
    doi: Annotated[str | None, typer.Option(help="A DOI that you have reserved for it.")] = None,
    since: Annotated[
        str | None,
        typer.Option(metavar="VERSION", help="List the changes since.", show_default="the latest"),
    ] = None,
    only: OnlyThese = None,
    language: Language = None,
    as_json: AsJson = False,
) -> None:
    """Freeze the public data in a checksummed folder, with its licence, credits and metadata."""
    try:
        imprint = Imprint(
            creators=tuple(creator or ()),
            publisher=publisher,
            licence=licence,
            description=description,
        )
    except ValidationError as error:
        raise InvalidError.from_validation("A release's details cannot be blank.", error) from error
    with opened(project) as open_project, output.progress_bars() as progress:
        done = open_project.publications.release(
            path,
            version=version,
            imprint=imprint,
            title=title,
            doi=doi,
            since=since,
            only=only,
            language=language,
            progress=progress,
        )
    lines = [f"Wrote version {done.version} to {done.path}, with {_extent(done)}."]
    if (changes := done.changes).since:
        lines.append(
            f"Entries since version {changes.since}: {len(changes.changed):,} changed, "
            f"{len(changes.added):,} new, {len(changes.merged):,} merged, "
            f"{changes.removed:,} no longer included. See CHANGES.txt."
        )
    _report(done, as_json, "\n".join(lines))
    for warning in () if as_json else done.warnings:
        output.remark(warning)


def _extent(done: Published) -> str:
    entities = counted(done.entities, "entity", "entities")
    return f"{counted(done.sources, 'source')}, {entities} and {counted(done.claims, 'claim')}"


def _report(done: Published, as_json: bool, summary: str) -> None:
    if as_json:
        return output.show_json(done)
    output.say(summary)
    if done.held_back:
        which = counted(done.held_back, "source or person", "sources or people")
        output.remark(f"Left out: {which}. `regesta held-back` lists them.")
    return None
