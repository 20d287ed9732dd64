"""`[morphology]`: the forms of verbs, to read them in a source and to write them in an entry."""

from collections import defaultdict
from functools import cached_property
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import BeforeValidator, model_validator

from regesta.lexicon.section import Section
from regesta.model.base import Value

INFINITIVE = "infinitive"
PARTICIPLE = "participle"
GERUND = "gerund"
_KEEP = "-"
_NOTHING = "0"


def _split(data: Any) -> Any:
    lines = [data] if isinstance(data, str) else data
    if isinstance(lines, list) and all(isinstance(line, str) for line in lines):
        return [word.replace("_", " ") for line in lines for word in line.split()]
    return data


WordSet = Annotated[frozenset[str], BeforeValidator(_split)]
"""Words, as a list of lines that each hold any number of them. `_` joins the words of a phrase."""


class Analysis(NamedTuple):
    """One way to read a written form."""

    lemma: str
    form: str


class StemChange(Value):
    """Verbs whose stem changes in some forms: the last `old` in it becomes `new`."""

    old: str = ""
    new: str = ""
    double: bool = False
    """The stem's last letter is doubled instead."""
    prefix: str = ""
    """Or this is put before it."""
    forms: tuple[str, ...]
    verbs: WordSet

    def applied(self, stem: str) -> str:
        if not self.old:
            return self.prefix + stem + stem[-1:] * self.double
        before, found, after = stem.rpartition(self.old)
        return before + self.new + after if found else stem


class Pronominal(Value):
    """How a verb that has a reflexive pronoun is written. `{}` stands for the verb."""

    lemma: str
    finite: str
    elided: str = ""
    """Either of them, before one of the letters of `elides_before`."""
    elides_before: str = ""

    def written(self, verb: str, *, finite: bool = False) -> str:
        pattern = self.finite if finite else self.lemma
        return (self.elided if verb[0] in self.elides_before else pattern).replace("{}", verb)


