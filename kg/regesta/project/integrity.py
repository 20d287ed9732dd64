"""The integrity floor: all that can be found wrong with a project by rule."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from regesta.errors import InvalidError, UnavailableError
from regesta.model.accounts import AccountRole
from regesta.model.integrity import Code, Fault, Finding, IntegrityReport, Severity
from regesta.progress import Progress, silent
from regesta.project.folder import Folder
from regesta.project.subject import Subject
from regesta.store.backend import MissingStoreError, UnreadableStoreError

LISTED = 100


class Integrity(Subject):
    def verify(
        self,
        *,
        strict: bool = False,
        sites: Sequence[Path] = (),
        releases: Sequence[Path] = (),
        limit: int | None = LISTED,
        progress: Progress = silent,
    ) -> IntegrityReport:
        """Check the project, and any generated sites and releases. It mends nothing.

        Every finding is counted, and `limit` of each code are listed.
        """
        self._require(AccountRole.CURATOR)
        if limit is not None and limit < 0:
            raise InvalidError("A limit cannot be negative.")
        outputs = [*((Path(p), "site") for p in sites), *((Path(p), "release") for p in releases)]
        return _report(self._faults(outputs, progress), strict, limit)

    def _faults(self, outputs: Sequence[tuple[Path, str]], progress: Progress) -> Iterator[Fault]:
        from regesta.project.verifying import claims, derived, files
        from regesta.project.verifying.outputs import output
        from regesta.store.audit import audit_records

        workspace, store = self._workspace, self._workspace.store
        checks: dict[str, Callable[[], Iterable[Fault]]] = {
            "the store": partial(files.emptiness, workspace),
            "the folder": partial(files.stray_stores, workspace.folder),
            "the records": partial(audit_records, store, progress),
            "the derived graphs": partial(derived.drift, store),
            "the claims": partial(claims.claims, workspace, progress),
            "the names": partial(claims.names, store),
            "the indexes": partial(files.indexes, workspace),
            "the original files": partial(files.originals, workspace),
        }
        checks |= {f"the {k} in {root}": partial(output, workspace, root, k) for root, k in outputs}
        for what, check in checks.items():
            progress(f"Checking {what}", 0, None)
            for fault in _contained(what, check):
                yield fault
                if fault.code in _NO_STORE:
                    return


_NO_STORE = (Code.STORE_EMPTY, Code.STORE_DAMAGED)
"""Whatever else might be found after one of these would only follow from it."""


def report_unopened(path: Path, error: UnavailableError, *, strict: bool) -> IntegrityReport:
    """The report on a project that would not open. An error not of its store is raised again."""
    from regesta.project.verifying.files import stray_stores

    if not isinstance(error, MissingStoreError | UnreadableStoreError):
        raise error
    code = Code.STORE_MISSING if isinstance(error, MissingStoreError) else Code.STORE_DAMAGED
    return _report(
        [Fault(code, error.message), *stray_stores(Folder(path.resolve()))], strict, None
    )


def _contained(what: str, check: Callable[[], Iterable[Fault]]) -> Iterator[Fault]:
    try:
        yield from check()
    except Exception as error:
        # Damage can break any assumption, and the other checks may still show where it is.
        # Oxigraph raises a bare RuntimeError for corruption.
        code = Code.STORE_DAMAGED if type(error) is RuntimeError else Code.CHECK_INCOMPLETE
        yield Fault(code, f"The check of {what} stopped at {type(error).__name__}: {error}")


def _report(faults: Iterable[Fault], strict: bool, limit: int | None) -> IntegrityReport:
    counts: Counter[Code] = Counter()
    listed: dict[Code, list[Fault]] = {code: [] for code in Code}
    for fault in faults:
        counts[fault.code] += 1
        if limit is None or counts[fault.code] <= limit:
            listed[fault.code].append(fault)
    failures = sum(n for code, n in counts.items() if code.severity is Severity.FAILURE)
    warnings = counts.total() - failures
    return IntegrityReport(
        passed=not (failures or (strict and warnings)),
        strict=strict,
        failures=failures,
        warnings=warnings,
        counts={code: counts[code] for code in Code if counts[code]},
        findings=tuple(
            Finding(**fault._asdict(), severity=code.severity, advice=code.advice)
            for code, own in listed.items()
            for fault in own
        ),
    )
