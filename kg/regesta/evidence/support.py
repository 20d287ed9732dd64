"""The built-in support check: does the quote bear the claim out?

It sees only the claim and its quote, and shares no decision with the extractor: it reads by word
order and small words, where the extractor parses. When it cannot tell, the claim stays inferred.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from regesta.evidence import support_roles as roles
from regesta.evidence.support_quote import PAUSES, Quote, Range, words_of
from regesta.evidence.support_stance import Predicate
from regesta.lexicon import Lexicon
from regesta.lexicon.dates import find_dates
from regesta.lexicon.sections.support import SupportWords
from regesta.model.claims import Claim, Modality, Participant, Slot
from regesta.model.grounding import Passage, RecordCitation
from regesta.model.labels import Support

VERSION = "1"
"""Changes whenever the same claim and quote could get another result."""


class Assessment(NamedTuple):
    support: Support
    reason: str


class _UnsupportedError(Exception):
    """One reading of the quote fails, for the reason given."""


_read = lru_cache(maxsize=256)(Quote)


def assess(claim: Claim, lexicon: Lexicon) -> Assessment:
    """How far the claim's own quote or cells bear it out, and why."""
    grounding = claim.grounding
    if isinstance(grounding, RecordCitation):
        return _of_record(claim, grounding)
    if not isinstance(grounding, Passage):
        return Assessment(Support.INFERRED, "It cites no words that could be checked.")
    if claim.text and words_of(claim.text) == words_of(grounding.quote):
        return Assessment(Support.EXPLICIT, "Its sentence is the quote.")
    if SupportWords not in lexicon:
        return Assessment(Support.INFERRED, f"The check has no words for {claim.language!r}.")
    try:
        return _of_passage(claim, _read(grounding.quote, lexicon))
    except _UnsupportedError as error:
        return Assessment(Support.INFERRED, str(error))


def _of_record(claim: Claim, record: RecordCitation) -> Assessment:
    values = {word for cell in record.cells for word in words_of(cell.value)}
    headings = {word for cell in record.cells for word in words_of(cell.name.replace("_", " "))}
    date = claim.date and (claim.date.text or claim.date.edtf)
    stated = [*(p.text for p in claim.participants), date, claim.amount, claim.content, claim.text]
    for value in filter(None, stated):
        if not values.issuperset(words_of(value)):
            return Assessment(Support.INFERRED, f"“{value}” is not in the cells.")
    if claim.term and not (values | headings).issuperset(words_of(claim.term)):
        return Assessment(Support.PARAPHRASE, f"The values match; “{claim.term}” is the import's.")
    return Assessment(Support.EXPLICIT, "Its values match the cells.")


def _of_passage(claim: Claim, q: Quote) -> Assessment:
    for value in filter(None, (claim.amount, claim.content, claim.term, claim.text)):
        if not _within(value, q):
            raise _UnsupportedError(f"“{value}” is not in the quote.")
    places = [_places(part, q) for part in claim.participants]
    loose = [p.text for p in claim.participants if not _within(p.text, q)]
    failure = _UnsupportedError(
        f"The quote does not have the verb “{claim.verb or claim.lemma}”."
        if claim.verb or claim.lemma
        else "It has no verb or term to look for in the quote."
    )
    for head, is_term in _heads(claim, q):
        try:
            predicate = Predicate.at(q, head.start)
            subject = _check_roles(claim, predicate, places, head if is_term else None)
            _check_stance(claim, predicate, subject)
            exact = _check_date(claim, q, head.start)
        except _UnsupportedError as error:
            failure = error
            continue
        if loose:
            return Assessment(Support.PARAPHRASE, f"The quote has “{loose[0]}” in a shorter form.")
        if not exact:
            return Assessment(Support.PARAPHRASE, "The quote gives the date more closely.")
        return Assessment(Support.EXPLICIT, "The quote has each part in its place.")
    raise failure


