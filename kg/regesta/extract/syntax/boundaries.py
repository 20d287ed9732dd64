"""Where one clause's words end and the next one's begin, and what the next one shares."""

from itertools import dropwhile, pairwise, takewhile

from regesta.extract.lexical.words import RELATIVES
from regesta.extract.syntax.clauses import Clause, Link
from regesta.extract.syntax.units import (
    Form,
    Mark,
    Phrase,
    Unit,
    Verb,
    bare,
    is_bare,
    is_break,
    is_comma,
    is_conjunction,
)
from regesta.lexicon.sections.grammar import Cue, VerbClass
from regesta.lexicon.sections.morphology import INFINITIVE, PARTICIPLE


def boundary(units: list[Unit], verb: Verb) -> int | None:
    """Where the words that belong to a following verb begin: at a conjunction or a comma."""
    cut = None
    has_subject = False
    for index in reversed(range(len(units))):
        unit, before = units[index], _at(units, index - 1)
        if is_conjunction(unit):
            if not (has_subject and _is_within_subject(units, index, verb)):
                return index - is_comma(before)
            has_subject = False
        elif is_comma(unit):
            if has_subject and _describes(units, index):
                has_subject = False
            elif has_subject and not (is_conjunction(before) or _is_fronted(units, index)):
                return index
            cut = index
        elif is_bare(unit):
            if has_subject or (cut is not None and not is_break(before)):
                return cut
            has_subject = True
    return cut


def last_words(units: list[Unit]) -> tuple[Unit | None, bool]:
    """The last unit but for a closing comma, and whether there is such a comma."""
    comma = is_comma(_at(units, len(units) - 1))
    return _at(units, len(units) - 1 - comma), comma


def rivals(units: list[Unit]) -> list[Phrase]:
    """The phrases that the last one may be a complement of, the nearest first."""
    run = takewhile(lambda unit: isinstance(unit, Phrase), dropwhile(is_comma, reversed(units)))
    phrases = [unit for unit in run if isinstance(unit, Phrase)]
    # A thing's bare name after another phrase only names that: "the mine of gold Hope".
    chain = takewhile(
        lambda p: p[0].preposition or (p[0].name and not p[0].actor), pairwise(phrases)
    )
    return [governor for _, governor in chain if not governor.actor]


def link_of(opener: Mark, host: Clause) -> Link:
    """What kind of clause a word opens at the end of `host`."""
    word = opener.word
    last, comma = last_words(host.units)
    if not word.has(Cue.THAT):
        asks = word.has(Cue.WHAT) or (word.has(Cue.IF) and host.takes_clause and not host.after)
        other = Link.RELATIVE if word.has_any(RELATIVES) else Link.ADVERBIAL
        return Link.COMPLEMENT if asks else other
    if not isinstance(last, Phrase) or last.is_predicate or not word.has(Cue.WHICH):
        return Link.COMPLEMENT
    if opener.preposition:
        is_told = host.takes_clause or opener.preposition.has(Cue.OF)
    else:
        has_object = any(not (phrase.actor or phrase.is_pronoun) for phrase in bare(host.after))
        is_told = host.takes_clause and not has_object and bool(last.actor or not comma)
    return Link.COMPLEMENT if is_told else Link.RELATIVE


def continues(verb: Verb, earlier: Verb) -> bool:
    """Whether a non-finite verb after "and" is coordinated with an earlier one."""
    if earlier.form is verb.form:
        return True
    if verb.form is Form.PARTICIPLE:
        return earlier.form is Form.FINITE and (earlier.is_chain or verb.may_be("past_sg"))
    return verb.form is Form.INFINITIVE and earlier.is_chain and verb.preposition is None


def shares_auxiliary(verb: Verb, earlier: Verb) -> bool:
    """Whether "fined" in "was arrested and fined" is a participle, or "pay" an infinitive."""
    if verb.is_chain or not earlier.is_chain:
        return False
    if earlier.passive:
        return verb.may_be(PARTICIPLE) and not verb.is_a(VerbClass.INTRANSITIVE, VerbClass.MOVING)
    return verb.may_be(INFINITIVE)


def borrow_auxiliary(verb: Verb, earlier: Verb) -> None:
    """Read a verb as standing under the auxiliaries and the preposition of an earlier one."""
    verb.form, verb.tense, verb.plural = earlier.form, earlier.tense, earlier.plural
    verb.first_person = earlier.first_person
    verb.borrows_auxiliary = verb.may_be("past_sg")
    verb.passive = earlier.passive and verb.may_be(PARTICIPLE)
    verb.modality = verb.modality or earlier.modality
    verb.preposition = verb.preposition or earlier.preposition
    # "Did not come and pay" may deny the one, or both.
    may_be_denied = earlier.negated and earlier.is_chain and earlier.form is Form.FINITE
    verb.doubtful |= earlier.doubtful or may_be_denied


def _at(units: list[Unit], index: int) -> Unit | None:
    return units[index] if 0 <= index < len(units) else None


def _is_within_subject(units: list[Unit], conjunction: int, verb: Verb) -> bool:
    """Whether the conjunction is that of "..., A and B sold"."""
    before = _at(units, conjunction - 1)
    if not (isinstance(before, Phrase) and before.is_bare and before.actor):
        return False
    if conjunction == 1:
        return bool(verb.plural)
    return is_break(units[conjunction - 2]) and verb.plural is not False


def _describes(units: list[Unit], comma: int) -> bool:
    """Whether the comma opens the aside of "and Ames, 5th Battalion, took"."""
    before = _at(units, comma - 1)
    is_person = isinstance(before, Phrase) and before.is_bare and before.is_named_person
    return is_person and is_break(_at(units, comma - 2)) and is_comma(_at(units, comma + 2))


def _is_fronted(units: list[Unit], comma: int) -> bool:
    """Whether what precedes the comma is itself set off, as the date in ", in 1750, Ames sold"."""
    return is_break(_at(units, comma - 2)) and not is_bare(units[comma - 1])
