"""Decides which words are verbs. The lexicon is asked first, and the tagger breaks ties."""

from regesta.extract.lexical.rules import CLITICS, Rules
from regesta.extract.lexical.words import (
    DETERMINERS,
    PREPOSITIONS,
    RELATIVES,
    ROLES,
    SUBJECT_PRONOUNS,
    Word,
    at,
)
from regesta.lexicon.sections.grammar import Cue, NounClass, VerbClass
from regesta.lexicon.sections.morphology import GERUND, INFINITIVE, PARTICIPLE, Analysis
from regesta.model.identity import EntityType
from regesta.model.text import fold

NON_FINITE = frozenset({INFINITIVE, GERUND, PARTICIPLE})
MODALS = frozenset({Cue.SHALL, Cue.MIGHT})
ASIDES = frozenset({Cue.NOT, Cue.HEARSAY, Cue.ALMOST, Cue.FILLER})

_TAGS = ("VERB", "AUX")
_AUXILIARIES = frozenset({VerbClass.PASSIVE, VerbClass.PERFECT})
_BEFORE_VERBS = SUBJECT_PRONOUNS | MODALS | {Cue.WHO, Cue.REFLEXIVE, Cue.TO_HIM, Cue.ME}
_SPEECH = frozenset({VerbClass.SAYING, VerbClass.ASKING})
_Readings = tuple[Analysis, ...]


def mark_verbs(words: list[Word], rules: Rules) -> None:
    for index, word in enumerate(words):
        if word.entry.analyses or word.pos in _TAGS:
            word.verb = _as_verb(words, index, rules)
            if word.verb is None and word.pos in _TAGS and not word.has_any(MODALS):
                is_participle = any(a.form == PARTICIPLE for a in word.entry.analyses)
                word.pos = "ADJ" if is_participle else "NOUN"


def is_finite(word: Word) -> bool:
    if word.verb is None:
        return word.has_any(MODALS) and word.pos == "AUX"
    return any(a.form not in NON_FINITE for a in word.verb) or (
        not word.verb and word.features.verb_form == "Fin"
    )


def is_aside(word: Word) -> bool:
    """An adverb, which can stand anywhere in a verb group."""
    return word.has_any(ASIDES) or (word.pos == "ADV" and not word.entry.cues)


def _as_verb(words: list[Word], index: int, rules: Rules) -> _Readings | None:
    word, before = words[index], at(words, index - 1)
    helped = _follows_auxiliary(words, index, rules)
    has_agent = at(words, index + 1).has(Cue.AGENT) and not rules.grammar.capitalises_nouns
    if word.is_title or (word.is_capital and not (before.is_punctuation or helped or has_agent)):
        return None
    if NounClass.OTHER in word.entry.nouns and at(words, index + 1).pos not in _TAGS:
        return None
    readings = word.entry.analyses
    if word.pos in _TAGS and not readings:
        if word.entry.nouns and not word.entry.respelled and word.features.verb_form != "Inf":
            return None
        readings = rules.morphology.forms_of(word.lemma, word.low)
    if helped and any(a.form == PARTICIPLE for a in readings):
        is_role = word.is_noun(ROLES) and not at(words, index + 1).has_any(PREPOSITIONS)
        if not (is_role and word.pos == "NOUN"):
            return readings
    is_born = word.has(Cue.NEE) and not at(words, index + 1).is_capital
    if word.entry.cues and not is_born and not _is_verb_despite_cues(word, before, readings):
        return None
    if _is_noun_here(words, index, readings, rules):
        return None
    if before.has_any(PREPOSITIONS) and not before.has(Cue.WHEN):
        readings = tuple(a for a in readings if a.form in (INFINITIVE, GERUND))
        leans = rules.grammar.adjectives_follow and word.pos != "NOUN"
        return readings if readings and (word.pos in _TAGS or leans) else None
    readings = _without_lost_accent(words, index, readings, rules)
    if readings and all(a.form == PARTICIPLE for a in readings):
        return readings if _heads_clause(words, index, rules) else None
    return readings if word.pos in _TAGS or _must_be_verb(words, index, readings, rules) else None


def _follows_auxiliary(words: list[Word], index: int, rules: Rules) -> bool:
    index -= 1
    while is_aside(at(words, index)):
        index -= 1
    return any(rules.verb_classes(a.lemma) & _AUXILIARIES for a in at(words, index).verb or ())


def _is_verb_despite_cues(word: Word, before: Word, readings: _Readings) -> bool:
    """Words such as "said" and "called" are verbs after their subject."""
    if not word.entry.cues <= {Cue.AFORESAID, Cue.CALLED}:
        return False
    is_subject = before.name or before.has_any(_BEFORE_VERBS) or word.features.verb_form == "Fin"
    return bool(is_subject) and any(a.form not in NON_FINITE for a in readings)


