"""Claims that a noun makes of a person: "daughter of A", "weaver", "vecino de Tadó"."""

from collections.abc import Iterator
from dataclasses import dataclass

from regesta.extract.lexical.words import RELATIONS, ROLES
from regesta.extract.meaning.reference import Reference
from regesta.extract.meaning.subjects import Subjects
from regesta.extract.syntax.clauses import Clause
from regesta.extract.syntax.units import Phrase, Verb
from regesta.lexicon.sections.grammar import Cue, NounClass, VerbClass
from regesta.model.identity import EntityType, Sex


@dataclass(frozen=True, slots=True)
class Relation:
    kind: str
    person: Phrase
    role: str
    noun: Phrase | None = None
    """The phrase whose words are the term."""
    whole_term: bool = False
    """Its complement is no participant, and so belongs to the term: "owner of the mill"."""
    others: tuple[Phrase, ...] = ()
    other_role: str = ""
    verb: Verb | None = None
    """The copula, where one links the two."""


def relations(clause: Clause, subjects: Subjects, reference: Reference) -> Iterator[Relation]:
    """What the clause's appositions, its copula and its "as X" say."""
    for top in clause.phrases():
        for phrase in top.within():
            yield from _of_appositions(phrase, reference)
    if clause.verb is None:
        return
    subject = subjects.of(clause)
    people = [phrase for phrase in subject.phrases if phrase.actor is EntityType.PERSON]
    if clause.verb.is_a(VerbClass.COPULA):
        yield from _of_copula(clause, clause.verb, people)
    for capacity in clause.phrases():
        if capacity.after(Cue.AS) and capacity.head.is_noun(ROLES) and not capacity.name:
            for person in _in_capacity(capacity, clause, subjects):
                yield from _said_of(person, capacity, clause.verb)


def _of_appositions(first: Phrase, reference: Reference) -> Iterator[Relation]:
    for index, person in enumerate(first.members):
        for noun in person.appositions:
            if noun.head.entry.plural:
                yield from (
                    r for one in first.members[: index + 1] if index for r in _said_of(one, noun)
                )
            elif person is first:
                yield from _said_of(person, noun, owner=_owner(noun, person, reference))
    if not (first.name and first.actor is EntityType.PERSON):
        return
    if first.head.is_noun(RELATIONS) and first.opens_with(Cue.POSSESSIVE):
        if owner := _owner(first, first, reference):
            yield from _said_of(first, first, owner=owner)
    elif first.of and first.of.name_is_place and not first.head.entry.nouns:
        yield Relation("nativity", first, "subject", others=(first.of,), other_role="place")


def _of_copula(clause: Clause, verb: Verb, people: list[Phrase]) -> Iterator[Relation]:
    first = next((unit for unit in clause.after if isinstance(unit, Phrase)), None)
    # In "the mill, of which he is owner", the noun alone would say too little.
    if (
        first is None
        or first.preposition
        or first.name
        or (clause.opener and clause.opener.preposition)
    ):
        return
    for noun in first.members:
        if noun.head.is_noun(ROLES) and bool(noun.head.entry.plural) == (len(people) > 1):
            for person in people:
                yield from _said_of(person, noun, verb)


def _in_capacity(capacity: Phrase, clause: Clause, subjects: Subjects) -> list[Phrase]:
    """Who acts "as attorney": the one who acts, unless someone else stands nearer."""
    assert clause.verb is not None
    doers = list(subjects.doers(clause))
    if capacity in clause.before:
        people = list(subjects.of(clause).phrases)
    else:
        index = clause.after.index(capacity)
        nearer = [
            u for u in clause.after[:index] if isinstance(u, Phrase) and u.actor and u not in doers
        ]
        if clause.verb.is_a(VerbClass.APPOINTING):
            rest = [
                u
                for u in clause.after
                if isinstance(u, Phrase) and u.actor and u is not capacity and u not in doers
            ]
            objects = [p for p in rest if p.is_bare or p.after(Cue.PERSONAL_OBJECT)]
            patients = list(subjects.of(clause).phrases) if clause.verb.passive else []
            people = patients or (objects[0].members if objects else doers * clause.verb.reflexive)
        else:
            after_agent = not clause.verb.passive or any(u in doers for u in clause.after[:index])
            has_object = clause.verb.clitics or any(p.is_pronoun for p in clause.phrases())
            people = [] if nearer or has_object or not after_agent else doers
    fits = bool(capacity.head.entry.plural) == (len(people) > 1)
    return [p for p in people if p.actor is EntityType.PERSON and p.name] if fits else []


def _owner(noun: Phrase, person: Phrase, reference: Reference) -> Phrase | None:
    """Whose "his son" is, where the sentence has named only one other person."""
    if not noun.opens_with(Cue.POSSESSIVE):
        return None
    possessive = noun.words[0]
    if possessive.has(Cue.MY):
        speakers = reference.speaker(noun.start)
        return speakers[0] if len(speakers) == 1 else None
    others = [p for p in reference.actors_before(min(noun.start, person.start)) if p is not person]
    return reference.person(possessive, other_than=[person]) if len(others) == 1 else None


def _said_of(
    person: Phrase, noun: Phrase, verb: Verb | None = None, owner: Phrase | None = None
) -> Iterator[Relation]:
    classes = noun.head.entry.nouns
    complements = (
        (owner,) if owner else tuple(noun.of.members) if noun.of and noun is not person else ()
    )
    actors = tuple(phrase for phrase in complements if phrase.actor)
    people = tuple(
        phrase
        for phrase in actors
        if phrase.actor is EntityType.PERSON and (phrase.name or phrase.of)
    )
    places = tuple(phrase for phrase in complements if phrase.name_is_place)[:1]
    if noun.opens_with(Cue.POSSESSIVE) and not owner:
        return
    if classes & {NounClass.RESIDENT, NounClass.NATIVE}:
        kind = "residence" if NounClass.RESIDENT in classes else "nativity"
        if places:
            yield Relation(kind, person, "subject", noun, False, places, "place", verb)
    elif classes & RELATIONS:
        yield from _of_kin(person, noun, people, verb)
    elif not classes or classes & ROLES:
        kind = "status" if NounClass.STATUS in classes else "occupation"
        named = actors if all(actor.name for actor in actors) and actors == complements else ()
        yield Relation(kind, person, "subject", noun, not named, named, "principal", verb)


def _of_kin(
    person: Phrase, noun: Phrase, people: tuple[Phrase, ...], verb: Verb | None
) -> Iterator[Relation]:
    classes = noun.head.entry.nouns
    if not people:
        if (
            NounClass.SPOUSE in classes
            and not noun.of
            and not noun.head.is_noun(frozenset({NounClass.PERSON}))
        ):
            yield Relation("status", person, "subject", noun, verb=verb)
    elif NounClass.CHILD in classes:
        yield Relation("parentage", person, "child", noun, False, people, "parent", verb)
    elif NounClass.PARENT in classes:
        role = {Sex.MALE: "father", Sex.FEMALE: "mother", None: "parent"}[
            None if noun.head.entry.plural else noun.head.entry.sex
        ]
        yield from (
            Relation("parentage", person, role, noun, False, (child,), "child", verb)
            for child in people
        )
    elif NounClass.SPOUSE in classes:
        yield Relation("marriage", person, "spouse", noun, False, people[:1], "spouse", verb)
    else:
        yield from (
            Relation("kinship", person, "relative", noun, False, (one,), "related_to", verb)
            for one in people
        )
