"""The renderer's whole input. It reads nothing else, so the same dossier gives the same bytes."""

from dataclasses import dataclass

from regesta.lexicon import Lexicon, Lexicons
from regesta.lexicon.sections.writing import Writing
from regesta.model.base import Id, Value
from regesta.model.sources import Region
from regesta.model.states import EntityState, SourceState
from regesta.model.verdicts import VerdictView
from regesta.model.views import ClaimView
from regesta.model.vocabulary import Recurrence, Vocabulary
from regesta.render.statement import Statement


class Attestation(Value):
    """One place where a source names an entity, with the words around the name if it has any."""

    entity: EntityState
    source: SourceState
    form: str
    quote: str | None = None
    start: int | None = None
    end: int | None = None
    page: str | None = None
    regions: tuple[Region, ...] = ()


class Dossier(Value):
    entity: EntityState | None = None
    """Whose page it is. A list of claims, or a regest of a whole project, is no one's."""
    verdicts: tuple[VerdictView, ...] = ()
    """On the entity."""
    title: str | None = None
    language: str | None = None
    """For headings. By default, that of the entity or of most of the claims."""
    claims: tuple[ClaimView, ...] = ()
    premises: tuple[ClaimView, ...] = ()
    """Claims beneath the syntheses and judgements, to any depth. They are cited, not stated."""
    attestations: tuple[Attestation, ...] = ()
    sources: tuple[SourceState, ...] = ()
    """The documents of a regest, those with no claims among them."""


@dataclass(frozen=True)
class Page:
    """What every stage needs to know: whose page it is, and the languages and kinds at hand."""

    lexicons: Lexicons
    vocabulary: Vocabulary
    language: str | None
    entity: Id | None = None
    name: str | None = None
    recentres: bool = False
    """The entity is made the subject wherever the lexicon allows."""

    def lexicon(self, language: str | None) -> Lexicon:
        return self.lexicons[language]

    def writing(self, language: str | None) -> Writing | None:
        lexicon = self.lexicons[language]
        if Writing not in lexicon:
            return None
        return lexicon[Writing]

    def recurs(self, kind: str) -> bool:
        """Whether claims of the kind tell of what can happen again, as a sale can."""
        known = self.vocabulary.kinds.get(kind)
        return known is None or known.recurrence is Recurrence.RECURRING

    def ends_with_date(self, statement: Statement) -> bool:
        """ "Was born in Nóvita in 1752": the date of a birth or a death is the news."""
        kind, voice = self.vocabulary.kinds.get(statement.lead.kind), statement.voice
        if kind is None or voice is None or statement.lead.content:
            return False
        return kind.recurrence is Recurrence.ONCE and voice.subject[0].role == kind.principal

    def heading(self, key: str) -> str | None:
        writing = self.writing(self.language)
        return writing.headings.get(key) if writing else None
