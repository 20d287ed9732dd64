"""Stage 4. The words of each sentence, from its claims and its language's lexicon."""

from collections import Counter
from dataclasses import dataclass, replace

from regesta.lexicon.sections.writing import Writing
from regesta.model.claims import Doubt, Modality, Slot
from regesta.model.dates import HistoricalDate
from regesta.model.edtf import Form
from regesta.model.grounding import Passage
from regesta.model.vocabulary import Recurrence
from regesta.render import dates
from regesta.render.aggregate import Message, Paragraph, Shape
from regesta.render.clauses import Clauses
from regesta.render.dossier import Page
from regesta.render.phrases import Phraser
from regesta.render.pieces import (
    COMMA,
    SPACE,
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
    hedged = 0
    previous: Message | None = None
    for message in paragraph.messages:
        first = message.statements[0]
        writing = page.writing(first.lead.language)
        if writing is None:
            pieces: Phrase = [*copied(own_words(first)), Mark(first.cited)]
        else:
            pieces = _Wording(page, writing, hedged, _date_just_given(previous, first)).of(message)
        drafts.append(Draft(message, pieces))
        hedged += first.is_weak
        previous = message
    return drafts


def own_words(statement: Statement) -> str:
    """Its author's sentence, else its source's words, else the words of its parts."""
    lead = statement.lead
    if words := lead.text or lead.quote:
        return words
    subjects = [party.text for party in statement.parties if party.slot is Slot.SUBJECT]
    others = [
        f"{party.preposition or ''} {party.text}".strip()
        for party in statement.parties
        if party.slot is not Slot.SUBJECT
    ]
    parts = [*subjects, lead.verb or lead.lemma, lead.term, *others, lead.content]
    return " ".join(part for part in parts if part)


def _date_just_given(previous: Message | None, statement: Statement) -> HistoricalDate | None:
    if previous is None or previous.shape is not Shape.SINGLE or statement.further:
        return None
    before = previous.statements[0]
    return before.date if before.voice and before.lead.language == statement.lead.language else None


@dataclass(frozen=True)
class _Wording:
    page: Page
    writing: Writing
    hedged: int
    """How many hedges the paragraph already has, so that they can take turns."""
    just_given: HistoricalDate | None

    def of(self, message: Message) -> list[Piece]:
        first = message.statements[0]
        if message.shape is Shape.DISPUTE:
            return self._dispute(message.statements)
        if message.voice:
            return self._tally(message.statements, message.voice)
        said = [self._clause(first, first.voice)] if first.voice else self._quotation(first)
        pieces = self._cited(said, first)
        if any(claim.disagreements for claim in first.claims):
            pieces = self._adding(pieces, fill(self.writing.phrases.contradicted))
        return pieces

    def _clauses(self, statement: Statement) -> Clauses:
        return Clauses(self.page.lexicon(statement.lead.language), self.writing)

    def _clause(self, statement: Statement, voice: Voice, *, disputed: bool = False) -> Clause:
        # Set against another version, a claim is not stated flatly even without a hedge.
        hedge = self._hedge(statement) if statement.is_doubted or not disputed else []
        date = self._date(statement.date)
        kind = self.page.vocabulary.kinds.get(statement.lead.kind)
        once = (
            kind and kind.recurrence is Recurrence.ONCE and voice.subject[0].role == kind.principal
        )
        # "Was born in Nóvita in 1752": the date of a birth or a death is the news, and comes last.
        last = once and statement.lead.content is None
        clause = self._clauses(statement).clause(statement, voice, [] if last else date, hedge)
        return replace(clause, rest=_with_date(clause.rest, date)) if last else clause

    def _date(self, date: HistoricalDate | None) -> list[Piece]:
        if date is None:
            return []
        given, extent = self.just_given, date.extent
        repeated = given and (given.edtf, given.calendar) == (date.edtf, date.calendar)
        if repeated and extent.form is Form.POINT and (point := extent.start):
            same = self.writing.dates.same.get(point.precision)
            if same and not (point.approximate or point.uncertain):
                return fill(same)
        return dates.when(date, self.writing.dates)

    def _hedge(self, statement: Statement) -> list[Piece]:
        phrases = self.writing.phrases
        if not statement.is_weak:
            return []
        if doubt := statement.lead.doubt:
            return fill(phrases.probable if doubt is Doubt.PROBABLE else phrases.possible)
        # What is given on someone's word is not stated flatly as it is.
        attributed = statement.is_judgement or statement.lead.modality is Modality.REPORTED
        if attributed and not statement.is_doubted:
            return []
        return fill(phrases.weak[self.hedged % len(phrases.weak)])

    def _number(self, count: int) -> list[Piece]:
        numbers = self.writing.numbers
        return [Word(numbers[count - 1] if count <= len(numbers) else str(count))]

    def _adding(self, pieces: list[Piece], remark: Phrase) -> list[Piece]:
        """A remark after a semicolon, which goes before the mark that closes what precedes it."""
        *said, mark = pieces
        return [*said, Word(self.writing.phrases.semicolon), mark, Word(" "), *remark]

    def _cited(self, said: Phrase, statement: Statement) -> list[Piece]:
        """Each claim is cited only for what it says: one with less detail, for agreeing."""
        phrases, count = self.writing.phrases, self._number(statement.publishers)
        if statement.echoes:
            several = statement.publishers > 1
            remark = fill(phrases.agree_in_part if several else phrases.repeated, count=count)
            return self._adding([*said, Mark(statement.cited)], [*remark, Mark(statement.echoes)])
        if statement.publishers > 1:
            said = [*said, Word(f"{phrases.semicolon} "), *fill(phrases.agree, count=count)]
        return [*said, Mark(statement.cited)]

    def _quotation(self, statement: Statement) -> list[Piece]:
        lead, phrases = statement.lead, self.writing.phrases
        phraser = Phraser(statement.claims, self.writing)
        quote = phraser.quoted(own_words(statement))
        speakers = [party for party in statement.parties if party.slot is Slot.SUBJECT]
        if lead.text:
            opener = self._clauses(statement).opener(statement)
            hedge = self._hedge(statement)
            frame = joined([opener, hedge], COMMA)
            text = copied(" ".join(lead.text.split()))
            return joined([frame, text], Word(phrases.semicolon.replace(";", ":") + " "))
        if lead.first_person and (speakers or statement.speakers):
            who = phraser.nouns(statement.speakers or speakers)
            said = fill(phrases.first_person, who=who, quote=quote)
        else:
            said = fill(phrases.quoted, quote=quote)
        # A passage speaks for itself. Cells, or a claim's bare parts, do not show its stance.
        asides = [self._hedge(statement) if statement.is_doubted else []]
        if not isinstance(lead.grounding, Passage):
            asides += [self._clauses(statement).opener(statement)]
            asides += [fill(phrases.denied)] if lead.negated else []
        aside = joined(asides, COMMA)
        return [*said, Word(" ("), *aside, Word(")")] if aside else said

    def _tally(self, statements: tuple[Statement, ...], voice: Voice) -> list[Piece]:
        first, phrases = statements[0], self.writing.phrases
        when = dates.span([one.date for one in statements if one.date], self.writing.dates)
        plain = (
            first.lead
            if voice.own_verb or voice.values
            else first.lead.model_copy(update={"amount": None})
        )
        alone = replace(first, claims=(plain,))
        clause = self._clauses(first).clause(alone, voice, when, self._hedge(first))
        total = fill(phrases.occasions, count=self._number(len(statements)))
        rest = joined([clause.rest, total])
        places = [next((p for p in one.parties if p.role == PLACE), None) for one in statements]
        counts = Counter(place.key for place in places if place)
        phraser = Phraser(first.claims, self.writing)
        nouns = {place.key: phraser.noun(place) for place in reversed(places) if place}
        if list(counts.values()) == [len(statements)]:
            rest = joined(
                [
                    rest,
                    fill(self.writing.complements.get(PLACE, "({who})"), who=nouns.popitem()[1]),
                ]
            )
        elif counts:
            shares = [
                fill(phrases.share, count=self._number(count), place=nouns[key])
                for key, count in counts.most_common()
            ]
            rest = joined([rest, listed(shares, phrases.all_of)], COMMA)
        claims = tuple(claim for one in statements for claim in one.cited)
        return [replace(clause, rest=rest), Mark(claims)]

    def _dispute(self, statements: tuple[Statement, ...]) -> list[Piece]:
        phrases = self.writing.phrases
        fresh = replace(self, just_given=None)
        clauses = [fresh._clause(one, one.voice, disputed=True) for one in statements if one.voice]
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
                aside = fill(remark, count=self._number(statement.publishers))
                version += [Word(" ("), *aside, Word(")"), Mark(statement.echoes)]
            pieces = self._adding(pieces, version) if pieces else version
        return pieces


def _with_date(rest: Phrase, date: Phrase) -> list[Piece]:
    """The date goes before the first aside, which a comma opens, or else at the end."""
    for index, piece in enumerate(rest):
        aside = isinstance(piece, Word) and piece.text.startswith(",")
        if aside and (index == 0 or rest[index - 1] == SPACE):
            return [*joined([rest[: max(index - 1, 0)], date]), *rest[index:]]
    return joined([rest, date])