class Morphology(Section):
    """A row lists a verb's forms in the order of `forms`.

    In a row, `a/b` reads both and writes the first, `0` is an empty ending, and `-` or a short row
    leaves a form to the next shorter ending.
    """

    table: ClassVar[str] = "morphology"

    forms: tuple[str, ...] = ()
    same: dict[str, str] = {}  # noqa: RUF012
    """Forms that are written like another, unless a verb's row gives them."""
    endings: dict[str, str] = {}  # noqa: RUF012
    """By the end of the infinitive, the row of endings that replace it."""
    irregular: dict[str, str] = {}  # noqa: RUF012
    """By infinitive, a row of whole forms."""
    stem_changes: tuple[StemChange, ...] = ()
    agreement: dict[str, tuple[str, ...]] = {}  # noqa: RUF012
    """By the end of a participle, the other endings that it takes for gender and number."""
    pronominal: Pronominal | None = None
    verbs: WordSet = frozenset()
    """The regular verbs. Only these, the irregular and the stem-changing ones are vouched for."""

    @model_validator(mode="after")
    def _rows_fit(self) -> Self:
        for key, row in (self.endings | self.irregular).items():
            if len(row.split()) > len(self.forms):
                raise ValueError(f"the row of {key!r} has more entries than there are forms")
        named = {*self.same.values(), *(f for c in self.stem_changes for f in c.forms)}
        if unknown := named - {*self.forms, INFINITIVE}:
            raise ValueError(f"not among the forms: {', '.join(sorted(unknown))}")
        return self

    @cached_property
    def infinitives(self) -> frozenset[str]:
        return self.verbs.union(self.irregular, *(change.verbs for change in self.stem_changes))

    def analyses(self, form: str) -> tuple[Analysis, ...]:
        """Every known verb and form that is written so."""
        return self._index.get(form.lower(), ())

    def lemmas(self, form: str) -> tuple[str, ...]:
        """The infinitives of the known verbs that have this form."""
        return tuple(dict.fromkeys(found.lemma for found in self.analyses(form)))

    def inflect(self, lemma: str, form: str) -> str | None:
        """A form of a verb, with its pronoun or particle; None where it can't be vouched for."""
        if lemma in self.infinitives:
            paradigm = self._paradigm(lemma)
            for _ in self.same:
                form = form if form in paradigm else self.same.get(form, form)
            return next(iter(paradigm.get(form, ())), None)
        if self.pronominal and (bare := self.without_pronoun(lemma)) != lemma:
            written = self.inflect(bare, form)
            if written is None or form == PARTICIPLE:
                return written
            return self.pronominal.written(written, finite=form != INFINITIVE)
        verb, _, rest = lemma.partition(" ")
        written = self.inflect(verb, form) if rest else None
        return f"{written} {rest}" if written else None

    def forms_of(self, lemma: str, written: str) -> tuple[Analysis, ...]:
        """The forms that a word is of an unlisted verb: a test of a tagger's lemma.

        It has none if a verb of another conjugation would be written the same.
        """
        own = next((ending for ending, _ in self._rows if lemma.endswith(ending)), None)
        if own is None:
            return ()
        forms = [form for form, found in self._spellings(lemma).items() if written in found]
        rivals = (e for e, _ in self._rows if len(e) == len(own) and e != own)
        for rival in (self._spellings(lemma.removesuffix(own) + ending) for ending in rivals):
            if any(written in rival.get(form, ()) for form in forms):
                return ()
        return tuple(Analysis(lemma, form) for form in forms)

    def with_pronoun(self, lemma: str) -> str:
        """The dictionary form of a verb that is used with a reflexive pronoun."""
        return self.pronominal.written(lemma) if self.pronominal else lemma

    def without_pronoun(self, lemma: str) -> str:
        """The dictionary form without its reflexive pronoun, if it has one."""
        if self.pronominal is None or lemma in self.infinitives:
            return lemma
        for pattern in filter(None, (self.pronominal.lemma, self.pronominal.elided)):
            before, _, after = pattern.partition("{}")
            if lemma.startswith(before) and lemma.endswith(after):
                return lemma.removeprefix(before).removesuffix(after) or lemma
        return lemma

    @cached_property
    def _rows(self) -> list[tuple[str, dict[str, list[str]]]]:
        return [(end, self._row(self.endings[end])) for end in sorted(self.endings, key=len)]

    def _row(self, row: str) -> dict[str, list[str]]:
        return {
            form: ["" if one == _NOTHING else one.replace("_", " ") for one in cell.split("/")]
            for form, cell in zip(self.forms, row.split(), strict=False)
            if cell != _KEEP
        }

    def _paradigm(self, lemma: str) -> dict[str, list[str]]:
        changes = {f: c for c in self.stem_changes if lemma in c.verbs for f in c.forms}
        paradigm = {INFINITIVE: [lemma]}
        for ending, row in self._rows:
            if lemma.endswith(ending):
                stem = lemma.removesuffix(ending)
                for form, suffixes in row.items():
                    changed = changes[form].applied(stem) if form in changes else stem
                    paradigm[form] = [changed + suffix for suffix in suffixes]
        return paradigm | self._row(self.irregular.get(lemma, ""))

    @cached_property
    def _index(self) -> dict[str, tuple[Analysis, ...]]:
        index: dict[str, list[Analysis]] = defaultdict(list)
        for lemma in sorted(self.infinitives):
            for form, spellings in self._spellings(lemma).items():
                for spelling in spellings:
                    index[spelling].append(Analysis(lemma, form))
        return {spelling: tuple(found) for spelling, found in index.items()}

    def _spellings(self, lemma: str) -> dict[str, list[str]]:
        paradigm = self._paradigm(lemma)
        participles = paradigm.get(PARTICIPLE, [])
        agreeing = [
            participle.removesuffix(end) + other
            for participle in participles
            for end, others in self.agreement.items()
            if participle.endswith(end)
            for other in others
        ]
        return paradigm | {PARTICIPLE: participles + agreeing}
