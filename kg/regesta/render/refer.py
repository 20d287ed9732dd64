"""Stage 5. Full name, short name, pronoun or nothing, and only where no one else could be meant."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import fields, replace
from itertools import pairwise

from regesta.lexicon.sections.writing import Writing
from regesta.model.base import Id
from regesta.model.entries import WordOrigin
from regesta.model.identity import EntityType
from regesta.model.states import EntityState
from regesta.model.text import fold
from regesta.render.dossier import Page
from regesta.render.lexicalise import Draft
from regesta.render.pieces import Clause, Phrase, Piece, Ref, Word, fill

_PARTS = tuple(field.name for field in fields(Clause))


def refer(paragraphs: list[list[Draft]], page: Page, *, apart: bool = False) -> list[list[Draft]]:
    """`apart` writes every sentence so that it can be read alone."""
    introduced: set[tuple[Id, str]] = set()
    result = []
    for before, drafts in pairwise([[], *paragraphs]):
        # A surname is no one's own while another who bears it is still in the reader's mind.
        bearers = _bearers(_people([*before, *drafts]))
        namer = _Namer(page, bearers, introduced if page.recentres else set())
        result.append([namer.named(draft, apart=apart) for draft in drafts])
    return result


def _people(drafts: Iterable[Draft]) -> Iterator[EntityState]:
    """Everyone whom the sentences' claims name, even inside a phrase or a quotation."""
    seen: set[Id] = set()
    for draft in drafts:
        for statement in draft.message.statements:
            for claim in statement.claims:
                for entity in claim.entities.values():
                    if entity.id not in seen and entity.type is EntityType.PERSON:
                        seen.add(entity.id)
                        yield entity


def _bearers(people: Iterable[EntityState]) -> Counter[str]:
    return Counter(word for person in people for word in set(fold(person.name).split()))


class _Namer:
    """Names the people of one paragraph, remembering whom the last sentence was about."""

    def __init__(self, page: Page, bearers: Counter[str], introduced: set[tuple[Id, str]]) -> None:
        self.page = page
        self.bearers = bearers
        self.introduced = introduced
        self.met: set[tuple[Id, str]] = set()
        self.language = ""
        self.topic: Id | None = None
        self.nearby: list[EntityState] = []

    def named(self, draft: Draft, *, apart: bool) -> Draft:
        if apart:
            self.met.clear()
            self.introduced.clear()
        if apart or draft.language != self.language:
            self.topic = None
        self.language = draft.language
        pieces = self._phrase(draft.pieces, self.page.writing(draft.language))
        self.nearby = list(_people([draft]))
        clauses = [piece for piece in draft.pieces if isinstance(piece, Clause)]
        # After "according to her, he did", or a quotation, a bare verb could be anyone's.
        if not clauses or any(one.speakers for one in draft.message.statements):
            self.topic = None
        return replace(draft, pieces=pieces)

    def _phrase(self, phrase: Phrase, writing: Writing | None) -> list[Piece]:
        pieces: list[Piece] = []
        for piece in phrase:
            if isinstance(piece, Ref):
                name = [self._name(piece.entity)]
                namesake = writing and self._is_namesake(piece.entity)
                pieces += fill(writing.phrases.namesake, who=name) if writing and namesake else name
            elif isinstance(piece, Clause) and writing:
                pieces.append(self._clause(piece, writing))
            else:
                pieces.append(piece)
        return pieces

    def _clause(self, clause: Clause, writing: Writing) -> Clause:
        only = clause.subject[0] if len(clause.subject) == 1 else None
        subject = only.entity if isinstance(only, Ref) else None
        spoken_of = any(isinstance(piece, Ref) for piece in (*clause.opener, *clause.hedge))
        if subject and subject.id == self.topic and not spoken_of:
            clause = replace(clause, subject=self._reduced(subject, writing))
        self.topic = subject.id if subject else None
        return Clause(*(self._phrase(getattr(clause, part), writing) for part in _PARTS))

    def _reduced(self, subject: EntityState, writing: Writing) -> Phrase:
        others = [person for person in self.nearby if person.id != subject.id]
        # A dropped subject carries on the last one. On its own page that is the entity, whoever
        # else was named; a pronoun, though, can reach for anyone of its sex.
        if writing.drops_subject and (not others or self._is_centre(subject)):
            return []
        pronoun = writing.pronouns.get(subject.sex) if subject.sex else None
        if pronoun and all(person.sex not in (None, subject.sex) for person in others):
            return [Word(pronoun)]
        return [Ref(subject)]

    def _is_centre(self, entity: EntityState) -> bool:
        return self.page.recentres and entity.id == self.page.entity

    def _is_namesake(self, entity: EntityState) -> bool:
        return entity.name == self.page.name and entity.id != self.page.entity

    def _name(self, entity: EntityState) -> Word:
        known = self.introduced if self._is_centre(entity) else self.met
        words = fold(entity.short_name).split()
        unshared = any(self.bearers[word] <= 1 for word in words)
        short = (entity.id, self.language) in known and unshared
        known.add((entity.id, self.language))
        return Word(entity.short_name if short else entity.name, WordOrigin.NAME, entity.id)
