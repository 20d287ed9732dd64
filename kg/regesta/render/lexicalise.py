"""Stage 4. The words of each sentence, from its claims and its language's lexicon."""

from collections import Counter
from dataclasses import dataclass, replace

from regesta.model.dates import HistoricalDate
from regesta.render import dates
from regesta.render.dossier import Page
from regesta.render.message import Message, Paragraph, Shape
from regesta.render.phrases import Phraser
from regesta.render.pieces import (
    COMMA,
    Clause,
    Mark,
    Phrase,
    Piece,
    Word,
    copied,
    fill,
    joined,
    listed,
)
from regesta.render.statement import PLACE, Statement, Voice
from regesta.render.wording import Wording, own_words


@dataclass(frozen=True, slots=True)
class Draft:
    """A sentence in words, before its people are named and its parts lined up."""

    message: Message
    pieces: Phrase

    @property
    def language(self) -> str:
        return self.message.statements[0].lead.language


def lexicalise(paragraph: Paragraph, page: Page) -> list[Draft]:
    drafts: list[Draft] = []
    hedged = passed = 0
    previous: Message | None = None
    for message in paragraph.messages:
        first = message.statements[0]
        writing = page.writing(first.lead.language)
        if writing is None:
            pieces: Phrase = [*_whose(first), *copied(own_words(first)), Mark(first.cited)]
        else:
            wording = _Wording(page, writing, hedged, _date_just_given(previous, first))
            pieces = wording.of(message, passed)
        drafts.append(Draft(message, pieces))
        hedged += first.is_weak
        passed += message.elsewhere
        previous = message
    return drafts


def _whose(statement: Statement) -> Phrase:
    """With no words to say so, a name alone keeps a conclusion from passing for a source's."""
    return [*copied(statement.lead.author), Word(": ")] if statement.is_authored else []


def _date_just_given(previous: Message | None, statement: Statement) -> HistoricalDate | None:
    if previous is None or previous.shape in (Shape.TALLY, Shape.DISPUTE) or statement.further:
        return None
    before = previous.statements[0]
    return before.date if before.voice and before.lead.language == statement.lead.language else None


