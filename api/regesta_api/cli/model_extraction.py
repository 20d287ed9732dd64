"""`extract --model`."""

from collections.abc import Sequence
from pathlib import Path

import typer

from regesta_api.cli import output
from regesta_api.cli.model_options import access_for, hosting


def extract_with_model(
    path: Path,
    sources: Sequence[str],
    again: bool,
    model: str | None,
    url: str | None,
    key_env: str | None,
    as_json: bool,
) -> None:
    if not model:
        raise typer.BadParameter("say which model is to read", param_hint="--model")
    with hosting(path) as project, output.progress_bars() as progress:
        report = project.model_extraction.run(
            model,
            [project.sources.find(each).id for each in sources],
            again=again,
            access=access_for(project, [model], url=url, key_env=key_env),
            progress=progress,
        )
    if as_json:
        return output.show_json(report)
    if not report.calls:
        return output.say(f"No source is waiting to be read by {model}.")
    claims, calls = output.counted(report.claims, "claim"), output.counted(report.calls, "call")
    output.say(f"Proposed {claims} from {output.counted(report.sources, 'source')}, in {calls}.")
    for label, counts in (("Left for review", report.for_review), ("Dropped", report.skipped)):
        if counts:
            reasons = ", ".join(f"{n:,} {why.replace('_', ' ')}" for why, n in counts.items())
            output.say(f"{label}: {reasons}.")
    if report.unanswered:
        output.say(
            f"Unanswered: {output.counted(report.unanswered, 'call')}, which the next run makes "
            "again. `regesta episodes --unanswered` says why."
        )
    return None
