"""Divides a sentence's units among its clauses, reading from left to right."""

from dataclasses import replace
from itertools import dropwhile, pairwise, takewhile

from regesta.extract.chunks import OPENERS
from regesta.extract.clauses import Clause, Link
from regesta.extract.coordination import coordinated
from regesta.extract.rules import Entry, Rules
from regesta.extract.units import Form, Mark, Phrase, Unit, Verb, is_bare, is_comma, is_mark
from regesta.extract.verb_groups import completed
from regesta.extract.words import CONJUNCTIONS, RELATIVES, Word
from regesta.lexicon.sections.grammar import Cue, VerbClass
from regesta.lexicon.sections.morphology import PARTICIPLE

TAKES_CLAUSE = (VerbClass.SAYING, VerbClass.ASKING, VerbClass.DENYING)


def clauses(units: list[Unit], rules: Rules) -> list[Clause]:
    """Every clause of the sentence, those without a verb included."""
    reader = _Segmenter(rules)
    for unit in units:
        reader.take(unit)
    for clause in reader.found:
        clause.before, clause.after = coordinated(clause.before), coordinated(clause.after)
        if clause.verb and clause.verb.borrows_auxiliary and any(map(is_bare, clause.after[:1])):
            # "Was born in Ely and married Ann": with an object, the verb is active after all.
            clause.verb.passive &= clause.verb.is_a(VerbClass.GIVING, VerbClass.APPOINTING)
        if clause.parent:
            clause.parent.children.append(clause)
    return reader.found


