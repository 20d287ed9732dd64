"""Finds each clause's grammatical subject, or says why it has none that can be trusted."""

from dataclasses import dataclass, replace

from regesta.extract.clauses import Clause, Link
from regesta.extract.documents import Skip
from regesta.extract.reference import Reference
from regesta.extract.rules import Rules
from regesta.extract.units import Form, Mark, Phrase, Verb, is_bare, is_comma, is_mark
from regesta.extract.words import CONJUNCTIONS, DETERMINERS
from regesta.lexicon.sections.grammar import Cue, NounClass, VerbClass
from regesta.model.identity import EntityType

_ACCUSATIVE = frozenset({Cue.HIM, Cue.HER, Cue.THEM})


@dataclass(frozen=True, slots=True)
class Subject:
    """With a passive verb, this is who or what the thing is done to."""

    phrases: tuple[Phrase, ...] = ()
    problem: Skip | None = None
    first_person: bool = False
    written: Phrase | None = None
    """The phrase of the clause itself that gave it."""


_NONE = Subject(problem=Skip.NO_SUBJECT)
_UNCLEAR = Subject(problem=Skip.UNCLEAR_SUBJECT)
_IMPERSONAL = Subject(problem=Skip.IMPERSONAL)


class Subjects:
    """The subjects of one sentence's clauses, each worked out once."""

    def __init__(self, reference: Reference, rules: Rules) -> None:
        self._reference = reference
        self._grammar = rules.grammar
        self._found: dict[Clause, Subject] = {}

    def of(self, clause: Clause) -> Subject:
        if clause not in self._found:
            self._found[clause] = _UNCLEAR
            if verb := clause.verb:
                find = self._of_finite if verb.form is Form.FINITE else self._of_non_finite
                self._found[clause] = find(clause, verb)
        return self._found[clause]

    def doers(self, clause: Clause) -> tuple[Phrase, ...]:
        """Who acts: the subject, or a passive's agent."""
        if clause.verb and clause.verb.passive:
            agent = agent_of(clause)
            return tuple(agent.members) if agent else ()
        return self.of(clause).phrases

    def _of_finite(self, clause: Clause, verb: Verb) -> Subject:
        subject = self._stated(clause, verb) or self._understood(clause, verb)
        # "Pareció Juan" is the notaries' "Juan appeared".
        appears = subject.written in clause.after[:1] and subject.written and subject.written.name
        if verb.is_a(VerbClass.IMPERSONAL) and not (
            verb.passive or (appears and verb.is_a(VerbClass.SEEMING))
        ):
            return _IMPERSONAL
        if verb.reflexive and self._grammar.drops_subjects and not _is_reflexive(verb, subject):
            return _IMPERSONAL
        # In English, a first person and a subjunctive look like a plural.
        exempt = subject.first_person or clause.opens_with(Cue.SO_THAT, Cue.IF)
        checked = subject.phrases and (self._grammar.drops_subjects or not exempt)
        return _UNCLEAR if checked and not _agrees(verb, subject) else subject

    def _stated(self, clause: Clause, verb: Verb) -> Subject | None:
        before = [unit for unit in clause.before if isinstance(unit, Phrase) and unit.is_bare]
        if self._grammar.verb_last:
            return self._by_case(clause, before)
        behind = self._behind(clause, verb, before)
        if behind:
            return self._resolved(behind, clause)
        if not before:
            return None
        # In "Ames, 5th Battalion, took", what stands between commas only describes him.
        while (
            len(before) > 1
            and before[-1].actor is not EntityType.PERSON
            and _is_aside(before[-1], clause)
        ):
            before.pop()
        last = before[-1]
        if any(phrase.actor or phrase.is_pronoun for phrase in before[:-1]):
            return _UNCLEAR
        stray = any(is_mark(u, CONJUNCTIONS) for u in clause.before[1:])
        return _UNCLEAR if stray and clause.before[-1] is not last else self._resolved(last, clause)

    def _by_case(self, clause: Clause, before: list[Phrase]) -> Subject | None:
        bare = before + [unit for unit in clause.after if isinstance(unit, Phrase) and unit.is_bare]
        nominative = [p for p in bare if p.words[0].features.case in ("Nom", "")]
        nominative = nominative or [p for p in before[:1] if p.head.name or p.words[0].is_title]
        if (
            clause.link is Link.RELATIVE
            and clause.opener
            and clause.opener.word.features.case == "Nom"
        ):
            return None
        shared = clause.continues and not clause.before
        if not nominative or (shared and not nominative[0].is_pronoun):
            return None
        pronoun = next((p for p in nominative[:2] if p.is_pronoun), None)
        return self._resolved(pronoun or nominative[0], clause)

    def _behind(self, clause: Clause, verb: Verb, before: list[Phrase]) -> Phrase | None:
        """A subject after its verb."""
        if any(
            phrase.actor or (phrase.is_pronoun and not phrase.head.has(Cue.PRONOUN))
            for phrase in before
        ):
            return None
        bare = [unit for unit in _own(clause) if isinstance(unit, Phrase) and unit.is_bare]
        alone = verb.is_a(VerbClass.INTRANSITIVE, VerbClass.MOVING, VerbClass.SAYING)
        if not self._grammar.drops_subjects:
            inverted = alone and clause.link is Link.MAIN and not clause.continues and not before
            return (
                bare[0] if bare and inverted and not verb.head.is_capital and bare[0].name else None
            )
        if (
            verb.first_person
            or verb.is_a(VerbClass.COPULA)
            or (clause.opens_with(Cue.WHO)
            and not clause.opener.preposition)
        ):
            return None
        for phrase in bare:
            named = phrase.name and phrase.actor is EntityType.PERSON
            if named and not (verb.is_a(VerbClass.NAMING) and _has_object(clause, verb)):
                return phrase
            definite = phrase.actor and phrase.opens_with(Cue.DEFINITE) and not clause.continues
            if definite and (
                alone
                or len(bare) > 1
                or verb.passive
                or (not verb.plural
                and phrase.actor is EntityType.PERSON)
            ):
                return phrase if _agrees(verb, Subject(tuple(phrase.members))) else None
        return (
            bare[0]
            if bare
            and not before
            and (
                verb.passive
                or (verb.is_a(VerbClass.INTRANSITIVE)
                and not clause.continues
                and bare[0].words[0].has_any(DETERMINERS)
                and clause.link is not Link.RELATIVE)
            )
            else None
        )

    def _resolved(self, phrase: Phrase, clause: Clause) -> Subject:
        if (phrase.joiner and phrase.joiner.has(Cue.OR)) or phrase.opens_with(Cue.NO):
            return _UNCLEAR
        if not phrase.is_pronoun:
            if any(other.is_pronoun for other in phrase.others):
                return Subject(tuple(p for p in phrase.members if not p.is_pronoun), written=phrase)
            speaks = phrase.opens_with(Cue.FIRST_PERSON)
            return Subject(tuple(phrase.members), first_person=speaks, written=phrase)
        word = phrase.head
        if word.has(Cue.FIRST_PERSON):
            found = self._reference.speaker(word.start)
        elif word.has(Cue.THEY):
            found = self._reference.people(word)
        elif word.has(Cue.HE) or word.has(Cue.SHE) or word.has(Cue.LATTER):
            found = self._person(phrase, clause)
        else:
            return replace(_IMPERSONAL, written=phrase)
        problem = None if found and not phrase.others else Skip.NO_SUBJECT
        return Subject(() if problem else tuple(found), problem, word.has(Cue.FIRST_PERSON), phrase)

    def _person(self, pronoun: Phrase, clause: Clause) -> list[Phrase]:
        person = self._reference.person(pronoun.head)
        if person is None or pronoun.head.has(Cue.LATTER):
            return [person] if person else []
        # A name that is only mentioned in passing is seldom what the pronoun picks up.
        near = [*clause.continues, *clause.ancestors(), *clause.children]
        earlier = [c for c in near if c.verb and c.verb.start < pronoun.start]
        is_topic = any(person in self.of(c).phrases for c in earlier if c.is_finite)
        others = [p for p in self._reference.actors_before(pronoun.start) if p is not person]
        by_sex = (
            bool(others) and self._reference.sex(person) and any(person in c.after for c in earlier)
        )
        return [person] if is_topic or by_sex else []

    def _understood(self, clause: Clause, verb: Verb) -> Subject:
        """The subject of a finite verb that has none of its own."""
        if verb.first_person and verb.form is Form.FINITE and self._grammar.drops_subjects:
            speakers = tuple(self._reference.speaker(verb.start))
            return Subject(speakers, None if speakers else Skip.NO_SUBJECT, first_person=True)
        if clause.link is Link.RELATIVE and not clause.continues and not _is_oblique(clause):
            return antecedent_of(clause, verb)
        if clause.continues:
            return self._shared(clause, verb)
        if clause.parent and self._grammar.drops_subjects and clause.link is not Link.RELATIVE:
            return self._dropped(clause, clause.parent, verb)
        return _NONE

    def _shared(self, clause: Clause, verb: Verb) -> Subject:
        # An aside about a thing, between commas, is no rival for what a person goes on to do.
        sisters = [
            sister
            for sister in clause.continues
            if not (sister.after_comma and sister.opens_with(Cue.WHICH) and is_comma(clause.joiner))
            or any(phrase.actor for phrase in self.of(sister).phrases)
        ] or clause.continues
        subjects = [self.of(sister) for sister in sisters]
        first, sister = subjects[0], sisters[0]
        if any(other.phrases != first.phrases for other in subjects) or clause.joiner is None:
            return _UNCLEAR
        if first.problem is Skip.IMPERSONAL or (first.phrases and not _agrees(verb, first)):
            return _NONE
        if self._grammar.drops_subjects and sister.verb and verb.form is Form.FINITE:
            named = self._reference.actors_before(verb.start)
            others = [p for p in named if p not in first.phrases and p.start >= sister.start]
            loose = clause.joiner.is_comma or clause.joiner.word.has(Cue.BUT)
            if others and loose and not verb.is_a(VerbClass.SAYING):
                return _UNCLEAR
        return replace(first, written=None)

    def _dropped(self, clause: Clause, parent: Clause, verb: Verb) -> Subject:
        """In "X dijo que no pagó", X is the subject if the sentence offers nobody else."""
        if "subjunctive" in verb.tense:
            asked = parent.verb and parent.verb.is_a(VerbClass.ASKING) and not parent.verb.passive
            addressed = _addressed(parent, self.of(parent)) if asked else None
            return Subject(tuple(addressed.members)) if addressed else _NONE
        subject = self.of(parent)
        offered = self._reference.actors_before(
            max(verb.start, parent.verb.start if parent.verb else 0)
        )
        only = all(phrase in subject.phrases for phrase in offered) and subject.phrases
        personal = any(c.has(Cue.TO_HIM) or c.has(Cue.ME) or c.has(Cue.HIM) for c in verb.clitics)
        personal = personal or any(phrase.after(Cue.AS) for phrase in clause.phrases()[:1])
        if (
            not only
            or personal
            or clause.opens_with(Cue.WHAT)
            or (parent.verb and parent.verb.passive)
        ):
            return _NONE
        return replace(subject, written=None) if _agrees(verb, subject) else _NONE

    def _of_non_finite(self, clause: Clause, verb: Verb) -> Subject:
        if clause.continues:
            return self._shared(clause, verb)
        if verb.form is Form.PARTICIPLE:
            return _qualified(clause)
        parent = clause.parent
        if parent is None:
            return _NONE
        if own := self._own_subject(clause, verb):
            return Subject(tuple(own.members), written=own)
        if is_grounds(clause):
            accused = _accused(parent, self.of(parent))
            return Subject(tuple(accused)) if accused else _UNCLEAR
        return self._controlled(clause, parent, verb)

    def _own_subject(self, clause: Clause, verb: Verb) -> Phrase | None:
        """As in "al llegar Pedro", and in "..., Ames taking command"."""
        if verb.form is Form.GERUND and (named := _absolute(clause)):
            return named
        first = next(iter(clause.after), None)
        is_named = (
            isinstance(first, Phrase)
            and first.is_bare
            and first.actor is EntityType.PERSON
            and first.name
        )
        return (
            first
            if is_named and self._grammar.drops_subjects and isinstance(first, Phrase)
            else None
        )

    def _controlled(self, clause: Clause, parent: Clause, verb: Verb) -> Subject:
        """A gerund or an infinitive takes its subject from the verb that it hangs on."""
        governor, subject = parent.verb, self.of(parent)
        if governor is None or subject.problem:
            return Subject(problem=subject.problem if governor else Skip.NO_SUBJECT)
        addressed = _addressed(parent, subject)
        if (
            verb.form is Form.INFINITIVE
            and governor.is_a(VerbClass.ASKING)
            and not governor.is_a(VerbClass.SAYING)
        ):
            asked = (
                subject.phrases
                if governor.passive
                else tuple(addressed.members)
                if addressed
                else ()
            )
            return Subject(asked) if asked else _UNCLEAR
        involved = (
            addressed
            or governor.clitics
            or any(p.is_pronoun for p in parent.phrases() if p is not subject.written)
        )
        follows_noun = clause.antecedent is not None and not clause.after_comma
        if verb.form is Form.GERUND and not verb.preposition:
            own_verb = clause.antecedent is not None and clause.antecedent is subject.written
            unclear = (
                follows_noun and not own_verb and (involved or not self._grammar.drops_subjects)
            )
            unclear = unclear or (
                involved and self._grammar.adjectives_follow and not verb.is_a(VerbClass.SAYING)
            )
        else:
            known = verb.preposition is None or verb.preposition.has_any(_CONTROLLING)
            unclear = involved or not known or (verb.preposition is None and follows_noun)
        # After a comma, it may as well hang on the clause that the relative interrupts.
        unclear = unclear or (
            clause.after_comma and parent.link is Link.RELATIVE and not parent.after_comma
        )
        may_be_agent = governor.passive and (
            agent_of(parent) or (verb.form is not Form.GERUND and self._grammar.drops_subjects)
        )
        follows_person = (
            follows_noun
            and clause.antecedent
            and clause.antecedent.actor
            and clause.antecedent is not subject.written
            and not self._grammar.drops_subjects
        )
        if unclear or may_be_agent or follows_person or governor.is_a(VerbClass.COPULA):
            return _UNCLEAR
        return replace(subject, written=None)


