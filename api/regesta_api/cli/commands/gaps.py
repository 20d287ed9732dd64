"""`gaps` and `gap`."""

from typing import TYPE_CHECKING, Annotated

import typer

from regesta.model.gaps import Finder, GapDraft, GapStatus
from regesta_api.cli import output
from regesta_api.cli.argument_options import RecordId, amended, require_present, show_record, stated
from regesta_api.cli.claim_output import grounding_of
from regesta_api.cli.commands.claims import ClaimId
from regesta_api.cli.options import ARGUE, HERE, AsJson, Limit, Offset, ProjectPath
from regesta_api.cli.session import opened

if TYPE_CHECKING:
    from regesta.model.gaps import GapView

app = typer.Typer()
gap_app = typer.Typer(no_args_is_help=True, help="Record a search that found nothing, and its end.")
app.add_typer(gap_app, name="gap", rich_help_panel=ARGUE)

Searched = Annotated[list[str] | None, typer.Option(help="A place searched. May be repeated.")]
Ask = Annotated[list[str] | None, typer.Option(help="A person to ask. May be repeated.")]
About = Annotated[str | None, typer.Option(help="The name or id of whom or what it is about.")]
Remark = Annotated[str | None, typer.Option(help="Anything else worth knowing.")]


@app.command(rich_help_panel=ARGUE)
def gaps(
    project: ProjectPath = HERE,
    status: Annotated[GapStatus | None, typer.Option(help="Only open, or only closed.")] = None,
    closed_by: Annotated[Finder | None, typer.Option(help="Only those so closed.")] = None,
    entity: About = None,
    offset: Offset = 0,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List gaps, oldest first."""
    with opened(project) as open_project:
        about = entity and open_project.entities.find(entity).id
        found = open_project.gaps.list(
            status=status, closed_by=closed_by, entity=about, offset=offset, limit=limit
        )
    rows = ((gap.id, ending(gap), gap.question) for gap in found.items)
    output.show_listing(found, as_json, ("id", "status", "question"), rows)


@gap_app.command()
def count(project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """Count gaps by how they ended."""
    with opened(project) as open_project:
        counts = open_project.gaps.counts()
    if as_json:
        output.show_json(counts)
    else:
        output.show_fields((name.replace("_", " ").capitalize(), f"{n:,}") for name, n in counts)


@gap_app.command()
def show(gap: RecordId, project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """Show a gap, and the claim that closed it."""
    with opened(project) as open_project:
        found = open_project.gaps.get(gap)
        about = found.entity and open_project.entities.get(found.entity)
    fields = [
        ("Gap", f"{found.id}: {found.question}"),
        ("Status", ending(found)),
        ("About", about and f"{about.name} ({about.id})"),
        *(("Searched", place) for place in found.searched),
        *(("Ask", person) for person in found.ask),
        ("Note", found.note),
        ("Answer", found.answer and f"{found.answer.id}: {found.answer.gist}"),
        ("Rests on", found.answer and grounding_of(found.answer)),
    ]
    show_record(found, as_json, fields)


@gap_app.command()
def add(
    question: Annotated[str, typer.Argument(help="What you looked for.")],
    project: ProjectPath = HERE,
    searched: Searched = None,
    ask: Ask = None,
    entity: About = None,
    note: Remark = None,
    as_json: AsJson = False,
) -> None:
    """Record a question that a search left unanswered."""
    with opened(project) as open_project:
        about = entity and open_project.entities.find(entity).id
        fields = stated(question=question, searched=searched, ask=ask, entity=about, note=note)
        output.show_receipt(open_project.gaps.create(GapDraft(**fields)), as_json)


@gap_app.command()
def change(
    gap: RecordId,
    project: ProjectPath = HERE,
    question: Annotated[str | None, typer.Option(help="What you looked for.")] = None,
    searched: Searched = None,
    ask: Ask = None,
    remove: Annotated[list[str] | None, typer.Option(help="A place or a person to drop.")] = None,
    entity: About = None,
    note: Remark = None,
    as_json: AsJson = False,
) -> None:
    """Add places and people to a gap, or change it. An empty value clears a field."""
    with opened(project) as open_project:
        old = open_project.gaps.get(gap)
        require_present((*old.searched, *old.ask), remove)
        fields = stated(
            question=question,
            searched=amended(old.searched, searched, remove),
            ask=amended(old.ask, ask, remove),
            entity=entity and open_project.entities.find(entity).id,
            note=note,
        )
        output.show_receipt(open_project.gaps.change(gap, GapDraft(**fields)), as_json)


@gap_app.command()
def close(
    gap: RecordId,
    claim: ClaimId,
    project: ProjectPath = HERE,
    by: Annotated[
        Finder | None, typer.Option(help="By default person for a testimony, and else search.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Close a gap with the claim that answers it."""
    with opened(project) as open_project:
        output.show_receipt(open_project.gaps.close(gap, claim, by=by), as_json)


@gap_app.command()
def reopen(gap: RecordId, project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """Open a closed gap again."""
    with opened(project) as open_project:
        output.show_receipt(open_project.gaps.reopen(gap), as_json)


@gap_app.command()
def delete(gap: RecordId, project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """Delete a gap. `regesta undo` restores it."""
    with opened(project) as open_project:
        output.show_receipt(open_project.gaps.delete(gap), as_json)


def ending(gap: "GapView") -> str:
    if gap.answer is None:
        return gap.status
    lapsed = f", answer {gap.answer.status}" * (gap.answer.status != "current")
    return f"closed by a {gap.closed_by}{lapsed}"
