"""Flagging chains is linear in their size, and a deep one neither recurses nor hangs.

    python -m benchmarks.chains [DEPTH]

Each conclusion rests on the two before it, so a walk that followed every path would never end.
The claim at the foot is rejected, and every claim above it must be flagged.
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.measure import ratio, timed
from regesta import ClaimDraft, Project, Quote, SourceDetails
from regesta.errors import ConflictError
from regesta.model.chains import Flag
from regesta.model.claims import Claim
from regesta.model.grounding import Judgement, Synthesis
from regesta.model.labels import Curation

TEXT = "Lucas Mena firmó."
LINEAR = 15
"""Ten times the claims may take this many times as long. A quadratic walk would take 100."""


def build_chain(project: Project, depth: int) -> list[str]:
    """The ids of a quoted claim and of the conclusions piled on it, in one action."""
    source = project.sources.create(TEXT, SourceDetails()).source.id
    foot = ClaimDraft(text=TEXT, grounding=Quote(source=source, quote=TEXT))
    chain = [project.claims.create(foot).claim.id]
    with project.workspace.store.write(project.account.author, "claim.create") as tx:
        for step in range(depth):
            fields = {"kind": "statement", "language": "es", "text": f"Paso {step}."}
            grounding = Synthesis(premises=tuple(chain[-2:]))
            chain.append(tx.add(Claim, **fields, grounding=grounding, fingerprint=str(step)).id)
    return chain


def measure(depth: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder, Project.create(Path(folder), ["es"]) as project:
        foot, *_, top = build_chain(project, depth)
        project.curation.set([foot], Curation.REJECTED)

        def flag_all() -> None:
            assert project.chains.flagged(flag=Flag.REJECTED, limit=1).total == depth

        def show() -> None:
            assert len(project.chains.get(top).steps) == depth + 1

        def render() -> None:
            assert TEXT in project.drafts.render(f"Así fue [@{top}].").markdown

        def refuse_cycle() -> None:
            try:
                project.claims.correct(foot, ClaimDraft(grounding=Judgement(premises=(top,))))
            except ConflictError:
                return
            raise SystemExit("The cycle was not refused.")

        work = {
            "Flagging every chain": flag_all,
            "Showing the chain": show,
            "Writing its endnote": render,
            "Refusing a cycle through it": refuse_cycle,
        }
        return {what: timed(each, 3 if depth <= 1000 else 1) for what, each in work.items()}


def main() -> None:
    depth = int(sys.argv[1]) if sys.argv[1:] else 10_000
    small, large = measure(depth // 10), measure(depth)
    for what, seconds in large.items():
        ratio(f"{what}, {depth:,} deep against {depth // 10:,}", seconds, small[what], LINEAR)


if __name__ == "__main__":
    main()
