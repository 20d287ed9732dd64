"""`chain`, `chains` and `recalculate`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from regesta.model.chains import Flag
from regesta.model.results import abridged
from regesta_api.cli import output
from regesta_api.cli.claim_output import FLAGS, grounding_of, labels
from regesta_api.cli.commands.claims import ClaimId
from regesta_api.cli.options import ARGUE, HERE, AsJson, Limit, Offset, ProjectPath
from regesta_api.cli.session import opened

if TYPE_CHECKING:
    from regesta.model.chains import Chain, Flagging

app = typer.Typer()

_INDENTED_UP_TO = 8


@app.command(rich_help_panel=ARGUE)
def chain(claim: ClaimId, project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """Follow a claim, step by step, down to the passages on which it rests."""
    with opened(project) as open_project:
        found = open_project.chains.get(claim)
    if as_json:
        output.show_json(found)
    else:
        show_chain(found)


@app.command(rich_help_panel=ARGUE)
def chains(
    project: ProjectPath = HERE,
    flag: Annotated[Flag | None, typer.Option(help="Only with this flag.")] = None,
    offset: Offset = 0,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List the claims whose chains reach no source, or rest on something that no longer holds."""
    with opened(project) as open_project:
        found = open_project.chains.flagged(flag=flag, offset=offset, limit=limit)
    rows = ((each.id, _brief(each.id, each.flags), each.claim.gist) for each in found.items)
    output.show_listing(found, as_json, ("id", "flags", "claim"), rows)


@app.command(rich_help_panel=ARGUE)
def recalculate(
    claims: Annotated[
        list[str] | None, typer.Argument(metavar="[CLAIM]...", help="By default, all calculations.")
    ] = None,
    project: ProjectPath = HERE,
    as_json: AsJson = False,
) -> None:
    """Run calculations again, and record those whose results have changed."""
    with opened(project) as open_project:
        done = open_project.chains.recalculate(claims or ())
    output.show_receipt(done, as_json)
    for each in () if as_json else done.calculations:
        if each.result is None:
            output.say(f"  {each.id}  {each.error}")
        elif each.changed:
            output.say(f"  {each.id}  gave {abridged(each.saved)}, now {abridged(each.result)}")


def show_chain(chain: "Chain") -> None:
    numbers = {step.claim.id: number for number, step in enumerate(chain.steps, 1)}
    for step in chain.steps:
        claim, indent = step.claim, "  " * min(step.depth, _INDENTED_UP_TO)
        steps = ", ".join(str(numbers[premise]) for premise in step.premises)
        heading = f"{indent}{numbers[claim.id]}. "
        output.say(heading + " ".join(claim.gist.split()))
        for line in (
            grounding_of(claim, premises=f"{'steps' if ',' in steps else 'step'} {steps}"),
            step.result_now is not None and f"Now gives {abridged(step.result_now)}",
            f"{claim.id}: {labels(claim)}",
        ):
            if line:
                output.say(" " * len(heading) + " ".join(line.split()))
    for each in chain.flags:
        output.say(f"Flag: step {numbers[each.claim]} ({each.claim}) {FLAGS[each.flag]}.")


def _brief(claim: str, flags: Iterable["Flagging"]) -> str:
    return ", ".join(f.flag if f.claim == claim else f"{f.flag} ({f.claim})" for f in flags)
