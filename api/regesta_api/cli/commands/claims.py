"""`claims`, and `claim show`, `add` and `correct`."""

from pathlib import Path
from typing import Annotated

import typer

from regesta.model.calendars import Calendar
from regesta.model.claims import Modality
from regesta.model.labels import Corroboration, Curation
from regesta.model.states import Status
from regesta_api.cli import output
from regesta_api.cli.claim_options import draft_from
from regesta_api.cli.claim_output import labels, show_claim, show_claim_receipt
from regesta_api.cli.options import DECIDE, HERE, READ, AsJson, Limit, Offset, ProjectPath
from regesta_api.cli.session import opened

app = typer.Typer()
claim_app = typer.Typer(no_args_is_help=True, help="Show, add and correct one claim.")
app.add_typer(claim_app, name="claim", rich_help_panel=DECIDE)

_WHO = "A name, words, TYPE:Name, or an entity's id."
ClaimId = Annotated[str, typer.Argument(metavar="CLAIM", help="A claim's id.")]
File = Annotated[
    Path | None, typer.Option(help="The claim as JSON, as the API takes it; - is stdin.")
]
Source = Annotated[str | None, typer.Option(help="The source's id, file or reference.")]
Words = Annotated[str | None, typer.Option("--quote", help="The words of the source.")]
Start = Annotated[int | None, typer.Option(help="Where the quote starts, if it is repeated.")]
Premises = Annotated[list[str] | None, typer.Option(help="ID,ID: the claims taken together.")]
Judged = Annotated[list[str] | None, typer.Option(help="ID,ID: the claims you conclude it from.")]
Witness = Annotated[str | None, typer.Option(help="The name of the person who told you.")]
Query = Annotated[str | None, typer.Option(help="A SPARQL query or its file, run and saved now.")]
OwnWords = Annotated[str | None, typer.Option(help="Your own sentence.")]
InLanguage = Annotated[str | None, typer.Option(help="By default, that of what it rests on.")]
Verb = Annotated[str | None, typer.Option(help="The verb as written.")]
KindName = Annotated[str | None, typer.Option(help="Such as sale or birth; else from the verb.")]
Who = Annotated[str | None, typer.Option(help=_WHO)]
Roles = Annotated[list[str] | None, typer.Option("--role", help=f"ROLE=WHO. {_WHO}")]
Date = Annotated[str | None, typer.Option(help="In EDTF, or in words.")]
InCalendar = Annotated[
    Calendar | None, typer.Option(help="The date's calendar; by default, its source's.")
]
Negated = Annotated[bool | None, typer.Option("--negated/--affirmed", help="Whether it is denied.")]
Stance = Annotated[Modality | None, typer.Option(help="How the source puts it forward.")]
Fields = Annotated[
    list[str] | None,
    typer.Option("--set", help="FIELD=VALUE, for any other field. No value clears it."),
]


@app.command(rich_help_panel=READ)
def claims(
    project: ProjectPath = HERE,
    entity: Annotated[str | None, typer.Option(help="Only about this name or id.")] = None,
    source: Source = None,
    kind: Annotated[str | None, typer.Option(help="Only of this kind.")] = None,
    status: Annotated[Status, typer.Option(help="Only of this status.")] = Status.CURRENT,
    every: Annotated[bool, typer.Option("--all", help="Of every status.")] = False,
    curation: Annotated[Curation | None, typer.Option(help="Only so curated.")] = None,
    corroboration: Annotated[Corroboration | None, typer.Option(help="Only so labelled.")] = None,
    offset: Offset = 0,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List claims, oldest first."""
    with opened(project) as open_project:
        found = open_project.claims.list(
            entity=entity and open_project.entities.find(entity).id,
            source=source and open_project.sources.find(source).id,
            kind=kind,
            status=None if every or curation is Curation.REJECTED else status,
            curation=curation,
            corroboration=corroboration,
            offset=offset,
            limit=limit,
        )
    rows = ((c.id, c.kind, c.date and c.date.edtf, labels(c), c.gist) for c in found.items)
    output.show_listing(found, as_json, ("id", "kind", "date", "labels", "claim"), rows)


@claim_app.command()
def show(claim: ClaimId, project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """Show a claim's fields, labels and provenance."""
    with opened(project) as open_project:
        view = open_project.claims.get(claim)
    if as_json:
        output.show_json(view)
    else:
        show_claim(view)


@claim_app.command()
def add(
    context: typer.Context,
    project: ProjectPath = HERE,
    file: File = None,
    source: Source = None,
    quote: Words = None,
    start: Start = None,
    synthesis: Premises = None,
    judgement: Judged = None,
    testimony: Witness = None,
    calculation: Query = None,
    text: OwnWords = None,
    language: InLanguage = None,
    verb: Verb = None,
    kind: KindName = None,
    subject: Who = None,
    object: Who = None,
    recipient: Who = None,
    place: Who = None,
    role: Roles = None,
    date: Date = None,
    calendar: InCalendar = None,
    negated: Negated = None,
    modality: Stance = None,
    fields: Fields = None,
    as_json: AsJson = False,
) -> None:
    """Record a claim under your name. Its quote must be in its source."""
    with opened(project) as open_project:
        receipt = open_project.claims.create(draft_from(open_project, context.params, None))
    show_claim_receipt(receipt, as_json)


@claim_app.command()
def correct(
    context: typer.Context,
    claim: ClaimId,
    project: ProjectPath = HERE,
    file: File = None,
    source: Source = None,
    quote: Words = None,
    start: Start = None,
    synthesis: Premises = None,
    judgement: Judged = None,
    testimony: Witness = None,
    calculation: Query = None,
    text: OwnWords = None,
    language: InLanguage = None,
    verb: Verb = None,
    kind: KindName = None,
    subject: Who = None,
    object: Who = None,
    recipient: Who = None,
    place: Who = None,
    role: Roles = None,
    date: Date = None,
    calendar: InCalendar = None,
    negated: Negated = None,
    modality: Stance = None,
    fields: Fields = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say whose entries would change, and store nothing.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Supersede a claim with one that differs in what you give. `--role ROLE=` removes a role."""
    with opened(project) as open_project:
        changes = draft_from(open_project, context.params, open_project.claims.get(claim))
        if not dry_run:
            return show_claim_receipt(open_project.claims.correct(claim, changes), as_json)
        preview = open_project.claims.preview(claim, changes)
    output.show_receipt(preview, as_json)
    for entity in () if as_json else preview.entities:
        output.say(f"  changes the entry of {entity.name} ({entity.id})")
    return None