_CONTROLLING = frozenset({Cue.PURPOSE, Cue.UPON, Cue.WITHOUT})


def agent_of(clause: Clause) -> Phrase | None:
    """Who does it, in a passive. A cause or a deadline after "by" is no agent."""
    for unit in clause.after + (clause.before if clause.is_finite else []):
        if (
            isinstance(unit, Phrase)
            and unit.after(Cue.AGENT)
            and all(p.actor for p in unit.members)
        ):
            is_cause = (
                not unit.name
                and not unit.words[0].has_any(DETERMINERS)
                and not unit.head.entry.plural
            )
            return None if is_cause or (unit.joiner and unit.joiner.has(Cue.OR)) else unit
    return None


def antecedent_of(clause: Clause, verb: Verb | None = None) -> Subject:
    """What a relative stands for, where only one of the phrases before it can be meant."""
    phrase = clause.antecedent
    if phrase is None or phrase.is_pronoun or phrase.is_predicate:
        return _UNCLEAR
    host = clause.parent.verb if clause.parent else None
    if host and host.is_a(VerbClass.COPULA) and phrase.is_bare and not phrase.name:
        return _UNCLEAR
    personal = clause.opens_with(Cue.WHO, Cue.WHOM) and not clause.opens_with(Cue.WHICH)
    choices = [c for c in _endings(phrase) if not personal or all(p.actor for p in c)]
    if verb:
        choices = [choice for choice in choices if _agrees(verb, Subject(choice))]
    actors = [choice for choice in choices if choice[0].actor]
    # In "a contract with Ames that ...", the relative may as well be said of the contract.
    is_near = personal or clause.after_comma or not clause.rivals
    if (len(choices) == 1 and actors and is_near) or (choices and not actors and not clause.rivals):
        return Subject(choices[0])
    return _UNCLEAR


