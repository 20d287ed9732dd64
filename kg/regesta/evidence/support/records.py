"""The support of a claim that cites a table's cells or a record's fields."""

from regesta.evidence.support.assessment import Assessment
from regesta.evidence.support.quote import words_of
from regesta.model.claims import Claim
from regesta.model.grounding import RecordCitation
from regesta.model.labels import Support


def assess_record(claim: Claim, record: RecordCitation) -> Assessment:
    """Explicit once every word of every value is in the cells."""
    values = {word for cell in record.cells for word in words_of(cell.value)}
    headings = {word for cell in record.cells for word in words_of(cell.name.replace("_", " "))}
    date = (claim.date.text or claim.date.edtf) if claim.date else None
    stated = [*(p.text for p in claim.participants), date, claim.amount, claim.content, claim.text]
    for value in filter(None, stated):
        if not values.issuperset(words_of(value)):
            return Assessment(Support.INFERRED, f"“{value}” is not in the cells.")
    if claim.term and not (values | headings).issuperset(words_of(claim.term)):
        return Assessment(Support.PARAPHRASE, f"The values match; “{claim.term}” is the import's.")
    return Assessment(Support.EXPLICIT, "Its values match the cells.")