class _Wording(Wording):
    """Adds the sentences that hold several statements."""

    def of(self, message: Message, passed: int) -> list[Piece]:
        """`passed` counts how often the paragraph has already moved on to another document."""
        if message.shape is Shape.DISPUTE:
            return self._dispute(message.statements)
        if message.voice:
            return self._tally(message.statements, message.voice)
        if message.shape is Shape.CHAIN:
            pieces = self._chain(message.statements)
        else:
            pieces = self.sentence(message.statements[0])
        opening = pieces[0]
        if message.elsewhere and isinstance(opening, Clause):
            hedge = joined([opening.opener, opening.hedge], COMMA)
            *turns, elsewhere = self.writing.phrases.elsewhere
            if turns and not opening.opener:
                elsewhere = turns[passed % len(turns)]
            pieces[0] = replace(opening, opener=fill(elsewhere), hedge=hedge)
        return pieces

    def _chain(self, statements: tuple[Statement, ...]) -> list[Piece]:
        """The subject, the date and the hedge are given once, and hold for all."""
        first, *others = (self.clause(one, one.voice) for one in statements if one.voice)
        links: list[Phrase] = [
            [first],
            *(joined([each.verb, each.clitic, each.rest, each.tail]) for each in others),
        ]
        pieces: list[Piece] = []
        for index, (link, statement) in enumerate(zip(links, statements, strict=True)):
            left = len(links) - index - 1
            pieces += [*link, *[Word(",")] * (left > 1), Mark(statement.cited)]
            pieces += [Word(f" {self.writing.phrases.all_of} " if left == 1 else " ")] * (left > 0)
        return pieces

    def _tally(self, statements: tuple[Statement, ...], voice: Voice) -> list[Piece]:
        first, phrases = statements[0], self.writing.phrases
        when = dates.span([one.date for one in statements if one.date], self.writing.dates)
        # A sum belongs to one occasion, unless it is the same in all.
        summed = len({one.lead.amount for one in statements}) == 1 and voice.values
        lead = (
            first.lead
            if voice.own_verb or summed
            else first.lead.model_copy(update={"amount": None})
        )
        alone = replace(first, claims=(lead,))
        clause = self.clauses(first).clause(alone, voice, when, self.hedge(first))
        total = fill(phrases.occasions, count=self.number(len(statements)))
        rest = joined([clause.rest, total])
        places = [next((p for p in one.parties if p.role == PLACE), None) for one in statements]
        counts = Counter(place.key for place in places if place)
        phraser = Phraser(first.claims, self.writing)
        nouns = {place.key: phraser.noun(place) for place in reversed(places) if place}
        if list(counts.values()) == [len(statements)]:
            where = self.writing.complements.get(PLACE, "({who})")
            rest = joined([rest, fill(where, who=nouns.popitem()[1])])
        elif counts:
            shares = [
                fill(phrases.share, count=self.number(count), place=nouns[key])
                for key, count in counts.most_common()
            ]
            rest = joined([rest, listed(shares, phrases.all_of)], COMMA)
        claims = tuple(claim for one in statements for claim in one.cited)
        return [replace(clause, rest=rest), Mark(claims)]

    def _dispute(self, statements: tuple[Statement, ...]) -> list[Piece]:
        phrases = self.writing.phrases
        fresh = replace(self, just_given=None)
        clauses = [fresh.clause(one, one.voice, disputed=True) for one in statements if one.voice]
        versions = self._alternatives(statements, clauses) or self._versions(statements, clauses)
        sources = {claim.source_id or claim.id for one in statements for claim in one.claims}
        frame = phrases.sources_differ if len(sources) > 1 else phrases.source_differs
        return fill(frame, versions=versions)

    def _alternatives(self, statements: tuple[Statement, ...], clauses: list[Clause]) -> Phrase:
        """ "Died in 1809 or in 1811", where the versions differ only in how they end."""
        frames = [replace(clause, rest=()) for clause in clauses]
        if any(frame != frames[0] for frame in frames):
            return ()
        if any(one.echoes or one.publishers > 1 for one in statements):
            return ()
        # "In Tadó in 1816 or in 1818" would lend the one's place to the other.
        casts = {(one.date is None, *sorted(p.role for p in one.parties)) for one in statements}
        if len(casts) > 1:
            return ()
        rests = [list(clause.rest) for clause in clauses]
        shared = 0
        for index, piece in enumerate(rests[0]):
            if any(rest[index : index + 1] != [piece] for rest in rests):
                break
            if piece == Word(" "):
                shared = index + 1
        endings = [rest[shared:] for rest in rests]
        if not all(endings) or any(endings.count(ending) > 1 for ending in endings):
            return ()
        marked = [[*end, Mark(one.cited)] for end, one in zip(endings, statements, strict=True)]
        options = listed(marked, self.writing.phrases.any_of)
        return [replace(clauses[0], rest=[*rests[0][:shared], *options])]

    def _versions(self, statements: tuple[Statement, ...], clauses: list[Clause]) -> Phrase:
        phrases = self.writing.phrases
        pieces: list[Piece] = []
        for statement, clause in zip(statements, clauses, strict=True):
            opener = clause.opener or fill(
                phrases.another_version if pieces else phrases.one_version
            )
            version: list[Piece] = [replace(clause, opener=opener), Mark(statement.cited)]
            if statement.publishers > 1 or statement.echoes:
                several = phrases.agree_in_part if statement.echoes else phrases.agree
                remark = several if statement.publishers > 1 else phrases.repeated
                aside = fill(remark, count=self.number(statement.publishers))
                version += [Word(" ("), *aside, Word(")"), Mark(statement.echoes)]
            pieces = self.adding(pieces, version) if pieces else version
        return pieces