def is_grounds(clause: Clause) -> bool:
    """Whether it tells what someone is accused of."""
    verb, parent = clause.verb, clause.parent
    if not (verb and parent and verb.preposition and verb.preposition.has(Cue.GROUNDS)):
        return False
    accuses = parent.verb is not None and parent.verb.is_a(VerbClass.ACCUSING)
    return accuses or any(NounClass.ACCUSATION in p.head.entry.nouns for p in parent.phrases())


def _endings(phrase: Phrase) -> list[tuple[Phrase, ...]]:
    """The phrase, and each phrase inside it that ends where it does."""
    last = phrase.members[-1]
    choices = [tuple(phrase.members), *([(last,)] if phrase.others else [])]
    inner = last.appositions[-1].of if last.appositions else last.of
    return choices + (
        _endings(inner) if inner and not (last.name and inner.name is last.name) else []
    )


def _qualified(clause: Clause) -> Subject:
    """What a participle is said of."""
    phrase = clause.antecedent
    if phrase is None:
        first = next((unit for unit in clause.after if is_bare(unit)), None)
        opens = clause.parent is not None and not clause.parent.before and not clause.parent.verb
        return Subject((first,), written=first) if opens and isinstance(first, Phrase) else _NONE
    assert clause.verb is not None
    features = clause.verb.head.features
    fitting = [
        [c for c in _endings(top) if _shares_gender(c, features.gender, features.plural)]
        for top in (phrase, *clause.rivals)
    ]
    choices = _likeliest([choices for choices in fitting if choices], clause)
    if not choices or phrase.is_predicate or (len(choices) > 1 and choices[0][0].actor):
        return _UNCLEAR
    # With no gender to go by, "the report of the raid led by Ames" is said of the raid.
    inner = choices[-1][0]
    is_inner = not features.gender and inner.words[0].has(Cue.DEFINITE) and not inner.actor
    return Subject(choices[-1] if is_inner and not clause.after_comma else choices[0])