def _within(text: str, q: Quote) -> bool:
    """Whether the quote has the words in their order. An aside may have been left out."""
    rest = iter(q.folded)
    # The quote may run a preposition and an article together, so articles are not looked for.
    return all(word in rest for word in words_of(text) if word not in q.words.determiners)


def _places(part: Participant, q: Quote) -> list[Range]:
    """Where a participant stands in the quote: whole, by its first words, or by a surname."""
    words = words_of(part.text)
    while len(words) > 1 and words[0] in q.words.determiners and not q.find(" ".join(words)):
        words = words[1:]
    if found := q.find(" ".join(words)):
        return found
    if _within(part.text, q):
        shorter = (q.find(" ".join(words[:count])) for count in range(len(words) - 1, 0, -1))
        found = next(filter(None, shorter), [])
    elif part.mention:
        parsed = q.names.parse(part.text)
        forms = [*(p.word for p in parsed.parts[:1]), *(p.word for p in parsed.surnames[:1])]
        runs = (Range(r.start, q.name_end(r.end)) for form in forms for r in q.find(form))
        found = [
            run
            for run in runs
            if set(q.folded[run.start : run.end]) <= set(words)
            and (not q.is_name(run.start - 1) or q.names.is_title(q[run.start - 1]))
        ]
    if not found:
        raise _UnsupportedError(f"“{part.text}” is not in the quote.")
    return found


def _heads(claim: Claim, q: Quote) -> Iterator[tuple[Range, bool]]:
    """Each place where the claim's verb or term stands, and whether it is the term."""
    lemma = _main_word(claim, q)
    if claim.term and (lemma is None or lemma in q.words.copulas):
        yield from ((found, True) for found in q.find(claim.term))
        return
    written = set(words_of(claim.verb or ""))
    for index in range(len(q)):
        as_written = q.folded[index] in written and not q.is_small(index)
        if lemma is None:
            helps = q.folded[index + 1 : index + 2] and q.folded[index + 1] in written
            matches = as_written and not (helps and q.forms(index + 1))
        elif lemma in q.lemmas(index):
            matches = as_written or not written
        else:
            matches = (as_written or not written) and _is_misspelt(q, index, lemma, as_written)
        if matches:
            yield Range(index, index + 1), False
    if lemma is None and not written and claim.kind in ("residence", "nativity"):
        # "Ames of Ely" has neither verb nor term, and its preposition does the work of both.
        yield from ((Range(i, i), True) for i in range(len(q)) if q[i] in q.words.genitive)


def _main_word(claim: Claim, q: Quote) -> str | None:
    """The lemma without its pronoun, its particle or the auxiliary of a passive."""
    words = (claim.lemma or "").lower().split()
    words = [word for word in words if word not in q.words.object_pronouns] or words
    if len(words) > 1 and words[0] in q.words.copulas:
        return next(iter(q.morphology.lemmas(words[1])), words[1])
    return q.morphology.without_pronoun(words[0]) if words else None


def _is_misspelt(q: Quote, index: int, lemma: str, as_written: bool) -> bool:
    """Whether a word that the lexicon doesn't know can be the verb, in an old or a rare form."""
    if q.forms(index) or q.is_small(index) or q.is_name(index):
        return False
    stem = q.names.spelling_key(lemma)
    stem = stem[: max(3, len(stem) - 2)]
    return q.names.spelling_key(q[index]).startswith(stem[:2] if as_written else stem)


