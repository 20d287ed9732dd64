"""Divides a sentence's units among its clauses, reading from left to right."""

from dataclasses import replace

from regesta.extract.lexical.rules import Entry, Rules
from regesta.extract.syntax import boundaries
from regesta.extract.syntax.attributions import with_attributions
from regesta.extract.syntax.chunks import OPENERS
from regesta.extract.syntax.clauses import Clause, Link
from regesta.extract.syntax.coordination import coordinated
from regesta.extract.syntax.open_clauses import OpenClauses
from regesta.extract.syntax.units import (
    Form,
    Mark,
    Phrase,
    Unit,
    Verb,
    bare,
    is_break,
    is_comma,
    is_conjunction,
    is_mark,
)
from regesta.extract.syntax.verb_groups import completed
from regesta.lexicon.sections.grammar import Cue, VerbClass
from regesta.lexicon.sections.morphology import PARTICIPLE

_BUT = frozenset({Cue.BUT})
_CONDITION = Entry(cues=frozenset({Cue.IF}))


def clauses(units: list[Unit], rules: Rules) -> list[Clause]:
    """Every clause of the sentence, those without a verb included."""
    reader = _Segmenter(rules)
    for unit in with_attributions(units):
        reader.take(unit)
    for clause in reader.open.found:
        clause.before, clause.after = coordinated(clause.before), coordinated(clause.after)
        if clause.verb and clause.verb.borrows_auxiliary and bare(clause.after[:1]):
            # "Was born in Ely and married Ann": with an object, the verb is active after all.
            clause.verb.passive &= clause.verb.is_a(VerbClass.GIVING, VerbClass.APPOINTING)
        if clause.parent:
            clause.parent.children.append(clause)
    return reader.open.found


