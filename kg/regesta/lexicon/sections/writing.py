"""`[writing]`: all that an entry says in its own words. Without it, a language is only quoted."""

import re
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field

from regesta.lexicon.section import Section
from regesta.lexicon.sections.morphology import WordSet
from regesta.lexicon.template import OneOrMore, Predicates, Template, blanks
from regesta.model.base import Value, Words
from regesta.model.claims import Modality
from regesta.model.dates import HistoricalDate
from regesta.model.edtf import Precision
from regesta.model.identity import Sex
from regesta.model.labels import DisputeKind
from regesta.model.verdicts import Outcome


def _split(value: Any) -> Any:
    if isinstance(value, str):
        return [word.replace("_", "\N{NO-BREAK SPACE}") for word in value.split()]
    return value


# One string rather than a list, since a project's list would be added to ours, not replace it.
Series = Annotated[tuple[str, ...], BeforeValidator(_split)]
Plain = Annotated[str, blanks()]
OfDate = Annotated[str, blanks(required=("date",))]
OfRange = Annotated[str, blanks(required=("start", "end"))]
OfYear = Annotated[str, blanks(required=("year",))]
OfWho = Annotated[str, blanks(required=("who",))]
OfCount = Annotated[str, blanks(required=("count",))]
OfVerb = Annotated[
    str,
    blanks(
        "past", "infinitive", "subjunctive", "subject", "pronoun", "bare_past", "bare_infinitive"
    ),
]
Order = Annotated[
    str,
    blanks(
        "opener",
        "hedge",
        "frame",
        "date",
        "subject",
        "clitic",
        "adverb",
        "tail",
        required=("verb", "rest"),
    ),
]


class Stance(Value):
    """A verb as affirmed, denied and so on. `clauses` says where its parts go."""

    verb: OfVerb
    frame: Plain = ""
    clitic: OfVerb = ""
    adverb: OfVerb = ""
    tail: OfVerb = ""


def _one_or_more(value: Any) -> Any:
    return [value] if isinstance(value, dict) else value


Wordings = Annotated[tuple[Stance, ...], BeforeValidator(_one_or_more), Field(min_length=1)]
"""The first for which the verb has the forms is used, and failing that the last."""


class Stances(Value):
    affirmed: Wordings
    denied: Wordings
    intended: Wordings
    intended_denied: Wordings
    conditional: Wordings
    conditional_denied: Wordings


class DateWords(Value):
    months: Annotated[Series, Field(min_length=12, max_length=12)]
    centuries: Series = ()
    """Their ordinals, from the first."""
    first_day: str = "1"
    day: Annotated[str, blanks(required=("day", "month", "year"))]
    month: Annotated[str, blanks(required=("month", "year"))]
    year: OfYear = "{year}"
    decade: OfYear
    century: Annotated[str, blanks(required=("ordinal",))]
    bce: OfYear
    on_day: OfDate
    within: OfDate
    """In a month or a year."""
    within_era: OfDate | None = None
    """In a decade or a century, where that is said differently."""
    about: Annotated[str, blanks("date", "on")]
    roughly: OfDate
    """An approximate end of a range."""
    uncertain: OfDate
    julian: OfDate
    between: OfRange
    period: OfRange
    since: OfDate
    until: OfDate
    not_before: OfDate
    not_after: OfDate
    same: dict[Precision, Plain] = {}  # noqa: RUF012
    """For a date that the sentence before has just given."""


class Phrases(Value):
    all_of: Words
    any_of: Words
    semicolon: str = ";"
    weak: Annotated[tuple[Plain, ...], OneOrMore, Field(min_length=1)]
    """Hedges, used in turn."""
    probable: Plain
    possible: Plain
    reported: OfWho
    self_reported: Annotated[str, blanks("self")]
    rumoured: Plain
    testimony: OfWho
    judgement: OfWho
    synthesis: OfWho
    calculation: OfWho
    further: Plain
    """Opens what an agreeing source adds."""
    again: Plain
    """The same, where it is the same publisher's."""
    elsewhere: Annotated[tuple[Plain, ...], OneOrMore, Field(min_length=1)]
    """Used in turn to pass to another document. The last is kept for before "according to"."""
    namesake: OfWho
    agree: OfCount
    agree_in_part: OfCount
    repeated: Plain
    """The same publisher says it again, in other detail."""
    contradicted: Plain
    denied: Plain
    """Said of quoted cells, which do not show that the claim is a denial."""
    sources_differ: Annotated[str, blanks(required=("versions",))]
    source_differs: Annotated[str, blanks(required=("versions",))]
    one_version: Plain
    another_version: Plain
    quoted: Annotated[str, blanks(required=("quote",))]
    first_person: Annotated[str, blanks(required=("who", "quote"))]
    together: OfWho
    amount: Annotated[str, blanks(required=("amount",))]
    occasions: OfCount
    share: Annotated[str, blanks(required=("count", "place"))]


