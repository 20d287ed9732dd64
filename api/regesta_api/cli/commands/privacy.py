"""`restrict`, `unrestrict`, `held-back` and `visibility`."""

from enum import StrEnum
from typing import Annotated

import typer

from regesta_api.cli import output
from regesta_api.cli.options import HERE, PUBLISH, AsJson, Note, ProjectPath
from regesta_api.cli.session import opened

app = typer.Typer()

Target = Annotated[
    str,
    typer.Argument(metavar="NAME_OR_ID", help="A person, or a source's file, title or reference."),
]


class Visibility(StrEnum):
    PUBLIC = "public"
    PRIVATE = "private"


@app.command(rich_help_panel=PUBLISH)
def restrict(
    target: Target, project: ProjectPath = HERE, note: Note = None, as_json: AsJson = False
) -> None:
    """Hold a source or a person back from everything public."""
    from regesta.model.access import Access

    with opened(project) as open_project:
        privacy = open_project.privacy
        done = privacy.set(privacy.find(target), Access.RESTRICTED, note=note)
    output.show_receipt(done, as_json)


@app.command(rich_help_panel=PUBLISH)
def unrestrict(
    target: Target,
    project: ProjectPath = HERE,
    even_if_living: Annotated[
        bool, typer.Option("--even-if-living", help="Publish someone who may be living.")
    ] = False,
    note: Note = None,
    as_json: AsJson = False,
) -> None:
    """Lift a restriction."""
    from regesta.model.access import Access

    with opened(project) as open_project:
        privacy = open_project.privacy
        found = privacy.find(target)
        done = privacy.set(found, Access.RELEASED if even_if_living else Access.USUAL, note=note)
        still = [each for each in privacy.held_back() if each.id == found]
    output.show_receipt(done, as_json)
    for each in still:
        output.remark(f"{each.name} is still held back ({each.why}).")


@app.command(rich_help_panel=PUBLISH)
def held_back(project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """List the sources and people that stay out of everything public, and why."""
    with opened(project) as open_project:
        found = open_project.privacy.held_back()
    if as_json:
        output.show_json(found)
    elif found:
        output.show_table(["id", "name", "why", "note"], ([*dict(e).values()] for e in found))
    else:
        output.remark("Nothing is held back.")


@app.command(rich_help_panel=PUBLISH)
def visibility(
    state: Annotated[Visibility | None, typer.Argument(help="With none, show it.")] = None,
    project: ProjectPath = HERE,
    as_json: AsJson = False,
) -> None:
    """Say whether the server lets callers without a token read the public copy."""
    with opened(project) as open_project:
        if state:
            done = open_project.privacy.set_public(state is Visibility.PUBLIC)
            return output.show_receipt(done, as_json)
        public = open_project.privacy.is_public()
    if as_json:
        return output.show_json({"public": public})
    return output.say(Visibility.PUBLIC if public else Visibility.PRIVATE)