class _Segmenter:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.found: list[Clause] = []
        self._open: list[Clause] = []
        """The clauses that may still go on, the innermost last."""
        self._push(Clause(Link.MAIN))

    def take(self, unit: Unit) -> None:
        top = self._open[-1]
        if isinstance(unit, Verb):
            self._verb(unit)
        elif isinstance(unit, Mark) and unit.word.has_any(OPENERS):
            self._opener(unit)
        elif isinstance(unit, Mark) and unit.word.text in (";", ":"):
            self._stop(unit)
        else:
            top.units.append(unit)

    def _push(self, clause: Clause) -> Clause:
        self.found.append(clause)
        self._open.append(clause)
        return clause

    def _close_above(self, clause: Clause) -> None:
        del self._open[self._open.index(clause) + 1 :]

    def _continue(self, sisters: list[Clause], joiner: Mark | None) -> Clause:
        """Start a clause that is coordinated with the first of `sisters`, and takes its place."""
        sister = sisters[0]
        self._close_above(sister)
        self._open.pop()
        clause = Clause(sister.link, sister.parent, sister.opener, sister.antecedent)
        clause.continues, clause.joiner = sisters, joiner
        clause.after_comma, clause.rivals = sister.after_comma, sister.rivals
        return self._push(clause)

    def _stop(self, mark: Mark) -> None:
        top = self._open[-1]
        speaking = next((c for c in reversed(self._open) if c.verb), None)
        if top.link is Link.COMPLEMENT and not top.verb and not top.before:
            return
        if (
            mark.word.text == ":"
            and speaking
            and speaking.verb
            and speaking.verb.is_a(*TAKES_CLAUSE)
        ):
            self._push(Clause(Link.COMPLEMENT, speaking, Mark(mark.word)))
        elif said := next((c for c in self._open if c.link is Link.COMPLEMENT), None):
            # What follows may still be what was said, and must not be asserted.
            self._close_above(said)
            self._open.pop()
            self._push(Clause(Link.COMPLEMENT, said.parent, Mark(mark.word)))
        else:
            self._open.clear()
            self._push(Clause(Link.MAIN))

    def _opener(self, mark: Mark) -> None:
        top = self._open[-1]
        units, word = top.units, mark.word
        joiner = units.pop() if units and is_mark(units[-1], CONJUNCTIONS) else None
        comma = bool(units) and is_comma(units[-1])
        last = next((u for u in reversed(units[-2:]) if not is_comma(u)), None)
        if isinstance(joiner, Mark) or (comma and not isinstance(last, Phrase)):
            twin = next(
                (
                    c
                    for c in reversed(self._open)
                    if c.verb and c.opener and c.opener.word.low == word.low
                ),
                None,
            )
            if twin:
                rivals = (
                    [twin, twin.parent] if twin.link is Link.COMPLEMENT and twin.parent else [twin]
                )
                self._continue(rivals, joiner if isinstance(joiner, Mark) else None)
                return
        if top.link is Link.COMPLEMENT and not top.verb and not units and word.has(Cue.THAT):
            return
        if isinstance(joiner, Mark) and top.verb and not word.has(Cue.THAT):
            top = self._continue(self._sisters(None, own_subject=True), joiner)
            last = None
        link = self._link(mark, top, last, comma=comma)
        antecedent = last if isinstance(last, Phrase) and link is Link.RELATIVE else None
        if link is Link.ADVERBIAL and comma:
            top = next((c for c in reversed(self._open) if c.link is not Link.NON_FINITE), top)
        self._push(Clause(link, top, mark, antecedent, _rivals(units), after_comma=comma))

    def _link(self, mark: Mark, top: Clause, last: Unit | None, *, comma: bool) -> Link:
        word, verb = mark.word, top.verb
        takes_clause = verb is not None and verb.is_a(*TAKES_CLAUSE)
        if word.has(Cue.THAT):
            has_object = any(
                isinstance(u, Phrase) and u.is_bare and not (u.actor or u.is_pronoun)
                for u in top.after
            )
            is_said = (
                takes_clause
                and not has_object
                and not (comma and last is not None and not getattr(last, "actor", True))
            )
            if mark.preposition and isinstance(last, Phrase) and not takes_clause:
                return Link.COMPLEMENT if mark.preposition.has(Cue.OF) else Link.RELATIVE
            if is_said or not isinstance(last, Phrase) or last.is_predicate or mark.preposition:
                return Link.COMPLEMENT
            return Link.RELATIVE if word.has(Cue.WHICH) else Link.COMPLEMENT
        if word.has(Cue.WHAT) or (word.has(Cue.IF) and takes_clause and not top.after):
            return Link.COMPLEMENT
        return Link.RELATIVE if word.has_any(RELATIVES) else Link.ADVERBIAL

    def _verb(self, verb: Verb) -> None:
        top = self._open[-1]
        if (
            top.verb
            and self._may_complete(top, verb)
            and (whole := completed(top.verb, verb, self._rules))
        ):
            if not self._rules.grammar.verb_last:
                top.before, top.after = top.before + top.after, []
            if top.verb.head.has(Cue.MIGHT) and top.link is Link.MAIN:
                self._as_condition(top, top.verb.head)
            top.verb = whole
        elif verb.form is not Form.FINITE:
            self._non_finite(verb)
        elif top.verb is None:
            top.verb = verb
        else:
            self._finite(verb)

    def _as_condition(self, clause: Clause, modal: Word) -> None:
        """A clause such as "should Ames die" is the condition of a main clause still to come."""
        clause.parent = Clause(Link.MAIN)
        clause.link = Link.ADVERBIAL
        clause.opener = Mark(replace(modal, entry=Entry(cues=frozenset({Cue.IF}))))
        self.found.append(clause.parent)
        self._open.insert(-1, clause.parent)

    def _may_complete(self, top: Clause, verb: Verb) -> bool:
        """Whether the clause has only an auxiliary so far, as in "did Ames sell"."""
        assert top.verb is not None
        if verb.preposition or any(is_comma(u) or is_mark(u, CONJUNCTIONS) for u in top.after[-1:]):
            return False
        if self._rules.grammar.verb_last:
            return True
        inverted = len(top.after) == 1 and not any(map(is_bare, top.before)) and not top.continues
        return inverted and not top.verb.is_chain and not self._rules.grammar.drops_subjects

    def _non_finite(self, verb: Verb) -> None:
        top = self._open[-1]
        units = top.units
        if units and isinstance(joiner := units[-1], Mark) and joiner.word.has_any(CONJUNCTIONS):
            twin = next(
                (c for c in reversed(self._open) if c.verb and _continues(verb, c.verb)), None
            )
            if twin and twin.verb:
                units.pop()
                _inherit(verb, twin.verb)
                self._continue([twin], joiner).verb = verb
                return
            if top.verb and verb.form is Form.GERUND:
                units.pop()
                top = self._continue(self._sisters(None, own_subject=True)[:1], joiner)
                units = top.units
        if top.link is Link.ADVERBIAL and not units and not self._rules.grammar.drops_subjects:
            # "Although wounded" is a whole clause, and waits for no other verb.
            top.link, top.verb = Link.NON_FINITE, verb
            return
        comma = bool(units) and is_comma(units[-1])
        last = next((u for u in reversed(units[-2:]) if not is_comma(u)), None)
        antecedent = last if isinstance(last, Phrase) else None
        if comma and verb.form is not Form.PARTICIPLE:
            top = next((c for c in reversed(self._open) if c.link is not Link.NON_FINITE), top)
            self._close_above(top)
        clause = Clause(Link.NON_FINITE, top, None, antecedent, _rivals(units), verb=verb)
        self._push(clause).after_comma = comma

    def _finite(self, verb: Verb) -> None:
        """A second finite verb: it resumes an interrupted clause, or starts another."""
        top = self._with_stranded_subject(verb)
        assert top.verb is not None
        cut = _boundary(top.after, verb)
        waiting = next((c for c in reversed(self._open) if c.verb is None), None)
        if (
            not top.after
            and top.verb.is_a(*TAKES_CLAUSE)
            and (waiting is None or "subjunctive" in verb.tense)
        ):
            self._push(Clause(Link.COMPLEMENT, top, verb=verb))
            return
        if cut is None and waiting is None and self._was_participle(top):
            top.verb.form, top.verb.passive = Form.PARTICIPLE, True
            named = next(unit for unit in reversed(top.before) if isinstance(unit, Phrase))
            self.found.append(
                Clause(Link.NON_FINITE, top, None, named, verb=top.verb, after=top.after)
            )
            top.verb, top.after = verb, []
            return
        if cut is None and top.after and is_bare(last := top.after[-1]):
            bare_that = not self._rules.grammar.drops_subjects and top.verb.is_a(*TAKES_CLAUSE)
            if bare_that or (waiting is None and isinstance(last, Phrase) and last.is_pronoun):
                self._push(Clause(Link.COMPLEMENT, top, before=[top.after.pop()], verb=verb))
                return
            if (
                waiting
                and waiting.link is not Link.RELATIVE
                and not any(map(is_bare, waiting.before))
            ):
                # With no comma, the last phrase may be this verb's subject or the other's object.
                is_sure = (
                    (isinstance(last, Phrase)
                    and last.is_pronoun)
                    or (top.verb.is_a(VerbClass.INTRANSITIVE, VerbClass.MOVING)
                    and any(map(is_bare, top.before)))
                    or sum(map(is_bare, top.after)) > 1
                )
                waiting.before += [top.after.pop()] if is_sure else []
        tail: list[Unit] = []
        if cut is not None:
            tail, top.after = top.after[cut:], top.after[:cut]
        joiner = next(
            (u for u in tail[:2] if isinstance(u, Mark) and u.word.has_any(CONJUNCTIONS)), None
        )
        if waiting and (
            joiner is None or not any(c.is_finite for c in self._open[self._open.index(waiting) :])
        ):
            self._close_above(waiting)
            waiting.before += tail
            waiting.verb = verb
            return
        rest = tail[tail.index(joiner) + 1 :] if joiner else tail[1:]
        sisters = self._sisters(
            verb, own_subject=any(map(is_bare, rest)), comma=is_comma(next(iter(tail), None))
        )
        first = tail[0] if tail else None
        # In "..., and his leaving, proved", the subject may have been read as an object.
        passed = [
            unit for open_ in self._open[self._open.index(sisters[0]) :] for unit in open_.after
        ]
        is_hidden = any(is_mark(a, CONJUNCTIONS) and is_bare(b) for a, b in pairwise(passed))
        comma = first if isinstance(first, Mark) and not is_hidden else None
        clause = self._continue(sisters, joiner or comma)
        if (
            sisters[0].verb
            and not any(map(is_bare, rest))
            and _shares_auxiliary(verb, sisters[0].verb)
        ):
            _inherit(verb, sisters[0].verb)
        clause.before, clause.verb = rest, verb

    def _was_participle(self, clause: Clause) -> bool:
        """Whether its verb turns out to be the "attached" of "Ames attached to the battery fell"."""
        verb = clause.verb
        if verb is None or verb.is_chain or not clause.is_finite or clause.link is not Link.MAIN:
            return False
        may_be = any(reading.form == PARTICIPLE for reading in verb.head.verb or ())
        return may_be and any(map(is_bare, clause.before)) and not any(map(is_bare, clause.after))

    def _with_stranded_subject(self, verb: Verb) -> Clause:
        """The clause that holds the verb's subject in "..., and Ames, who was there, signed"."""
        top = self._open[-1]
        tail = (
            top.after[_boundary(top.after, verb) :]
            if is_comma(top.after[-1] if top.after else None)
            else []
        )
        if any(is_bare(unit) or is_mark(unit, CONJUNCTIONS) for unit in tail) or not tail:
            return top
        aside = next((c for c in reversed(self._open) if c.is_finite or c.after_comma), top)
        host = aside.parent
        if host is None or host.verb is None or not aside.after_comma or host not in self._open:
            return top
        *_, mark, phrase, _ = [None, None, None, *host.after]
        if (
            isinstance(phrase, Phrase)
            and phrase.is_bare
            and phrase.actor
            and (is_comma(mark) or is_mark(mark, CONJUNCTIONS))
        ):
            self._close_above(host)
            return host
        return top

    def _sisters(self, verb: Verb | None, *, own_subject: bool, comma: bool = True) -> list[Clause]:
        """The open clauses that a coordinated one may continue, the likeliest first."""
        finite = [c for c in reversed(self._open) if c.is_finite] or self._open[:1]
        if verb and verb.is_a(VerbClass.SAYING) and not own_subject:
            finite = [c for c in finite if c.verb and c.verb.is_a(*TAKES_CLAUSE)][-1:] or finite
        if own_subject or verb is None:
            outer = (
                c
                for c in finite
                if c.link is not Link.RELATIVE
                and not (comma and c.link is Link.ADVERBIAL and not c.opens_with(Cue.IF))
            )
            return [next(outer, finite[-1])]
        agreeing = [c for c in finite if c.verb and _agree(c.verb, verb)] or finite
        alike = [c for c in agreeing if c.verb and c.verb.tense == verb.tense] or agreeing
        if not comma and alike[0].link is Link.COMPLEMENT:
            return alike[:1]
        return alike