class _Segmenter:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._grammar = rules.grammar
        self.open = OpenClauses()

    def take(self, unit: Unit) -> None:
        if isinstance(unit, Verb):
            self._verb(unit)
        elif isinstance(unit, Mark) and unit.word.has_any(OPENERS):
            self._opener(unit)
        elif isinstance(unit, Mark) and unit.word.text in (";", ":"):
            self._stop(unit)
        else:
            self.open.top.units.append(unit)

    def _stop(self, mark: Mark) -> None:
        if _is_just_opened(self.open.top):
            return
        speaking = self.open.innermost(lambda clause: clause.verb)
        if mark.word.text == ":" and speaking and speaking.takes_clause:
            self.open.push(Clause(Link.COMPLEMENT, speaking, mark))
        elif said := self.open.outermost(lambda clause: clause.link is Link.COMPLEMENT):
            # What follows may still be what was said, and must not be asserted.
            self.open.replace(said, Clause(Link.COMPLEMENT, said.parent, mark))
        else:
            self.open.replace(None, Clause(Link.MAIN))

    def _opener(self, mark: Mark) -> None:
        top = self.open.top
        joiner = _take_conjunction(top.units)
        last, comma = boundaries.last_words(top.units)
        repeats = joiner or (comma and not isinstance(last, Phrase))
        twin = self.open.innermost(
            lambda c: c.verb and c.opener and c.opener.word.low == mark.word.low
        )
        if repeats and twin:
            # In "said that A came, and that paid", the speaker may be the second subject too.
            speaker = [twin.parent] if twin.link is Link.COMPLEMENT and twin.parent else []
            self.open.coordinate([twin, *speaker], joiner)
            return
        if mark.word.has(Cue.THAT) and (_is_just_opened(top) or is_mark(joiner, _BUT)):
            # The second word of "dijo: que" and of "sino que" opens nothing.
            top.units.extend([joiner] if joiner else [])
            return
        if joiner and top.verb and not mark.word.has(Cue.THAT):
            top, last = self.open.coordinate([self.open.sister_by_level()], joiner), None
        link, rivals = boundaries.link_of(mark, top), boundaries.rivals(top.units)
        antecedent = last if isinstance(last, Phrase) and link is Link.RELATIVE else None
        parent = self._finite_host() if link is Link.ADVERBIAL and comma else top
        self.open.push(Clause(link, parent, mark, antecedent, rivals, after_comma=comma))

    def _finite_host(self) -> Clause:
        return self.open.innermost(lambda c: c.link is not Link.NON_FINITE) or self.open.top

    def _verb(self, verb: Verb) -> None:
        top = self.open.top
        if top.verb and self._completes(top, top.verb, verb):
            return
        if verb.form is not Form.FINITE:
            self._non_finite(verb)
        elif top.verb is None:
            top.verb = verb
        else:
            self._finite(verb)

    def _completes(self, clause: Clause, auxiliary: Verb, verb: Verb) -> bool:
        """Joins the verb to an auxiliary that stands apart from it, as in "did Ames sell"."""
        inverted = len(clause.after) == 1 and not (bare(clause.before) or clause.continues)
        inverted = inverted and not (auxiliary.is_chain or self._grammar.drops_subjects)
        is_apart = inverted or self._grammar.verb_last
        if verb.preposition or not is_apart or any(map(is_break, clause.after[-1:])):
            return False
        whole = completed(auxiliary, verb, self._rules)
        if whole is None:
            return False
        supposes = auxiliary.head.has(Cue.MIGHT) or auxiliary.is_a(VerbClass.PERFECT)
        is_condition = supposes and not (clause.before or self._grammar.verb_last)
        clause.verb = whole
        if not self._grammar.verb_last:
            clause.before, clause.after = clause.before + clause.after, []
        if is_condition and clause.link is Link.MAIN:
            # "Should Ames die" and "had Ames paid" are conditions of a clause still to come.
            clause.link, clause.parent = Link.ADVERBIAL, self.open.put_under_top(Clause(Link.MAIN))
            clause.opener = Mark(replace(auxiliary.head, entry=_CONDITION))
        return True

    def _non_finite(self, verb: Verb) -> None:
        top = self.open.top
        if any(map(is_conjunction, top.units[-1:])):
            twin = self.open.innermost(lambda c: c.verb and boundaries.continues(verb, c.verb))
            if twin and twin.verb:
                boundaries.borrow_auxiliary(verb, twin.verb)
                self.open.coordinate([twin], _take_conjunction(top.units)).verb = verb
                return
            if top.verb and verb.form is Form.GERUND:
                top = self.open.coordinate(
                    [self.open.sister_by_level()], _take_conjunction(top.units)
                )
        if top.link is Link.ADVERBIAL and not (
            top.verb or top.before or self._grammar.drops_subjects
        ):
            # "Although wounded" is a whole clause, and waits for no other verb.
            top.link, top.verb = Link.NON_FINITE, verb
            return
        last, comma = boundaries.last_words(top.units)
        antecedent, rivals = (
            last if isinstance(last, Phrase) else None,
            boundaries.rivals(top.units),
        )
        if comma and verb.form is not Form.PARTICIPLE:
            top = self.open.return_to(self._finite_host())
        self.open.push(
            Clause(Link.NON_FINITE, top, None, antecedent, rivals, verb=verb, after_comma=comma)
        )

    def _finite(self, verb: Verb) -> None:
        """A second finite verb: it resumes an interrupted clause, or starts another."""
        top = self._holding_subject(verb)
        waiting = self.open.innermost(lambda clause: clause.verb is None)
        cut = boundaries.boundary(top.after, verb)
        if cut is None and self._follows_unmarked(top, waiting, verb):
            return
        cut = len(top.after) if cut is None else cut
        tail, top.after = top.after[cut:], top.after[:cut]
        joiner = next((u for u in tail[:2] if isinstance(u, Mark) and is_conjunction(u)), None)
        if waiting and not (
            joiner and any(clause.is_finite for clause in self.open.from_(waiting))
        ):
            self.open.return_to(waiting).before += tail
            waiting.verb = verb
        else:
            self._coordinate(verb, tail, joiner)

    def _follows_unmarked(self, top: Clause, waiting: Clause | None, verb: Verb) -> bool:
        """Places a verb that neither a comma nor a conjunction announces, if it can."""
        last = next(iter(bare(top.after[-1:])), None)
        if top.takes_clause and not top.after and (waiting is None or "subjunctive" in verb.tense):
            self.open.push(Clause(Link.COMPLEMENT, top, verb=verb))
        elif waiting is None and top.verb and _was_participle(top, top.verb):
            top.verb.form, top.verb.passive = Form.PARTICIPLE, True
            aside = Clause(Link.NON_FINITE, top, None, bare(top.before)[-1], verb=top.verb)
            self.open.found.append(aside)
            aside.after, top.verb, top.after = top.after, verb, []
        elif last and self._omits_that(top, last, waiting):
            self.open.push(Clause(Link.COMPLEMENT, top, before=[top.after.pop()], verb=verb))
        else:
            if last and waiting and _is_next_subject(last, top, waiting):
                waiting.before.append(top.after.pop())
            return False
        return True

    def _omits_that(self, top: Clause, last: Phrase, waiting: Clause | None) -> bool:
        says = top.takes_clause and not self._grammar.drops_subjects
        return says or (waiting is None and last.is_pronoun)

    def _coordinate(self, verb: Verb, tail: list[Unit], conjunction: Mark | None) -> None:
        rest = tail[tail.index(conjunction) + 1 :] if conjunction else tail[1:]
        comma = next((u for u in tail[:1] if isinstance(u, Mark) and u.is_comma), None)
        if bare(rest):
            sisters = [self.open.sister_by_level(comma=comma is not None)]
        else:
            sisters = self.open.sisters_by_verb(verb, comma=comma is not None)
            if (earlier := sisters[0].verb) and boundaries.shares_auxiliary(verb, earlier):
                boundaries.borrow_auxiliary(verb, earlier)
        # In ", but the losses in officers and men told", the subject starts before its "and".
        verb.doubtful |= bool(bare(rest)) and self.open.has_stranded_subject()
        joiner = conjunction or (None if self.open.may_hide_subject(sisters[0]) else comma)
        clause = self.open.coordinate(sisters, joiner)
        clause.before, clause.verb = rest, verb

    def _holding_subject(self, verb: Verb) -> Clause:
        """The clause that holds the verb's subject in "..., and Ames, who was there, signed"."""
        top = self.open.top
        tail = top.after[boundaries.boundary(top.after, verb) :]
        if not any(map(is_comma, tail[-1:])) or bare(tail) or any(map(is_conjunction, tail)):
            return top
        aside = self.open.innermost(lambda clause: clause.is_finite or clause.after_comma) or top
        host = aside.parent
        if not (host and host.verb and aside.after_comma and host in self.open):
            return top
        is_stranded = any(phrase.actor for phrase in bare(host.after[-2:-1]))
        if is_stranded and any(map(is_break, host.after[-3:-2])):
            return self.open.return_to(host)
        return top


def _is_just_opened(clause: Clause) -> bool:
    return clause.link is Link.COMPLEMENT and not (clause.verb or clause.before)


def _take_conjunction(units: list[Unit]) -> Mark | None:
    if units and isinstance(last := units[-1], Mark) and is_conjunction(last):
        units.pop()
        return last
    return None


def _was_participle(clause: Clause, verb: Verb) -> bool:
    """Whether the verb turns out to be the first of "Ames attached to the battery fell"."""
    is_simple = clause.link is Link.MAIN and clause.is_finite and not verb.is_chain
    return (
        is_simple
        and verb.may_be(PARTICIPLE)
        and bool(bare(clause.before))
        and not bare(clause.after)
    )


def _is_next_subject(last: Phrase, top: Clause, waiting: Clause) -> bool:
    """With no comma, a phrase between verbs may be one's object or the other's subject."""
    if waiting.link is Link.RELATIVE or bare(waiting.before):
        return False
    is_whole = top.is_a(VerbClass.INTRANSITIVE, VerbClass.MOVING) and bool(bare(top.before))
    return last.is_pronoun or is_whole or len(bare(top.after)) > 1
