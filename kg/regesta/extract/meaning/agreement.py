"""Whether phrases can be the subject of a verb, or what a participle is said of."""

from collections.abc import Sequence

from regesta.extract.syntax.units import Phrase, Verb
from regesta.lexicon.sections.grammar import Cue, NounClass
from regesta.model.identity import EntityType


def agrees(verb: Verb, phrases: Sequence[Phrase], *, first_person: bool = False) -> bool:
    if verb.plural is None:
        return True
    if verb.first_person and not first_person:
        return False
    if len(phrases) > 1:
        return verb.plural
    phrase, head = phrases[0], phrases[0].head
    if phrase.actor is EntityType.GROUP and (
        NounClass.PART in head.entry.nouns or head.has(Cue.NUMBER)
    ):
        return True
    if head.entry.nouns:
        plural = head.entry.plural
    elif phrase.name:
        plural = any(word.features.plural for word in phrase.words[:-1])
    else:
        plural = head.features.plural
    return plural is None or plural == verb.plural


def agrees_with_participle(verb: Verb, phrases: Sequence[Phrase]) -> bool:
    own, wanted = phrases[0].head.features, verb.head.features
    if phrases[0].name_is_place:
        return False
    if len(phrases) > 1:
        return wanted.plural is not False
    numbers = None in (own.plural, wanted.plural) or own.plural == wanted.plural
    genders = None in (own.gender, wanted.gender) or own.gender is wanted.gender
    return bool(phrases[0].head.name) or (numbers and genders)