def _check_roles(
    claim: Claim, predicate: Predicate, places: list[list[Range]], term: Range | None
) -> int | None:
    """Gives where the subject starts."""
    q = predicate.quote
    first, *rest = (claim.lemma or "").lower().split() or [""]
    undergoes = (
        bool(rest)
        and first in q.words.copulas
        or not claim.lemma
        and len(words_of(claim.verb or "")) > 1
        and not claim.in_slot(Slot.OBJECT)
        and not q.has(predicate.head, len(q), q.words.agent)
    )
    by_slot = {p.slot: found[-1] for p, found in zip(claim.participants, places, strict=True)}

    def fits(part: Participant, phrase: Range) -> bool:
        if part.slot is Slot.OBLIQUE:
            return roles.is_oblique(q, phrase, part)
        if term is not None:
            is_said_of = roles.is_described if part.slot is Slot.SUBJECT else roles.completes
            return is_said_of(q, term, phrase)
        if part.slot is Slot.SUBJECT:
            return roles.is_subject(predicate, phrase, undergoes=undergoes)
        other = by_slot.get(Slot.OBJECT if part.slot is Slot.RECIPIENT else Slot.RECIPIENT)
        return roles.is_complement(predicate, phrase, part, other)

    fitting: dict[Slot, list[Range]] = {}
    for part, found in zip(claim.participants, places, strict=True):
        fitting[part.slot] = [phrase for phrase in found if fits(part, phrase)]
        if not fitting[part.slot]:
            raise _UnsupportedError(f"The quote does not show “{part.text}” as the {part.slot}.")
    subjects = fitting.get(Slot.SUBJECT)
    if not subjects:
        raise _UnsupportedError("It has no subject.")
    # Where both follow the verb with no preposition, the subject comes first.
    pairs = list(product(subjects, fitting.get(Slot.OBJECT, [])))
    if (
        term is None
        and not predicate.is_passive
        and pairs
        and all(
            predicate.head < o.start < s.start and not q.has(o.end, s.start, PAUSES)
            for s, o in pairs
        )
    ):
        raise _UnsupportedError("The quote has the subject and the object the other way round.")
    return subjects[0].start


def _check_stance(claim: Claim, predicate: Predicate, subject: int | None) -> None:
    q = predicate.quote
    if claim.term and not q.forms(predicate.head) or q[predicate.head - 1] in q.words.determiners:
        # A term is denied or doubted through its copula, where it has one.
        copula = q.lead(predicate.head).verb
        predicate = Predicate.at(q, copula) if copula is not None else predicate
    if predicate.is_negated(subject) != claim.negated:
        raise _UnsupportedError(f"The quote {'does not deny' if claim.negated else 'denies'} it.")
    found = predicate.modalities()
    if claim.modality is Modality.INTENDED and q.among(predicate.head, q.words.bequests):
        found |= {Modality.INTENDED} if claim.first_person else set()
    is_aside = not (claim.verb or claim.lemma) and not q.is_verb(predicate.head)
    if claim.modality in found or (claim.modality is Modality.ASSERTED and (is_aside or not found)):
        return
    given = " or ".join(sorted(found)) or Modality.ASSERTED
    raise _UnsupportedError(f"The quote gives it as {given}, not as {claim.modality}.")


def _check_date(claim: Claim, q: Quote, head: int) -> bool:
    """Whether the date is the quote's own, and not just a wider one that holds it."""
    if claim.date is None:
        return True
    found = find_dates(q.text, q.lexicon, calendar=claim.date.calendar)

    def distance(offset: int) -> int:
        at = sum(start < offset for start in q.offsets)
        between = range(min(at, head + 1), max(at, head))
        breaks = q.words.conjunctions | {";", "."}
        return sum(q.is_finite(i) or q[i] in breaks for i in between)

    distances = [min(distance(date.start), distance(date.end)) for date in found]
    nearest = [d.date for d, far in zip(found, distances, strict=True) if far == min(distances)]
    first, last = claim.date.bounds(lenient=True)
    for date in nearest:
        if date.bounds(lenient=True) == (first, last):
            return True
    if any(
        first <= d.bounds(lenient=True)[0] and d.bounds(lenient=True)[1] <= last for d in nearest
    ):
        return False
    raise _UnsupportedError(f"The quote does not date it {claim.date.edtf}.")
