"""A clause: one verb, what stands before and after it, and how it hangs on other clauses."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from regesta.extract.lexical.words import Word
from regesta.extract.syntax.units import Form, Mark, Phrase, Unit, Verb, is_comma
from regesta.lexicon.sections.grammar import Cue, VerbClass


class Link(Enum):
    MAIN = auto()
    COMPLEMENT = auto()
    """What is said, asked or thought."""
    ADVERBIAL = auto()
    RELATIVE = auto()
    NON_FINITE = auto()


@dataclass(slots=True, eq=False)
class Clause:
    link: Link
    parent: "Clause | None" = None
    opener: Mark | None = None
    antecedent: Phrase | None = None
    """The phrase that a relative or a participle follows."""
    rivals: list[Phrase] = field(default_factory=list)
    """The phrases just before the antecedent, of which the clause may be said instead."""
    before: list[Unit] = field(default_factory=list)
    verb: Verb | None = None
    after: list[Unit] = field(default_factory=list)
    continues: "list[Clause]" = field(default_factory=list)
    """The clauses that it may be coordinated with, the likeliest first."""
    joiner: Mark | None = None
    """The conjunction or the comma before it, if it continues another."""
    after_comma: bool = False
    children: "list[Clause]" = field(default_factory=list)

    @property
    def units(self) -> list[Unit]:
        """The list that is still growing."""
        return self.after if self.verb else self.before

    @property
    def is_finite(self) -> bool:
        return self.verb is not None and self.verb.form is Form.FINITE

    @property
    def start(self) -> int:
        first = None if self.continues else self.opener
        parts = [part for part in (first, *self.before[:1], self.verb) if part]
        return min((_start(part) for part in parts), default=0)

    @property
    def end(self) -> int:
        """Where it ends, with the clauses that hang on it."""
        own = [self.verb] if self.verb else []
        words = [u for u in (*self.before, *own, *self.after) if not _is_punctuation(u)]
        ends = [u.reach if isinstance(u, Phrase) else u.end for u in words]
        return max([*ends, *(child.end for child in self.children)], default=0)

    @property
    def first_pause(self) -> int:
        """Where it ends, or reaches a comma."""
        end = self.verb.end if self.verb else self.start
        for unit in self.after:
            if _is_punctuation(unit):
                return end
            end = unit.members[-1].end if isinstance(unit, Phrase) else unit.end
        following = (child for child in self.children if child.start >= end)
        return next((child.first_pause for child in following if child.verb), end)

    def opens_with(self, *cues: Cue) -> bool:
        return self.opener is not None and any(map(self.opener.word.has, cues))

    def is_a(self, *classes: VerbClass) -> bool:
        return self.verb is not None and self.verb.is_a(*classes)

    @property
    def is_passive(self) -> bool:
        return self.verb is not None and self.verb.passive

    @property
    def is_governed(self) -> bool:
        """Whether a preposition comes before its relative, as in "to whom"."""
        return self.opener is not None and self.opener.preposition is not None

    @property
    def takes_clause(self) -> bool:
        return self.is_a(VerbClass.SAYING, VerbClass.ASKING, VerbClass.DENYING)

    def sisters(self) -> "Iterator[Clause]":
        """The clauses that it is coordinated with, back to the first."""
        clause = self
        while clause.continues:
            clause = clause.continues[0]
            yield clause

    def phrases(self) -> list[Phrase]:
        return [unit for unit in (*self.before, *self.after) if isinstance(unit, Phrase)]

    def before_comma(self, phrase: Phrase) -> Phrase | None:
        """The phrase from which only a comma parts this one."""
        units = [*self.before, self.verb, *self.after]
        index = units.index(phrase) if phrase in units else 0
        earlier = units[index - 2] if index > 1 and is_comma(units[index - 1]) else None
        return earlier if isinstance(earlier, Phrase) else None

    def ancestors(self) -> "Iterator[Clause]":
        clause = self.parent
        while clause:
            yield clause
            clause = clause.parent


def _start(unit: Unit) -> int:
    preposition: Word | None = unit.preposition
    return min(unit.start, preposition.start) if preposition else unit.start


def _is_punctuation(unit: Unit) -> bool:
    return isinstance(unit, Mark) and unit.word.is_punctuation
