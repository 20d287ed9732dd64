"""`curate`, and what people say of the evidence."""

from typing import Annotated

import typer

from regesta.model.labels import Curation, DisputeKind, Standing
from regesta_api.cli import output
from regesta_api.cli.claim_output import show_claim_receipt
from regesta_api.cli.commands.claims import ClaimId, Start, claim_app
from regesta_api.cli.options import DECIDE, HERE, READ, AsJson, Limit, Note, Offset, ProjectPath
from regesta_api.cli.session import opened

app = typer.Typer()

Other = Annotated[str, typer.Argument(help="The other claim's id.")]


@app.command(rich_help_panel=DECIDE)
def curate(
    targets: Annotated[list[str], typer.Argument(metavar="ID...", help="Claims or entities.")],
    project: ProjectPath = HERE,
    state: Annotated[
        Curation | None, typer.Option(help="By default curated, or for an entity verified.")
    ] = None,
    note: Note = None,
    as_json: AsJson = False,
) -> None:
    """Mark claims or entities as reviewed, shortlisted or rejected."""
    with opened(project) as open_project:
        output.show_receipt(open_project.curation.set(targets, state, note=note), as_json)


@app.command(rich_help_panel=DECIDE)
def reject(
    targets: Annotated[list[str], typer.Argument(metavar="ID...", help="Claims or entities.")],
    project: ProjectPath = HERE,
    note: Note = None,
    as_json: AsJson = False,
) -> None:
    """Reject claims, so that they are never stated, or entities, so that they are never listed."""
    curate(targets, project, Curation.REJECTED, note, as_json)


@claim_app.command()
def cite(
    claim: ClaimId,
    source: Annotated[str, typer.Option(help="The source's id, file or reference.")],
    quote: Annotated[str, typer.Option(help="The words of that source.")],
    project: ProjectPath = HERE,
    start: Start = None,
    as_json: AsJson = False,
) -> None:
    """Add a source to a claim. Both are cited from then on."""
    from regesta import Quote

    with opened(project) as open_project:
        words = Quote(source=open_project.sources.find(source).id, quote=quote, start=start)
        show_claim_receipt(open_project.evidence.add_source(claim, words), as_json)


@claim_app.command()
def standing(
    claim: ClaimId,
    standing: Annotated[Standing, typer.Argument(help="What the source is to the matter.")],
    project: ProjectPath = HERE,
    as_json: AsJson = False,
) -> None:
    """Say how the source stands to what it claims."""
    with opened(project) as open_project:
        output.show_receipt(open_project.evidence.set_standing(claim, standing), as_json)


@claim_app.command()
def agree(
    claim: ClaimId,
    other: Other,
    project: ProjectPath = HERE,
    note: Note = None,
    as_json: AsJson = False,
) -> None:
    """Say that two claims tell of the same thing."""
    with opened(project) as open_project:
        output.show_receipt(open_project.evidence.agree(claim, other, note=note), as_json)


@claim_app.command()
def dispute(
    claim: ClaimId,
    other: Other,
    kind: Annotated[DisputeKind, typer.Option(help="What sort of disagreement it is.")],
    note: Annotated[str, typer.Option(help="What is in dispute.")],
    project: ProjectPath = HERE,
    as_json: AsJson = False,
) -> None:
    """Record that two claims disagree. Both remain."""
    with opened(project) as open_project:
        output.show_receipt(open_project.evidence.dispute(claim, other, kind, note), as_json)


@app.command(rich_help_panel=READ)
def disagreements(
    project: ProjectPath = HERE,
    entity: Annotated[str | None, typer.Option(help="Only about this name or id.")] = None,
    offset: Offset = 0,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List the claims that disagree, side by side."""
    with opened(project) as open_project:
        about = entity and open_project.entities.find(entity).id
        found = open_project.evidence.disagreements(entity=about, offset=offset, limit=limit)
    rows = (
        (
            ", ".join(filter(None, (why.ground, why.kind, why.note))) if first else "",
            claim.id,
            claim.date and claim.date.edtf,
            claim.source and claim.source.cited_as,
            claim.gist,
        )
        for pair in found.items
        for why in [pair.disagreement]
        for first, claim in ((True, pair.claim), (False, pair.other))
    )
    output.show_listing(found, as_json, ("on", "id", "date", "source", "claim"), rows)