def _likeliest(fitting: list[list[tuple[Phrase, ...]]], clause: Clause) -> list[tuple[Phrase, ...]]:
    """Of the phrases before a participle, nearest first, the one that it is said of."""
    if len(fitting) < 2:
        return fitting[0] if fitting else []
    assert clause.verb is not None
    suits = [c for c in fitting if NounClass.ACCUSATION in c[0][0].head.entry.nouns]
    of_goods = clause.verb.is_a(VerbClass.ACCUSING, VerbClass.GIVING, VerbClass.TAKING)
    if suits and not of_goods:
        return suits[0] if len(suits) == 1 else []
    return [] if clause.after_comma else fitting[0]


def _shares_gender(choice: tuple[Phrase, ...], gender: object, plural: bool | None) -> bool:
    own = choice[0].head.features
    if choice[0].name_is_place:
        return False
    if len(choice) > 1:
        return plural is not False
    numbers = None in (own.plural, plural) or own.plural == plural
    return bool(choice[0].head.name) or (
        numbers and (None in (own.gender, gender) or own.gender is gender)
    )


def _absolute(clause: Clause) -> Phrase | None:
    named, around = clause.antecedent, clause.parent.after if clause.parent else []
    if clause.after_comma or not (named and named.name and named.is_bare and named in around[1:]):
        return None
    return named if is_comma(around[around.index(named) - 1]) else None