class Notes(Value):
    """The apparatus."""

    document: OfDate
    documents: OfDate
    page: Annotated[str, blanks(required=("page",))] = "{page}"
    attested: Annotated[str, blanks("when", "forms", required=("count",))]
    unreviewed: Annotated[str, blanks(required=("count", "total"))]
    nothing: Plain
    """No claim is within the dates or the limit that was asked for."""
    testimony: OfWho
    synthesis: Annotated[str, blanks("sources", required=("who",))]
    judgement: Annotated[str, blanks("sources", required=("who",))]
    calculation: OfWho
    unsourced: OfWho
    unanchored: Plain
    no_snapshot: Plain
    result_changed: Plain
    taken: Plain
    uncounted: Plain
    model: OfWho
    set_aside: Annotated[str, blanks(required=("reasons",))]
    verdicts: Annotated[dict[Outcome, OfWho], Field(min_length=len(Outcome))]
    disputes: Annotated[dict[DisputeKind, Plain], Field(min_length=len(DisputeKind))]


class Join(Value):
    """A word that changes before certain others. A final apostrophe closes up the space."""

    words: WordSet
    before: re.Pattern[str]
    """Matched against the start of the next word, in lower case and without accents."""
    write: str
    """`{}` stands for the word without its last letter."""


class Example(Value):
    """A claim about invented people, and the sentence that it should give."""

    who: dict[str, Words]
    """By role or slot. A capital marks a name, and a final ` (f)` or ` (m)` gives its sex."""
    page: str = "subject"
    """The key in `who` of the one whose entry it is."""
    lemma: Words | None = None
    kind: Words | None = None
    term: Words | None = None
    date: HistoricalDate | None = None
    negated: bool = False
    modality: Modality = Modality.ASSERTED
    reads: Words


class Writing(Section):
    table: ClassVar[str] = "writing"

    clauses: Annotated[tuple[Order, ...], OneOrMore, Field(min_length=1)]
    """Word orders. The first that applies is used."""
    quotes: Annotated[Series, Field(min_length=2, max_length=2)]
    """The opening and the closing mark. `_` stands for a no-break space."""
    numbers: Series = ()
    """From one, as they agree with the words for sources and occasions."""
    drops_subject: bool = False
    pronouns: dict[Sex, Words] = {}  # noqa: RUF012
    declines: bool = False
    """Phrases are marked for case, so that only a name can be moved to another place."""
    articles: WordSet = frozenset()
    """Words that have a capital only because they opened the source's sentence."""
    singulars: WordSet = frozenset()
    plurals: WordSet = frozenset()
    """Words that show the number of the phrase that they open."""
    possessives: WordSet = frozenset()
    pointers: WordSet = frozenset()
    """Words whose meaning hangs on their context. A phrase with one is put in quotation marks."""
    negatives: WordSet = frozenset()
    """Words that already deny, so that a denied verb beside them would say the opposite."""
    leaders: WordSet = frozenset()
    """Words on which no phrase can end. A claim with a phrase that does is quoted."""
    linkers: WordSet = frozenset()
    """Words that open a complement clause, and stay outside its quotation marks."""
    formulas: WordSet = frozenset()
    """The first-person verbs, as written, that may be turned into the third person."""
    contractions: dict[str, str] = {}  # noqa: RUF012
    joins: tuple[Join, ...] = ()
    stances: Stances
    dates: DateWords
    phrases: Phrases
    notes: Notes
    headings: dict[str, Words] = {}  # noqa: RUF012
    complements: dict[str, OfWho] = {}  # noqa: RUF012
    """By role, how a participant is added to a sentence when it has no preposition of its own."""
    kinds: dict[str, dict[str, Predicates]] = {}  # noqa: RUF012
    """For claims with no verb: by kind and role, how it reads with that role as its subject."""
    roles: dict[str, Predicates] = {}  # noqa: RUF012
    """The same for roles of any kind. `{event}` stands for the kind's phrase in `events`."""
    events: dict[str, Template] = {}  # noqa: RUF012
    tallies: dict[str, Predicates] = {}  # noqa: RUF012
    """By `role` or `kind.role`, what is said of many such appearances together."""
    examples: tuple[Example, ...] = ()
