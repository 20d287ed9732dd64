"""`entry`, `render`, `explain` and `lexicon`: the writer."""

from typing import Annotated

import typer

from regesta.errors import InvalidError, Problem
from regesta.model.entries import Entry, EntryOptions, Format, Genre, Only, Order, Style
from regesta_api.cli import output
from regesta_api.cli.options import ADMINISTER, HERE, READ, AsJson, Limit, ProjectPath
from regesta_api.cli.session import opened

app = typer.Typer()
lexicon_app = typer.Typer(no_args_is_help=True, help="Check the lexicons, and see what they lack.")
app.add_typer(lexicon_app, name="lexicon", rich_help_panel=ADMINISTER)

GenreOption = Annotated[
    Genre | None, typer.Option(help="By default a biography, or for a place a gazetteer entry.")
]
OrderOption = Annotated[Order, typer.Option(help="How to arrange the claims.")]
FormatOption = Annotated[Format, typer.Option(help="What to print.")]
StyleOption = Annotated[Style, typer.Option(help="With notes, with none, or one claim a line.")]
Since = Annotated[
    str | None, typer.Option("--from", metavar="DATE", help="Nothing before this, such as 1750.")
]
Until = Annotated[
    str | None, typer.Option("--to", metavar="DATE", help="Nothing after this, such as 1760-03.")
]
OnlyOption = Annotated[Only | None, typer.Option(help="Leave out all other claims.")]


@app.command(rich_help_panel=READ)
def entry(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="[NAME_OR_ID]",
            help="Whose entry. A regest or an index can be of a source, or of the whole project.",
        ),
    ] = None,
    project: ProjectPath = HERE,
    genre: GenreOption = None,
    order: OrderOption = Order.CHRONOLOGICAL,
    format: FormatOption = Format.TEXT,
    style: StyleOption = Style.FOOTNOTED,
    since: Since = None,
    until: Until = None,
    only: OnlyOption = None,
    as_json: AsJson = False,
) -> None:
    """Write a cited biography, regest, gazetteer entry or index."""
    if name is None and genre not in (Genre.REGEST, Genre.INDEX):
        raise typer.BadParameter("name a person or a place, or ask for --genre regest or index.")
    options = EntryOptions.given(genre, order, since, until, only)
    with opened(project) as open_project:
        written = open_project.entries.find(name, options)
    _show(written, Format.JSON if as_json else format, style)


@app.command(rich_help_panel=READ)
def render(
    claims: Annotated[list[str], typer.Argument(metavar="CLAIM...", help="The claims' ids.")],
    project: ProjectPath = HERE,
    order: OrderOption = Order.CHRONOLOGICAL,
    format: FormatOption = Format.TEXT,
    style: StyleOption = Style.FOOTNOTED,
    as_json: AsJson = False,
) -> None:
    """Write any claims as prose."""
    with opened(project) as open_project:
        written = open_project.entries.render(claims, style=style, order=order)
    _show(written, Format.JSON if as_json else format, style)
    for omitted in written.omitted:
        heir = f" by {omitted.superseded_by}" if omitted.superseded_by else ""
        output.remark(f"Not stated: {omitted.claim_id} ({omitted.status}{heir}).")


@app.command(rich_help_panel=READ)
def explain(
    name: Annotated[str, typer.Argument(metavar="NAME_OR_ID", help="An entity, or a claim's id.")],
    sentence: Annotated[
        int | None, typer.Argument(min=1, help="Which sentence. Without it, they are listed.")
    ] = None,
    project: ProjectPath = HERE,
    genre: GenreOption = None,
    order: OrderOption = Order.CHRONOLOGICAL,
    since: Since = None,
    until: Until = None,
    only: OnlyOption = None,
    as_json: AsJson = False,
) -> None:
    """Show what lies behind a sentence: its claims, labels, verdicts and history."""
    from regesta.model import ids
    from regesta.model.claims import Claim

    options = EntryOptions.given(genre, order, since, until, only)
    with opened(project) as open_project:
        if ids.is_id(name) and name.startswith(Claim.prefix) and not name.isalpha():
            explanation = open_project.entries.explain_claim(name)
        elif sentence is None:
            _show_sentences(open_project.entries.find(name, options), as_json)
            return
        else:
            explanation = open_project.entries.explain(name, sentence, options)
    if as_json:
        output.show_json(explanation)
    else:
        output.say(explanation.text.rstrip())


@lexicon_app.command()
def missing(project: ProjectPath = HERE, limit: Limit = None, as_json: AsJson = False) -> None:
    """Count the verbs in the project's claims that have no entry, or no inverse."""
    with opened(project) as open_project:
        found = open_project.entries.coverage()
    found = [one.model_copy(update={"missing": one.missing[:limit]}) for one in found]
    if as_json:
        output.show_json(found)
        return
    if not found:
        output.remark("No claim has a verb.")
    for one in found:
        share = f"{one.covered:,} of {one.claims:,} claims ({one.covered / one.claims:.1%})"
        output.say(f"{one.language}: the lexicon has the verbs of {share}.")
        if one.missing:
            rows = ((verb.claims, verb.verb, verb.lacks) for verb in one.missing)
            output.show_table(("claims", "verb", "lacks"), rows)


@lexicon_app.command()
def check(project: ProjectPath = HERE) -> None:
    """Load every lexicon, and run the examples that it carries."""
    with opened(project) as open_project:
        trials = open_project.entries.try_examples()
    if wrong := [one for one in trials if one.written != one.expected]:
        problems = (Problem(t.language, f"“{t.written}”, not “{t.expected}”") for t in wrong)
        raise InvalidError(f"{len(wrong)} of {len(trials)} examples read otherwise.", problems)
    output.say(f"All {len(trials)} examples read as they should.")


def _show(written: Entry, format: Format, style: Style) -> None:
    from regesta.render.formats import formatted

    if format is Format.JSON:
        output.show_json(written)
        return
    output.say(formatted(written, format, style).rstrip("\n"))
    if written.unreviewed and not written.captions.unreviewed:
        # A language with no lexicon has no words for this, and the entry borrows none.
        output.remark(f"No person has reviewed {written.unreviewed} of these claims.")


def _show_sentences(written: Entry, as_json: bool) -> None:
    if as_json:
        output.show_json(written.sentences)
    elif written.sentences:
        rows = enumerate((sentence.text for sentence in written.sentences), start=1)
        output.show_table(("no.", "sentence"), rows)
    else:
        output.remark("This entry has no sentences.")
