"""The renderer's whole input. It reads nothing else, so the same dossier gives the same bytes."""

from dataclasses import dataclass

from regesta.lexicon import Lexicon, Lexicons
from regesta.lexicon.sections.writing import Writing
from regesta.model.base import Id, Value
from regesta.model.sources import Region
from regesta.model.states import EntityState, SourceState
from regesta.model.views import ClaimView
from regesta.model.vocabulary import Vocabulary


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
    recentres: bool = False
    """The entity is made the subject wherever the lexicon allows."""

    def lexicon(self, language: str | None) -> Lexicon:
        return self.lexicons[language]

    def writing(self, language: str | None) -> Writing | None:
        lexicon = self.lexicons[language]
        if Writing not in lexicon:
            return None
        return lexicon[Writing]

    def heading(self, key: str) -> str | None:
        writing = self.writing(self.language)
        return writing.headings.get(key) if writing else None
