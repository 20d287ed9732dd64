"""How a verdict is shown on the command line."""

from collections.abc import Iterable

from regesta.model.base import Trust
from regesta.model.verdicts import VerdictView


def checker(verdict: VerdictView) -> str:
    return verdict.checker + (" (a model)" if verdict.trust is Trust.MODEL else "")


def details(verdict: VerdictView) -> str:
    """Its reasons, its proposed values, and what has become of it."""
    imported = verdict.imported
    family = imported and imported.same_family
    ignored = verdict.ignored and not verdict.set_aside and verdict.ignored.replace("_", "-")
    parts = [
        verdict.reasons,
        *(f"proposes {each.field} = {each.value or '(none)'}" for each in verdict.correction),
        imported
        and " ".join(filter(None, ("imported", imported.grade and f"as {imported.grade}"))),
        family and "of the author's model family",
        verdict.taken and f"taken as {verdict.taken}",
        ignored and f"not counted: {ignored}",
        verdict.set_aside and f"set aside: {verdict.set_aside}",
        *(f"note: {note}" for note in verdict.notes),
    ]
    return "; ".join(" ".join(part.split()) for part in parts if part)


def in_full(verdicts: Iterable[VerdictView]) -> list[tuple[str, str]]:
    """Labelled lines, to stand among the fields of whatever the verdicts are on."""
    return [
        (
            "Verdict",
            f"{each.id}: {each.outcome}, by {checker(each)}, {each.given_on}"
            + (f": {more}" if (more := details(each)) else ""),
        )
        for each in verdicts
    ]


def in_brief(verdicts: Iterable[VerdictView]) -> list[str]:
    return [f"{v.outcome} ({v.trust}{', not counted' * bool(v.ignored)})" for v in verdicts]
