"""`waves` and `wave`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from regesta.errors import NotFoundError
from regesta_api.cli import output
from regesta_api.cli.options import HERE, TAKE_IN, AsJson, Limit, Offset, ProjectPath
from regesta_api.cli.session import opened
from regesta_api.cli.verdict_output import details

if TYPE_CHECKING:
    from regesta.model.waves import WaveReport
    from regesta.project.waves import WaveReceipt

app = typer.Typer()
wave_app = typer.Typer(help="Load a wave of research, and act on it.", no_args_is_help=True)
app.add_typer(wave_app, name="wave", rich_help_panel=TAKE_IN)

WaveName = Annotated[str, typer.Argument(help="The wave's id or name.")]


@app.command(rich_help_panel=TAKE_IN)
def waves(
    project: ProjectPath = HERE, offset: Offset = 0, limit: Limit = None, as_json: AsJson = False
) -> None:
    """List the waves of research, oldest first."""
    with opened(project) as open_project:
        found = open_project.waves.list(offset=offset, limit=limit)
    rows = ((w.id, w.date, w.name + " (latest)" * w.latest, w.author) for w in found.items)
    output.show_listing(found, as_json, ("id", "date", "name", "author"), rows)


@wave_app.command()
def load(
    file: Annotated[Path, typer.Argument(help="The wave, in JSON.")],
    project: ProjectPath = HERE,
    as_json: AsJson = False,
) -> None:
    """Load a wave whole or not at all, and report what its verifier changed."""
    from regesta.intake.decoding import decode
    from regesta.intake.walking import check_size

    if not file.is_file():
        raise NotFoundError(f"There is no file {file}.")
    with opened(project) as open_project:
        check_size(file, open_project.settings.limits)
        done = open_project.waves.load(decode(file.read_bytes(), file.name))
    _show_receipt(done, as_json)
    if not as_json:
        _show(done.wave)


@wave_app.command()
def show(wave: WaveName = "latest", project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """Show how a wave's claims stand, and what its verifier changed."""
    with opened(project) as open_project:
        report = open_project.waves.get(wave)
    if as_json:
        output.show_json(report)
    else:
        _show(report)


@wave_app.command()
def take(wave: WaveName, project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """Take all the corrections of a wave that are waiting."""
    with opened(project) as open_project:
        _show_receipt(open_project.waves.take(wave), as_json)


@wave_app.command()
def anchor(wave: WaveName = "latest", project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """Tie a wave's claims to their quotes in snapshots. Each then waits for a new check."""
    with opened(project) as open_project:
        _show_receipt(open_project.waves.anchor(wave), as_json)


@wave_app.command()
def scales(project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """List the words in which a verifier may answer."""
    with opened(project) as open_project:
        found = open_project.waves.scales()
    if as_json:
        output.show_json(found)
    else:
        rows = ((name, *grade) for name, grades in found.items() for grade in grades.items())
        output.show_table(("scale", "word", "outcome"), rows)


def _show_receipt(done: "WaveReceipt", as_json: bool) -> None:
    output.show_receipt(done, as_json)
    for note in () if as_json else done.notes:
        output.say(f"  {note}")


def _show(wave: "WaveReport") -> None:
    items = wave.items
    waiting, unanchored = sum(i.waiting for i in items), sum(i.unanchored for i in items)
    verdicts = [each.verdict for each in items if each.verdict]
    own = sum(each.ignored in ("self_check", "proxy") for each in verdicts)
    grades = {**wave.grades, "unchecked": len(items) - len(verdicts)}
    output.show_fields(
        [
            ("Wave", f"{wave.name} ({wave.id}), {wave.date}" + ", the latest" * wave.latest),
            ("Author", wave.author),
            ("Note", wave.note),
            ("Claims", f"{len(items):,}, in {output.counted(wave.entries, 'entry', 'entries')}"),
            ("Verdicts", ", ".join(f"{n:,} {grade}" for grade, n in grades.items() if n)),
            ("Not counted", f"{own:,}, since the verifier is the author" if own else None),
            ("Verified", f"{sum(each.verified for each in items):,}"),
            ("Unanchored", f"{unanchored:,}: no snapshot is quoted" if unanchored else None),
        ]
    )
    if wave.changed:
        output.say("\nWhat the verifier changed:")
    for each in wave.changed:
        assert each.verdict is not None
        output.say(f"  {each.lane} / {each.entry}: {' '.join(each.text.split())}")
        output.say(f"    {each.verdict.id}: {details(each.verdict)}")
    if waiting:
        output.say(
            f"\nWaiting for a person: {output.counted(waiting, 'correction')}. "
            f"`regesta wave take {wave.id}` takes all, and `regesta verdict take ID` one."
        )
