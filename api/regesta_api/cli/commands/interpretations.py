"""`interpretations`, `interpretation` and `promote`."""

from typing import Annotated

import typer

from regesta.model.interpretation import Act, InterpretationDraft
from regesta_api.cli import output
from regesta_api.cli.argument_options import (
    FrameworkName,
    QuotedWords,
    QuoteStart,
    RecordId,
    SourceName,
    framework_id,
    quote_of,
    show_record,
    signature,
    source_id,
    stated,
)
from regesta_api.cli.claim_options import pairs
from regesta_api.cli.claim_output import show_claim_receipt
from regesta_api.cli.commands.claims import Fields
from regesta_api.cli.options import ARGUE, HERE, AsJson, Limit, Offset, ProjectPath
from regesta_api.cli.session import opened

app = typer.Typer()
interpretation_app = typer.Typer(
    no_args_is_help=True, help="Record what you think of a claim or a passage."
)
app.add_typer(interpretation_app, name="interpretation", rich_help_panel=ARGUE)

About = Annotated[str | None, typer.Option(help="The id of the claim that it is about.")]
Doing = Annotated[Act | None, typer.Option(help="What the interpreter is doing.")]
Relation = Annotated[str | None, typer.Option(help="How it bears on it, such as casts-doubt-on.")]


@app.command(rich_help_panel=ARGUE)
def interpretations(
    project: ProjectPath = HERE,
    source: SourceName = None,
    claim: About = None,
    framework: FrameworkName = None,
    act: Doing = None,
    relation: Relation = None,
    offset: Offset = 0,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List interpretations, oldest first: the project's, or one document's."""
    with opened(project) as open_project:
        found = open_project.interpretations.list(
            source=source_id(open_project, source),
            claim=claim,
            framework=framework_id(open_project, framework),
            act=act,
            relation=relation,
            offset=offset,
            limit=limit,
        )
    rows = ((h.id, h.framework_name, h.act, signature(h), h.text) for h in found.items)
    output.show_listing(found, as_json, ("id", "framework", "act", "author", "text"), rows)


@interpretation_app.command()
def show(interpretation: RecordId, project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """Show an interpretation, and what it is about."""
    with opened(project) as open_project:
        found = open_project.interpretations.get(interpretation)
        claim = found.claim and open_project.claims.get(found.claim)
        source = found.source and open_project.sources.get(found.source)
    passage = found.moved_to or found.passage
    offsets = passage and f"{passage.start}–{passage.end}"
    fields = [
        ("Interpretation", f"{found.id}: {found.text}"),
        ("Framework", f"{found.framework_name} ({found.framework})"),
        ("Act", found.act),
        ("Relation", found.relation),
        ("Claim", claim and f"{claim.id} ({claim.status}): {claim.gist}"),
        ("Source", source and f"{source.cited_as} ({source.id})"),
        ("Quote", passage and passage.quote),
        ("Offsets", "the words are no longer in the text" if found.unanchored else offsets),
        ("Promoted to", found.promoted_to),
    ]
    show_record(found, as_json, fields)


@interpretation_app.command()
def add(
    text: Annotated[str, typer.Argument(help="What you think.")],
    framework: Annotated[str, typer.Option(help="An active framework's name or id.")],
    act: Annotated[Act, typer.Option(help="What you are doing.")],
    project: ProjectPath = HERE,
    claim: About = None,
    source: SourceName = None,
    quote: QuotedWords = None,
    start: QuoteStart = None,
    relation: Relation = None,
    as_json: AsJson = False,
) -> None:
    """Interpret a claim, or words of a source."""
    with opened(project) as open_project:
        fields = stated(text=text, act=act, claim=claim, relation=relation) | stated(
            framework=framework_id(open_project, framework),
            passage=quote_of(open_project, source, quote, start),
        )
        receipt = open_project.interpretations.create(InterpretationDraft(**fields))
    output.show_receipt(receipt, as_json)


@interpretation_app.command()
def change(
    interpretation: RecordId,
    project: ProjectPath = HERE,
    text: Annotated[str | None, typer.Option(help="What you think.")] = None,
    framework: FrameworkName = None,
    act: Doing = None,
    claim: About = None,
    source: SourceName = None,
    quote: QuotedWords = None,
    start: QuoteStart = None,
    relation: Relation = None,
    as_json: AsJson = False,
) -> None:
    """Change an interpretation of your own. An empty value clears a field."""
    with opened(project) as open_project:
        fields = stated(text=text, act=act, claim=claim, relation=relation) | stated(
            framework=framework_id(open_project, framework),
            passage=quote_of(open_project, source, quote, start),
        )
        receipt = open_project.interpretations.change(interpretation, InterpretationDraft(**fields))
    output.show_receipt(receipt, as_json)


@interpretation_app.command()
def delete(interpretation: RecordId, project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """Delete an interpretation. `regesta undo` restores it."""
    with opened(project) as open_project:
        output.show_receipt(open_project.interpretations.delete(interpretation), as_json)


@app.command(rich_help_panel=ARGUE)
def promote(
    interpretation: Annotated[
        str | None, typer.Argument(help="An interpretation of yours; else give --quote.")
    ] = None,
    project: ProjectPath = HERE,
    source: SourceName = None,
    quote: QuotedWords = None,
    start: QuoteStart = None,
    about: Annotated[
        list[str] | None, typer.Option(help="An entity whose entry is to have it. May be repeated.")
    ] = None,
    fields: Fields = None,
    as_json: AsJson = False,
) -> None:
    """Make a claim of a highlight (the source says so) or an interpretation (you conclude so)."""
    from regesta import ClaimDraft

    if (interpretation is None) == (quote is None):
        raise typer.BadParameter("give an interpretation, or else --source and --quote")
    with opened(project) as open_project:
        whom = [
            {"role": "subject", "entity": open_project.entities.find(n).id} for n in about or ()
        ]
        more = ClaimDraft(**stated(**dict(pairs(fields or (), "--set"))) | {"participants": whom})
        if passage := quote_of(open_project, source, quote, start):
            receipt = open_project.interpretations.promote_highlight(passage, more)
        else:
            receipt = open_project.interpretations.promote(interpretation or "", more)
    show_claim_receipt(receipt, as_json)