def _rivals(units: list[Unit]) -> list[Phrase]:
    """The phrases that the last one may be a complement of."""
    run = list(takewhile(lambda u: isinstance(u, Phrase), dropwhile(is_comma, reversed(units))))
    phrases = [unit for unit in run if isinstance(unit, Phrase)]
    chain = list(takewhile(lambda pair: pair[0].preposition, pairwise(phrases)))
    return [governor for _, governor in chain if not governor.actor]


def _boundary(units: list[Unit], verb: Verb) -> int | None:
    """Where the words that belong to a following verb begin: at a conjunction or a comma."""
    cut = None
    has_subject = False
    for index in reversed(range(len(units))):
        unit, before = units[index], units[index - 1] if index else None
        if is_mark(unit, CONJUNCTIONS):
            # In "..., A and B sold", the conjunction is inside the subject.
            opened = index > 1 and (
                is_comma(units[index - 2]) or is_mark(units[index - 2], CONJUNCTIONS)
            )
            alike = isinstance(before, Phrase) and before.is_bare and before.actor
            if not (
                has_subject
                and alike
                and (opened or (index == 1 and verb.plural))
                and verb.plural is not False
            ):
                return index - is_comma(before)
            has_subject = False
        elif isinstance(unit, Mark) and unit.is_comma:
            cut = index
            if has_subject and not is_mark(before, CONJUNCTIONS) and not _is_fronted(units, index):
                return cut
        elif is_bare(unit):
            is_aside = (
                cut is not None
                and isinstance(unit, Phrase)
                and not is_comma(before)
                and not is_mark(before, CONJUNCTIONS)
            )
            if has_subject or is_aside:
                return cut
            has_subject = True
    return cut


