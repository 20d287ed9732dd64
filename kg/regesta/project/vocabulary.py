"""What a claim can be made of in this project: kinds, roles, and dates in its languages."""

from regesta.lexicon.dates import read_date
from regesta.lexicon.sections.writing import Writing
from regesta.model.base import Value
from regesta.model.calendars import Calendar
from regesta.model.claims import Slot
from regesta.model.dates import HistoricalDate
from regesta.model.vocabulary import STATEMENT, Recurrence
from regesta.project.subject import Subject


class KindView(Value):
    id: str
    rdf_class: str
    recurrence: Recurrence
    theme: str
    core_roles: tuple[str, ...]
    other_roles: tuple[str, ...]
    has_term: bool
    """Whether the source's own word, in `term`, is part of the claim."""


class Terms(Subject):
    def kinds(self) -> tuple[KindView, ...]:
        """The kinds of claim, each with the roles that it admits."""
        return tuple(
            KindView(
                id=kind.name,
                rdf_class=kind.rdf_class,
                recurrence=kind.recurrence,
                theme=kind.theme,
                core_roles=kind.core,
                other_roles=tuple(sorted(kind.roles - set(kind.core))),
                has_term=kind.has_term,
            )
            for kind in self._workspace.vocabulary.kinds.values()
        )

    def role_for(self, kind: str, slot: Slot) -> str:
        """The role that a place in the clause has in a kind, where no verb says otherwise."""
        vocabulary = self._workspace.vocabulary
        return vocabulary.role_for(vocabulary.kinds.get(kind) or vocabulary.kinds[STATEMENT], slot)

    def read_date(self, text: str, *, calendar: Calendar | None = None) -> HistoricalDate:
        """Understand a date given in EDTF, or in words of one of the project's languages."""
        lexicons = [self._workspace.lexicons[code] for code in self._workspace.settings.languages]
        return read_date(text, lexicons, calendar=Calendar(calendar or Calendar.GREGORIAN))

    def explain_date(self, date: HistoricalDate) -> str:
        """How a date is understood, in the program's own English and in EDTF."""
        from regesta.render import dates, joins

        writing = self._workspace.lexicons["en"][Writing]
        return (
            f"Understood as: {joins.plain(dates.when(date, writing.dates), writing)} ({date.edtf})"
        )
