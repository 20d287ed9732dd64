"""Cited cells must be in their record, as a quote must be in its text."""

from regesta.errors import InvalidError, Problem
from regesta.model.claims import Anchoring, Claim
from regesta.model.grounding import RecordCitation
from regesta.store.snapshot import Snapshot


def refuse_unknown_cells(snapshot: Snapshot, cited: RecordCitation) -> None:
    """Only an import reads a record, so anyone else can cite only the cells that it has cited."""
    claims = snapshot.find(Claim, "grounding.source", filter(None, [cited.source]))
    moves = snapshot.latest(Anchoring, "claim", (claim.id for claim in claims))
    known = {
        cell
        for claim in claims
        if isinstance(record := claim.grounding, RecordCitation)
        and moves.get(claim.id, record).locator == cited.locator
        for cell in record.cells
    }
    problems = [
        Problem(f"grounding.cells.{number}", f"no import found “{cell.name}: {cell.value}” there")
        for number, cell in enumerate(cited.cells)
        if cell not in known
    ]
    if problems:
        raise InvalidError(f"The citation of the record “{cited.locator}” was refused.", problems)