def _is_fronted(units: list[Unit], comma: int) -> bool:
    """Whether what precedes the comma is itself set off, as the date in ", in 1750, Ames sold"."""
    before = units[comma - 2] if comma > 1 else None
    return (is_comma(before) or is_mark(before, CONJUNCTIONS)) and not is_bare(units[comma - 1])


def _agree(one: Verb, other: Verb) -> bool:
    numbers = one.plural is None or other.plural is None or one.plural == other.plural
    return numbers and one.first_person == other.first_person


def _continues(verb: Verb, earlier: Verb) -> bool:
    """Whether a non-finite verb after "and" is coordinated with an earlier one."""
    if earlier.form is verb.form:
        return True
    if verb.form is Form.PARTICIPLE:
        return earlier.form is Form.FINITE and (
            earlier.passive
            or any(a.form != PARTICIPLE for a in verb.head.verb or ())
            or earlier.is_chain
        )
    return verb.form is Form.INFINITIVE and earlier.is_chain and verb.preposition is None


def _shares_auxiliary(verb: Verb, earlier: Verb) -> bool:
    """Whether "fined" in "was arrested and fined" is a participle, or "pay" an infinitive."""
    if verb.is_chain or not earlier.is_chain:
        return False
    forms = {reading.form for reading in verb.head.verb or ()}
    if earlier.passive:
        return PARTICIPLE in forms and not verb.is_a(VerbClass.INTRANSITIVE, VerbClass.MOVING)
    return "infinitive" in forms


def _inherit(verb: Verb, earlier: Verb) -> None:
    verb.form, verb.tense, verb.plural = earlier.form, earlier.tense, earlier.plural
    verb.first_person = earlier.first_person
    verb.borrows_auxiliary = any(a.form == "past_sg" for a in verb.head.verb or ())
    verb.passive = earlier.passive and any(a.form == PARTICIPLE for a in verb.head.verb or ())
    verb.modality = verb.modality or earlier.modality
    verb.preposition = verb.preposition or earlier.preposition
    verb.doubtful |= earlier.doubtful or (
        earlier.negated
        and earlier.form is Form.FINITE
        and ((earlier.is_chain and verb.tense != "past") or verb.passive)
    )