def _own(clause: Clause) -> list[Phrase | Mark | Verb]:
    """What follows the verb, as far as a conjunction."""
    end = next((i for i, u in enumerate(clause.after) if is_mark(u, CONJUNCTIONS)), None)
    return clause.after[:end]


def _has_object(clause: Clause, verb: Verb) -> bool:
    return bool(verb.clitics) or clause.link is Link.RELATIVE or verb.reflexive or verb.passive


def _is_oblique(clause: Clause) -> bool:
    """Whether the relative is anything but the subject or the object."""
    return clause.opener is not None and (
        bool(clause.opener.preposition) or clause.opens_with(Cue.WHERE, Cue.WHOM)
    )


def _is_aside(phrase: Phrase, clause: Clause) -> bool:
    index = clause.before.index(phrase)
    around = clause.before[index - 1 : index + 2 : 2]
    return len(around) == 2 and all(map(is_comma, around)) and not phrase.is_pronoun


def _addressed(clause: Clause, subject: Subject) -> Phrase | None:
    """The person whom the verb acts on or speaks to."""
    for unit in clause.after:
        if isinstance(unit, Phrase) and unit.actor and unit is not subject.written:
            if unit.is_bare or unit.after(Cue.DATIVE):
                return unit
    return None


def _accused(clause: Clause, subject: Subject) -> list[Phrase]:
    against = [p for p in clause.phrases() if p.actor and p.after(Cue.AGAINST)]
    if against:
        return against[0].members if len(against) == 1 else []
    if clause.verb is None or not clause.verb.is_a(VerbClass.ACCUSING):
        return []
    if clause.verb.passive:
        return list(subject.phrases)
    addressed = _addressed(clause, subject)
    return addressed.members if addressed else []


def _is_reflexive(verb: Verb, subject: Subject) -> bool:
    """Whether "se" has a subject that acts, rather than making the verb impersonal."""
    if any(clitic.has_any(_ACCUSATIVE) for clitic in verb.clitics):
        return bool(subject.written)
    named = subject.written is not None and subject.written.name is not None
    if verb.is_a(VerbClass.PRONOMINAL) or (
        verb.is_chain and not verb.is_a(VerbClass.GIVING) and named
    ):
        return not verb.clitics or bool(subject.written and subject.written.actor)
    is_person = named and subject.phrases[0].actor is EntityType.PERSON
    return is_person and not verb.clitics and not verb.is_a(VerbClass.APPOINTING)


def _agrees(verb: Verb, subject: Subject) -> bool:
    if verb.first_person and verb.plural is not None and not subject.first_person:
        return False
    first = subject.phrases[0]
    if verb.plural is None or (first.actor is EntityType.GROUP and not first.head.entry.plural):
        return (
            verb.plural is not True
            or first.head.is_noun(frozenset({NounClass.PART}))
            or first.head.has(Cue.NUMBER)
            or len(subject.phrases) > 1
        )
    if len(subject.phrases) > 1:
        return verb.plural
    plural = first.head.entry.plural if first.head.entry.nouns else first.head.features.plural
    if first.name and not first.head.entry.nouns:
        plural = any(word.features.plural for word in first.words[:-1])
    return plural is None or plural == verb.plural
