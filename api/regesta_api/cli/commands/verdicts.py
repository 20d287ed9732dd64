"""`verdicts`, and `verdict` with what can be done to one."""

from typing import Annotated

import typer

from regesta.model import ids
from regesta.model.base import Trust
from regesta.model.verdicts import Layer, Outcome, ProposedValue, VerdictDraft
from regesta_api.cli import output
from regesta_api.cli.claim_options import pairs
from regesta_api.cli.options import CHECK, HERE, AsJson, Limit, Offset, ProjectPath
from regesta_api.cli.session import entity_to_decide, opened
from regesta_api.cli.verdict_output import checker, details

app = typer.Typer()
verdict_app = typer.Typer(
    no_args_is_help=True, help="Confirm, correct or reject something, and act on a verdict."
)
app.add_typer(verdict_app, name="verdict", rich_help_panel=CHECK)

Target = Annotated[
    str, typer.Argument(help="The id of a claim, a reading or an entity, or an entity's name.")
]
VerdictId = Annotated[str, typer.Argument(metavar="VERDICT", help="A verdict's id.")]
Reasons = Annotated[str | None, typer.Option("--reasons", "--reason", help="Why.")]


@app.command(rich_help_panel=CHECK)
def verdicts(
    target: Annotated[str | None, typer.Argument(help="Only on this id or name.")] = None,
    project: ProjectPath = HERE,
    layer: Annotated[Layer | None, typer.Option(help="Only on this layer.")] = None,
    outcome: Annotated[Outcome | None, typer.Option(help="Only with this outcome.")] = None,
    trust: Annotated[Trust | None, typer.Option(help="Only people's, or models'.")] = None,
    job: Annotated[str | None, typer.Option(help="Only of this run.")] = None,
    waiting: Annotated[
        bool, typer.Option("--waiting", help="Only corrections that can still be taken.")
    ] = False,
    offset: Offset = 0,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List verdicts, oldest first."""
    with opened(project) as open_project:
        found = open_project.verdicts.list(
            target=target and entity_to_decide(open_project, target),
            layer=layer,
            outcome=outcome,
            trust=trust,
            run=job,
            waiting=waiting,
            offset=offset,
            limit=limit,
        )
    rows = ((v.id, v.target, v.outcome, checker(v), details(v)) for v in found.items)
    output.show_listing(found, as_json, ("id", "on", "outcome", "checker", "reasons"), rows)


@verdict_app.command()
def confirm(
    target: Target, project: ProjectPath = HERE, reasons: Reasons = None, as_json: AsJson = False
) -> None:
    """Say that the source bears it out. You cannot confirm a claim of your own."""
    _give(project, VerdictDraft(target=target, outcome=Outcome.CONFIRM, reasons=reasons), as_json)


@verdict_app.command()
def reject(
    target: Target, project: ProjectPath = HERE, reasons: Reasons = None, as_json: AsJson = False
) -> None:
    """Say that the source does not bear it out. To take it out of entries, `curate` it."""
    _give(project, VerdictDraft(target=target, outcome=Outcome.REJECT, reasons=reasons), as_json)


@verdict_app.command()
def correct(
    target: Target,
    values: Annotated[
        list[str], typer.Option("--set", help="FIELD=VALUE or ROLE=NAME. No value clears it.")
    ],
    project: ProjectPath = HERE,
    reasons: Reasons = None,
    as_json: AsJson = False,
) -> None:
    """Propose a correction. It is held on the verdict until a person takes it."""
    correction = tuple(ProposedValue(field=f, value=value) for f, value in pairs(values, "--set"))
    draft = VerdictDraft(
        target=target, outcome=Outcome.CORRECT, reasons=reasons, correction=correction
    )
    _give(project, draft, as_json)


@verdict_app.command()
def show(verdict: VerdictId, project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """Show one verdict."""
    with opened(project) as open_project:
        view = open_project.verdicts.get(verdict)
    if as_json:
        return output.show_json(view)
    return output.show_fields(
        [
            ("Verdict", f"{view.id}: {view.outcome}"),
            ("On", f"the {view.layer} {view.target}"),
            ("Checker", f"{checker(view)}, {view.given_on}"),
            ("Says", details(view)),
            ("New reading", view.reading),
            ("Job", view.run),
            ("Episode", view.episode),
        ]
    )


@verdict_app.command()
def take(
    verdicts: Annotated[list[str], typer.Argument(help="Verdicts that hold corrections.")],
    project: ProjectPath = HERE,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say whose entries would change, and store nothing.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Take corrections. A claim that is corrected in this way is verified as corrected."""
    with opened(project) as open_project:
        if not dry_run:
            return output.show_receipt(open_project.verdicts.take(verdicts), as_json)
        previews = [open_project.verdicts.preview(verdict) for verdict in verdicts]
    if as_json:
        return output.show_json(previews)
    for preview in previews:
        output.say(preview.summary)
        for entity in preview.entities:
            output.say(f"  changes the entry of {entity.name} ({entity.id})")
    return None


@verdict_app.command()
def note(
    verdict: VerdictId,
    text: Annotated[str, typer.Argument(help="Such as a defect that was found later.")],
    project: ProjectPath = HERE,
    as_json: AsJson = False,
) -> None:
    """Add a note to a verdict. Its outcome stands."""
    with opened(project) as open_project:
        output.show_receipt(open_project.verdicts.note(verdict, text), as_json)


@verdict_app.command()
def set_aside(
    verdict: VerdictId,
    reasons: Annotated[str, typer.Option("--reasons", "--reason", help="Why.")],
    project: ProjectPath = HERE,
    as_json: AsJson = False,
) -> None:
    """Decide that a model's verdict is not to count. It stays visible."""
    with opened(project) as open_project:
        output.show_receipt(open_project.verdicts.set_aside(verdict, reasons), as_json)


def _give(project: ProjectPath, draft: VerdictDraft, as_json: bool) -> None:
    with opened(project) as open_project:
        if not ids.is_id(draft.target) or draft.target.isalpha():
            draft = draft.model_copy(update={"target": open_project.entities.find(draft.target).id})
        output.show_receipt(open_project.verdicts.give(draft), as_json)
