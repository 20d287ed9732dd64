"""`candidates` and `answer`."""

from typing import TYPE_CHECKING, Annotated

import typer

from regesta.model.identity import Answer, EntityType
from regesta.model.states import EntityState
from regesta_api.cli import output
from regesta_api.cli.options import DECIDE, HERE, AsJson, Limit, Note, Offset, ProjectPath
from regesta_api.cli.session import entity_to_decide, opened

if TYPE_CHECKING:
    from regesta.project.candidates import Candidate

app = typer.Typer()


@app.command(rich_help_panel=DECIDE)
def candidates(
    entity: Annotated[
        str | None,
        typer.Argument(metavar="[NAME_OR_ID]", help="Only those who may be this entity."),
    ] = None,
    other: Annotated[
        str | None, typer.Argument(help="Compare it with this one, however unlike their names.")
    ] = None,
    project: ProjectPath = HERE,
    type: Annotated[EntityType | None, typer.Option(help="Only of this type.")] = None,
    answered: Annotated[
        bool, typer.Option("--answered", help="Those answered “different” or “cannot tell”.")
    ] = False,
    offset: Offset = 0,
    limit: Limit = 20,
    as_json: AsJson = False,
) -> None:
    """List entities that may be one and the same, with the evidence for and against."""
    with opened(project) as open_project:
        ids = [open_project.entities.find(each, type=type).id for each in (entity, other) if each]
        items: tuple[Candidate, ...]
        if len(ids) == 2:
            items, total = (open_project.candidates.compare(*ids),), 1
        else:
            found = open_project.candidates.list(
                entity=next(iter(ids), None),
                type=type,
                answered=answered,
                offset=offset,
                limit=limit,
            )
            items, total = found.items, found.total
    if as_json:
        return output.show_json(items)
    for candidate in items:
        _show(candidate)
    hint = " Answer with `regesta answer ID ID same|different|cannot_tell`."
    return output.remark(f"{len(items):,} of {total:,} shown.{hint}" if total else "None found.")


@app.command(rich_help_panel=DECIDE)
def answer(
    entity: Annotated[str, typer.Argument(metavar="NAME_OR_ID", help="An entity's name or id.")],
    other: Annotated[str, typer.Argument(help="The entity that it may be.")],
    answer: Annotated[
        Answer, typer.Argument(help="With `same`, the first is merged into the other.")
    ],
    project: ProjectPath = HERE,
    note: Note = None,
    as_json: AsJson = False,
) -> None:
    """Say whether two entities are one. The answer is remembered, and can be undone."""
    with opened(project) as open_project:
        first, second = (entity_to_decide(open_project, each) for each in (entity, other))
        receipt = open_project.candidates.answer(first, second, answer, note=note)
    output.show_receipt(receipt, as_json)


def _show(candidate: "Candidate") -> None:
    output.say(f"{_described(candidate.entity)}  and  {_described(candidate.other)}")
    for side, reasons in (("for", candidate.evidence_for), ("against", candidate.evidence_against)):
        for reason in reasons:
            output.say(f"  {side:8} {reason.text}")
    if said := candidate.answer:
        why = f": {said.note}" if said.note else ""
        output.say(f"  answered {said.answer.replace('_', ' ')}, on {said.at:%Y-%m-%d}{why}")
    output.say()


def _described(entity: EntityState) -> str:
    return f"{entity.name} ({entity.id}, {output.counted(entity.mentions, 'mention')})"
