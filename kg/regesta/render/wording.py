"""One statement in words: its clause or its quotation, and what other sources say of it."""

from dataclasses import dataclass, replace

from regesta.lexicon.sections.writing import Writing
from regesta.model.claims import Doubt, Modality, Slot
from regesta.model.dates import HistoricalDate
from regesta.model.edtf import Form
from regesta.model.grounding import Passage
from regesta.render import dates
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
)
from regesta.render.statement import Statement, Voice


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


@dataclass(frozen=True)
class Wording:
    page: Page
    writing: Writing
    hedged: int
    """How many hedges the paragraph already has, so that they can take turns."""
    just_given: HistoricalDate | None

    def sentence(self, statement: Statement) -> list[Piece]:
        voice = statement.voice
        said = [self.clause(statement, voice)] if voice else self._quotation(statement)
        pieces = self._cited(said, statement)
        if any(claim.disagreements for claim in statement.claims):
            pieces = self.adding(pieces, fill(self.writing.phrases.contradicted))
        return pieces

    def clauses(self, statement: Statement) -> Clauses:
        return Clauses(self.page.lexicon(statement.lead.language), self.writing)

    def clause(self, statement: Statement, voice: Voice, *, disputed: bool = False) -> Clause:
        # Set against another version, a claim is not stated flatly even without a hedge.
        hedge = self.hedge(statement) if statement.is_doubted or not disputed else []
        date = self._date(statement.date)
        last = self.page.ends_with_date(statement)
        clause = self.clauses(statement).clause(statement, voice, [] if last else date, hedge)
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

    def hedge(self, statement: Statement) -> list[Piece]:
        phrases = self.writing.phrases
        if not statement.is_weak:
            return []
        if doubt := statement.lead.doubt:
            return fill(phrases.probable if doubt is Doubt.PROBABLE else phrases.possible)
        # What is given on someone's word is not stated flatly as it is.
        attributed = statement.is_authored or statement.lead.modality is Modality.REPORTED
        if attributed and not statement.is_doubted:
            return []
        return fill(phrases.weak[self.hedged % len(phrases.weak)])

    def number(self, count: int) -> list[Piece]:
        numbers = self.writing.numbers
        return [Word(numbers[count - 1] if count <= len(numbers) else str(count))]

    def adding(self, pieces: list[Piece], remark: Phrase) -> list[Piece]:
        """A remark after a semicolon, which goes before the mark that closes what precedes it."""
        *said, mark = pieces
        return [*said, Word(self.writing.phrases.semicolon), mark, Word(" "), *remark]

    def _cited(self, said: Phrase, statement: Statement) -> list[Piece]:
        """Each claim is cited only for what it says: one with less detail, for agreeing."""
        phrases, count = self.writing.phrases, self.number(statement.publishers)
        if statement.echoes:
            several = statement.publishers > 1
            remark = fill(phrases.agree_in_part if several else phrases.repeated, count=count)
            return self.adding([*said, Mark(statement.cited)], [*remark, Mark(statement.echoes)])
        if statement.publishers > 1:
            said = [*said, Word(f"{phrases.semicolon} "), *fill(phrases.agree, count=count)]
        return [*said, Mark(statement.cited)]

    def _quotation(self, statement: Statement) -> list[Piece]:
        lead, phrases = statement.lead, self.writing.phrases
        phraser = Phraser(statement.claims, self.writing)
        quote = phraser.quoted(own_words(statement))
        speakers = [party for party in statement.parties if party.slot is Slot.SUBJECT]
        if lead.text and lead.text != lead.quote:
            opener = self.clauses(statement).opener(statement)
            hedge = self.hedge(statement)
            frame = joined([opener, hedge], COMMA)
            text = copied(" ".join(lead.text.split()))
            return joined([frame, text], Word(phrases.semicolon.replace(";", ":") + " "))
        if lead.first_person and (speakers or statement.speakers):
            who = phraser.nouns(statement.speakers or speakers)
            said = fill(phrases.first_person, who=who, quote=quote)
        else:
            said = fill(phrases.quoted, quote=quote)
        # A passage speaks for itself. Cells, or a claim's bare parts, do not show its stance.
        asides = [self.hedge(statement) if statement.is_doubted else []]
        if not isinstance(lead.grounding, Passage):
            asides += [self.clauses(statement).opener(statement)]
            asides += [fill(phrases.denied)] if lead.negated else []
        aside = joined(asides, COMMA)
        return [*said, Word(" ("), *aside, Word(")")] if aside else said


def _with_date(rest: Phrase, date: Phrase) -> list[Piece]:
    """The date goes before the first aside, which a comma opens, or else at the end."""
    for index, piece in enumerate(rest):
        aside = isinstance(piece, Word) and piece.text.startswith(",")
        if aside and (index == 0 or rest[index - 1] == SPACE):
            return [*joined([rest[: max(index - 1, 0)], date]), *rest[index:]]
    return joined([rest, date])
