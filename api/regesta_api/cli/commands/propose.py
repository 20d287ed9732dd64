"""`propose` and `models`: the extractor and its language models, with no project."""

from pathlib import Path
from typing import Annotated

import typer

from regesta_api.cli import output
from regesta_api.cli.options import ADMINISTER, HERE, TAKE_IN, AsJson, ProjectPath

app = typer.Typer()
models_app = typer.Typer(no_args_is_help=True, help="Fetch and list the language models.")
app.add_typer(models_app, name="models", rich_help_panel=ADMINISTER)


@app.command(rich_help_panel=TAKE_IN)
def propose(
    file: Annotated[Path, typer.Argument(help="JSON Lines, each with an id, a lang and a text.")],
    project: ProjectPath = HERE,
    language: Annotated[str | None, typer.Option(help="For lines that give no lang.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="It prints JSON Lines anyway.")] = False,
) -> None:
    """Print the claims that the extractor finds in each line's text, and store nothing."""
    from regesta.project.proposing import Proposer

    for proposal in Proposer(project).propose(file, language):
        print(proposal.model_dump_json())


@models_app.command()
def fetch(
    languages: Annotated[list[str], typer.Argument(help="Language codes, such as es en.")],
    project: ProjectPath = HERE,
) -> None:
    """Fetch the models for these languages, unless they are here already."""
    from regesta.project.proposing import Proposer

    with output.progress_bars() as progress:
        models = Proposer(project).fetch(languages, progress)
    for model in models:
        output.say(f"{model.language}: {model.pipeline} is in {model.folder}")


@models_app.command("list")
def list_models(project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """List the languages that claims can be extracted from, and where each model is."""
    from regesta.project.proposing import Proposer

    models = Proposer(project).models()
    if as_json:
        output.show_json(models)
    else:
        rows = ((m.language, m.pipeline, m.folder or "not fetched") for m in models)
        output.show_table(("language", "model", "folder"), rows)
