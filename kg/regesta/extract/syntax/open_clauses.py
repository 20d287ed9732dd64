"""The clauses of a sentence that may still go on, while it is being read."""

from collections.abc import Callable
from itertools import pairwise

from regesta.extract.syntax.clauses import Clause, Link
from regesta.extract.syntax.units import Mark, Verb, is_bare, is_comma, is_conjunction
from regesta.lexicon.sections.grammar import Cue, VerbClass


class OpenClauses:
    """A stack, the innermost clause on top. `found` keeps every clause, open or closed."""

    def __init__(self) -> None:
        self.found: list[Clause] = []
        self._stack: list[Clause] = []
        self.push(Clause(Link.MAIN))

    @property
    def top(self) -> Clause:
        return self._stack[-1]

    def __contains__(self, clause: Clause) -> bool:
        return clause in self._stack

    def push(self, clause: Clause) -> Clause:
        self.found.append(clause)
        self._stack.append(clause)
        return clause

    def put_under_top(self, clause: Clause) -> Clause:
        self.found.append(clause)
        self._stack.insert(-1, clause)
        return clause

    def innermost(self, test: Callable[[Clause], object]) -> Clause | None:
        return next(filter(test, reversed(self._stack)), None)

    def outermost(self, test: Callable[[Clause], object]) -> Clause | None:
        return next(filter(test, self._stack), None)

    def from_(self, clause: Clause) -> list[Clause]:
        """The clause and those inside it."""
        return self._stack[self._stack.index(clause) :]

    def return_to(self, clause: Clause) -> Clause:
        del self._stack[self._stack.index(clause) + 1 :]
        return clause

    def replace(self, old: Clause | None, new: Clause) -> Clause:
        """Close a clause, or with None every clause, and open another in its place."""
        del self._stack[self._stack.index(old) if old else 0 :]
        return self.push(new)

    def coordinate(self, sisters: list[Clause], joiner: Mark | None) -> Clause:
        """Start a clause that is coordinated with the first of `sisters`, and takes its place."""
        sister = sisters[0]
        clause = Clause(sister.link, sister.parent, sister.opener, sister.antecedent, sister.rivals)
        clause.continues, clause.joiner, clause.after_comma = sisters, joiner, sister.after_comma
        return self.replace(sister, clause)

    def sister_by_level(self, *, comma: bool = True) -> Clause:
        """The clause that one with its own subject continues. It stays within a report."""
        finite = self._finite()

        def is_closed(clause: Clause) -> bool:
            is_aside = comma and clause.link is Link.ADVERBIAL and not clause.opens_with(Cue.IF)
            return is_aside or clause.link is Link.RELATIVE

        return next((clause for clause in finite if not is_closed(clause)), finite[-1])

    def sisters_by_verb(self, verb: Verb, *, comma: bool) -> list[Clause]:
        """The clauses whose subject a verb may share, the likeliest first."""
        finite = self._finite()
        if verb.is_a(VerbClass.SAYING):
            finite = [clause for clause in finite if clause.takes_clause][-1:] or finite
        agreeing = [c for c in finite if c.verb and _agree(c.verb, verb)] or finite
        alike = [c for c in agreeing if c.verb and c.verb.tense == verb.tense] or agreeing
        return alike[:1] if alike[0].link is Link.COMPLEMENT and not comma else alike

    def may_hide_subject(self, sister: Clause) -> bool:
        """In "..., and his leaving, proved", the subject may have been read as an object."""
        passed = [unit for clause in self.from_(sister) for unit in clause.after]
        return any(is_conjunction(one) and is_bare(other) for one, other in pairwise(passed))

    def has_stranded_subject(self) -> bool:
        """Whether the last clause ends in ", but" or ", and" with a noun that has no verb."""
        units = self.top.after
        last = max(
            (index for index, unit in enumerate(units) if is_comma(unit)), default=len(units)
        )
        tail = units[last + 1 :]
        return len(tail) > 2 and is_conjunction(tail[0]) and is_bare(tail[1])

    def _finite(self) -> list[Clause]:
        return [clause for clause in reversed(self._stack) if clause.is_finite] or self._stack[:1]


def _agree(one: Verb, other: Verb) -> bool:
    numbers = one.plural is None or other.plural is None or one.plural == other.plural
    return numbers and one.first_person == other.first_person
