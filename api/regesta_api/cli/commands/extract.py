"""`extract`."""

from typing import TYPE_CHECKING, Annotated

import typer

from regesta_api.cli import model_options, output
from regesta_api.cli.model_extraction import extract_with_model
from regesta_api.cli.options import HERE, TAKE_IN, AsJson, ProjectPath
from regesta_api.cli.output import counted
from regesta_api.cli.session import opened

if TYPE_CHECKING:
    from regesta.project.extraction import ExtractionReport

app = typer.Typer()


@app.command(rich_help_panel=TAKE_IN)
def extract(
    project: ProjectPath = HERE,
    source: Annotated[
        list[str] | None, typer.Option(help="Read only this source. May be repeated.")
    ] = None,
    again: Annotated[
        bool, typer.Option("--again", help="Read sources that have been read before, too.")
    ] = False,
    model: Annotated[
        str | None, typer.Option(help=f"Have a model read. {model_options.MODEL_HELP}")
    ] = None,
    url: model_options.Url = None,
    key_env: model_options.KeyEnv = None,
    as_json: AsJson = False,
) -> None:
    """Propose claims from the sources not yet read, and check their support."""
    if model or url or key_env:
        return extract_with_model(project, source or (), again, model, url, key_env, as_json)
    with opened(project) as open_project, output.progress_bars() as progress:
        sources = [open_project.sources.find(each).id for each in source or ()]
        report = open_project.extraction.run(sources, again=again, progress=progress)
    if as_json:
        return output.show_json(report)
    return show_extraction(report)


def show_extraction(report: "ExtractionReport") -> None:
    if report.sources:
        output.say(
            f"Proposed {counted(report.claims, 'claim')} from {counted(report.sources, 'source')}."
        )
    else:
        output.say("No source is waiting to be read.")
    for label, counts in (("Left for review", report.for_review), ("Skipped", report.skipped)):
        if counts:
            reasons = ", ".join(f"{n:,} {why.replace('_', ' ')}" for why, n in counts.items())
            output.say(f"{label}: {reasons}.")
    for language, count in report.unreadable.items():
        output.say(
            f"Not read: {counted(count, 'source')} in {language!r}, which has no extraction rules. "
            "They are stored and searchable, and claims can be added by hand."
        )