def _is_noun_here(words: list[Word], index: int, readings: _Readings, rules: Rules) -> bool:
    word, before, after = words[index], at(words, index - 1), at(words, index + 1)
    is_past = any(a.form.startswith("past_") and "1" not in a.form for a in readings)
    if before.has_any(DETERMINERS) or before.has(Cue.OWNER_MARK):
        if before.start == before.end:
            return not any(a.form == INFINITIVE for a in readings) or word.pos == "NOUN"
        may_stand_alone = before.has_any(CLITICS | SUBJECT_PRONOUNS | RELATIVES | {Cue.PRONOUN})
        if not rules.grammar.adjectives_follow:
            return not (may_stand_alone and before.pos != "DET" and not before.has(Cue.POSSESSIVE))
        is_verb = is_past or (word.pos in _TAGS and before.pos != "DET")
        finite = not readings or any(a.form not in NON_FINITE for a in readings)
        return not (may_stand_alone and is_verb and finite)
    if before.has(Cue.AND) and at(words, index - 2).pos == "NOUN" and not is_past:
        # In "posesión y entrega de", a noun that looks like a verb follows another noun.
        speaks = any(rules.verb_classes(a.lemma) & _SPEECH for a in readings)
        modified = after.has(Cue.OF) or (after.has(Cue.THAT) and not speaks)
        return modified and all(
            a.form not in NON_FINITE and "imperfect" not in a.form for a in readings
        )
    # A heading such as "Demanda contra X" starts with a noun that looks like a verb.
    if NounClass.ACCUSATION in word.entry.nouns and before.is_punctuation and before.text != ",":
        return not (after.name or after.has_any(DETERMINERS | {Cue.PERSONAL_OBJECT}))
    return False


def _without_lost_accent(
    words: list[Word], index: int, readings: _Readings, rules: Rules
) -> _Readings:
    """After a name, a first person that is the past but for its accent is the past."""
    before = at(words, index - 1)
    if before.name and all("1" in a.form for a in readings):
        past = [
            Analysis(a.lemma, "past_sg")
            for a in readings
            if fold(rules.morphology.inflect(a.lemma, "past_sg") or "") == words[index].low
        ]
        if past and not any(word.has(Cue.FIRST_PERSON) for word in words[:index]):
            return tuple(past)
    return readings


def _heads_clause(words: list[Word], index: int, rules: Rules) -> bool:
    """A participle with no auxiliary is an adjective, unless it has complements."""
    word = words[index]
    if rules.grammar.verb_last or not rules.grammar.adjectives_follow:
        return word.pos in _TAGS
    following = index + 1 + is_aside(at(words, index + 1))
    after = at(words, following)
    if word.is_noun(ROLES) and not after.has(Cue.AGENT):
        return False
    is_dated = at(words, following + after.has(Cue.DEFINITE)).date is not None
    return after.has_any(PREPOSITIONS) or after.has(Cue.IF) or is_dated


def _must_be_verb(words: list[Word], index: int, readings: _Readings, rules: Rules) -> bool:
    """Whether to overrule a tagger that saw no verb."""
    word, before, after = words[index], at(words, index - 1), at(words, index + 1)
    forms = {a.form for a in readings}
    finite = {form for form in forms - NON_FINITE if "subjunctive" not in form}
    third = {form for form in finite if "1" not in form}
    if before.has_any(_BEFORE_VERBS) or (before.has(Cue.NOT) and word.pos != "NOUN"):
        return bool(forms)
    if rules.grammar.capitalises_nouns:
        return bool(finite) and not word.is_capital and word.pos != "ADJ"
    leans = rules.grammar.adjectives_follow
    if leans and (word.entry.enclitics or GERUND in forms) and word.pos != "NOUN":
        return True
    unmistakable = (third - {"present_sg"}) | (forms & {"past_1sg"})
    if leans and unmistakable and not word.entry.respelled and word.pos != "ADV":
        return word.pos != "NOUN" or not forms & {"conditional_sg", "imperfect_sg", "present_pl"}
    if PARTICIPLE in forms and after.has(Cue.AGENT):
        return True
    if before.has(Cue.FILLER) or before.text == ",":
        governs = after.has_any(DETERMINERS | {Cue.THAT, Cue.PERSONAL_OBJECT, Cue.AGAINST})
        is_past = "past_sg" in forms and not leans and after.pos not in ("NOUN", "PROPN")
        return bool(third) and (governs or is_past) and not word.is_noun(ROLES)
    is_subject = before.name is not None and before.name.type is EntityType.PERSON
    if is_subject and not word.is_noun(ROLES) and (leans or forms & {"past_sg", "present_sg"}):
        return bool(third) and not any(is_finite(w) for w in words[max(0, index - 3) : index])
    first = index == 0 and word.entry.respelled and any(f.startswith("past") for f in third)
    return first or (
        leans and INFINITIVE in forms and before.verb is not None and word.pos != "NOUN"
    )
