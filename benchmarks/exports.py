"""The memory and the time of each export, and of the selections.

python -m benchmarks.exports
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import generate, measure
from regesta import Project
from regesta.model.access import Access
from regesta.model.formats import ExportFormat
from regesta.model.states import ClaimState, Status

_CURATED_ONE_IN = 20


def main() -> None:
    claims = measure.sizes()[1]
    with TemporaryDirectory() as scratch:
        folder = generate.copy(claims, Path(scratch))
        with Project.open(folder) as project:
            project.privacy.set(project.entities.find(generate.PROMINENT).id, Access.RESTRICTED)
            ledger = project.workspace.store.read()
            ids = sorted(ledger.find_ids(ClaimState, "status", [Status.CURRENT]))
            project.curation.set(ids[::_CURATED_ONE_IN])
        runs: list[tuple[ExportFormat, list[str]]] = [(each, []) for each in ExportFormat]
        runs += [(ExportFormat.NQUADS, ["--public"]), (ExportFormat.NQUADS, ["--only", "curated"])]
        baseline = 0.0
        for format, options in runs:
            file = Path(scratch) / f"export{format.suffix}"
            command = [*measure.REGESTA, "export", "-p", folder, "-o", file, "--json", *options]
            seconds, gigabytes = measure.process(command)
            baseline = baseline or seconds
            size = file.stat().st_size / 1e6
            detail = f"{size:,.0f} MB in {seconds:.1f} s, {seconds / baseline:.1f}× N-Quads' time"
            what = f"Peak memory of {' '.join([format, *options])}, {claims:,} claims"
            measure.figure(what, gigabytes, 1, " GB", detail)
            file.unlink()


if __name__ == "__main__":
    main()
