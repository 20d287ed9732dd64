"""Reads a run of verbs as one: "had not been sold", "promised to pay", "se lo vendió"."""

from dataclasses import replace

from regesta.extract.lexical.rules import CLITICS, Rules
from regesta.extract.lexical.verb_words import MODALS, NON_FINITE, is_aside
from regesta.extract.lexical.words import DETERMINERS, PREPOSITIONS, SUBJECT_PRONOUNS, Word, at
from regesta.extract.syntax.units import Form, Verb
from regesta.lexicon.sections.grammar import Cue, VerbClass
from regesta.lexicon.sections.morphology import GERUND, INFINITIVE, PARTICIPLE, Analysis
from regesta.model.claims import Modality

_FORMS = {INFINITIVE: Form.INFINITIVE, GERUND: Form.GERUND, PARTICIPLE: Form.PARTICIPLE}
_TAGGED_FORMS = {"Inf": Form.INFINITIVE, "Ger": Form.GERUND, "Part": Form.PARTICIPLE}
# Where a word has several readings, the likeliest in a source comes first.
_LIKELIEST = ("past_sg", "past_pl", "present_sg", "present_pl", "imperfect_sg", "imperfect_pl")


def verb_group(
    words: list[Word], index: int, rules: Rules, preposition: Word | None = None
) -> tuple[Verb, int] | None:
    """The verb group that starts at `index`, if one does, and where it ends."""
    first = _skip(words, index, rules)
    word = at(words, first)
    if word.verb is None and not _is_modal(word):
        return None
    if rules.grammar.verb_last:
        words = _auxiliary_first(words, first)
    verb = _first(words, first, rules, preposition)
    _take(verb, words[index:first], rules)
    verb.start = words[index].start
    if (before := at(words, index - 1)).has_any(
        SUBJECT_PRONOUNS
    ) and not rules.grammar.drops_subjects:
        verb.pronoun = before
    end = first + 1
    while step := _next(verb, words, end, rules):
        chained, following = step
        _take(chained, words[end:following], rules)
        verb, end = chained, following + 1
    verb.end = max(word.end for word in words[first:end])
    return verb, _with_trailers(verb, words, end, rules)


def _auxiliary_first(words: list[Word], first: int) -> list[Word]:
    """Reverses a run of verbs that closes its clause, as "verkauft worden ist" does."""
    end = first
    while at(words, end).verb is not None:
        end += 1
    closes = at(words, end).is_punctuation or at(words, end).has(Cue.AND)
    opens_with_finite = words[first].features.verb_form == "Fin"
    if end - first < 2 or not closes or opens_with_finite:
        return words
    return [*words[:first], *reversed(words[first:end]), *words[end:]]


def completed(auxiliary: Verb, verb: Verb, rules: Rules) -> Verb | None:
    """One group of an auxiliary and a verb that other words stand between, if they make one."""
    wanted = [PARTICIPLE] if auxiliary.is_a(VerbClass.PERFECT, VerbClass.PASSIVE) else []
    is_modal = auxiliary.is_a(VerbClass.ASPECT, VerbClass.INTENDING, VerbClass.FUTURE)
    wanted += [INFINITIVE] if is_modal or auxiliary.head.verb is None else []
    reading = next((a for a in verb.head.verb or () if a.form in wanted), None)
    whole = reading and _chain(auxiliary, verb.head, reading, None, rules)
    if whole:
        whole.negated |= verb.negated
        whole.doubtful |= verb.doubtful
        whole.passive |= verb.passive and verb.is_chain
        whole.reflexive |= verb.reflexive
        whole.modality = whole.modality or verb.modality
        whole.start = verb.start
    return whole


def _is_modal(word: Word) -> bool:
    return word.has_any(MODALS) and word.pos != "NOUN" and (word.is_first or not word.is_capital)


def _is_clitic(word: Word, rules: Rules) -> bool:
    is_written = word.start < word.end
    return rules.grammar.adjectives_follow and word.has_any(CLITICS) and is_written


def _skip(words: list[Word], index: int, rules: Rules) -> int:
    while (word := at(words, index)).verb is None and (is_aside(word) or _is_clitic(word, rules)):
        index += 1
    return index


def _take(verb: Verb, words: list[Word], rules: Rules) -> None:
    """Give the group its negation, its hedges and its pronouns."""
    for word in words:
        if word.has(Cue.NOT):
            verb.doubtful |= verb.negated
            verb.negated = True
        elif word.has(Cue.HEARSAY):
            verb.modality = verb.modality or Modality.REPORTED
        elif word.has(Cue.ALMOST):
            verb.doubtful = True
        elif word.has(Cue.REFLEXIVE):
            verb.reflexive, verb.oneself = True, word
        elif _is_clitic(word, rules):
            verb.clitics.append(word)


def _first(words: list[Word], index: int, rules: Rules, preposition: Word | None) -> Verb:
    word = words[index]
    verb = Verb(word, word.start, word.end, None, frozenset(), Form.FINITE, preposition=preposition)
    if word.verb is None:
        verb.modality, verb.tense = Modality.INTENDED, "future"
        verb.doubtful = word.has(Cue.CAN)
        return verb
    if not word.verb:
        verb.form = _TAGGED_FORMS.get(word.features.verb_form, Form.FINITE)
        verb.passive = verb.form is Form.PARTICIPLE
        return verb
    reading = min(word.verb, key=lambda a: _unlikeliness(a, words, index, rules))
    verb.lemma, verb.classes = reading.lemma, rules.verb_classes(reading.lemma)
    verb.form = _FORMS.get(reading.form, Form.FINITE)
    verb.passive = verb.form is Form.PARTICIPLE
    if verb.form is Form.FINITE:
        verb.tense, _, person = reading.form.rpartition("_")
        verb.first_person = person.startswith("1")
        numbers = {a.form.endswith("pl") for a in word.verb if a.form.startswith(verb.tense)}
        shows_number = len(numbers) == 1 and reading.form not in rules.morphology.same.values()
        verb.plural = person.endswith("pl") if shows_number else None
        modalities = {"future": Modality.INTENDED, "conditional": Modality.INTENDED}
        verb.modality = modalities.get(verb.tense)
    return verb


def _unlikeliness(
    reading: Analysis, words: list[Word], index: int, rules: Rules
) -> tuple[int, ...]:
    word, after = words[index], at(words, index + 1)
    tagged = word.features.verb_form
    if reading.form == PARTICIPLE:
        before = at(words, index - 1)
        follows_subject = before.name is not None or before.pos == "PRON"
        takes_object = after.has_any(DETERMINERS | CLITICS | {Cue.AND, Cue.THAT}) or after.is_title
        fits = after.has(Cue.AGENT) or (
            tagged == "Part" and not follows_subject and not takes_object
        )
        fits = fits and not rules.verb_classes(reading.lemma) & _NEVER_PASSIVE
        form = -1 if fits else 20
    elif reading.form in NON_FINITE:
        governed = at(words, index - 1).has_any(PREPOSITIONS) or rules.grammar.verb_last
        form = -1 if tagged == "Ger" or (tagged == "Inf" and governed) else 10
    else:
        form = _LIKELIEST.index(reading.form) if reading.form in _LIKELIEST else 8
    moves = VerbClass.MOVING in rules.verb_classes(reading.lemma)
    goes = after.has(Cue.TOWARDS) or at(words, index - 1).has(Cue.REFLEXIVE)
    return form, moves != goes, reading.lemma != word.lemma


_NEVER_PASSIVE = frozenset({VerbClass.INTRANSITIVE, VerbClass.MOVING})


def _next(verb: Verb, words: list[Word], end: int, rules: Rules) -> tuple[Verb, int] | None:
    index = _skip(words, end, rules)
    index += at(words, index).has(Cue.REFLEXIVE)
    if at(words, index).text.startswith("-"):
        index += 1
    link = at(words, index) if at(words, index).has(Cue.LINK) else None
    if link:
        index = _skip(words, index + 1, rules)
    word = at(words, index)
    if word.verb == () and not link and word.features.verb_form != "Fin":
        form = {"Part": PARTICIPLE, "Ger": GERUND}.get(word.features.verb_form, INFINITIVE)
        chained = _chain(verb, word, Analysis("", form), None, rules)
        return (chained, index) if chained else None
    readings = word.verb or (word.entry.analyses if verb.head.verb is None else ())
    for reading in sorted(readings, key=lambda a: a.form != PARTICIPLE):
        if reading.form in NON_FINITE and (chained := _chain(verb, word, reading, link, rules)):
            word.verb = readings
            return chained, index
    return None


def _chain(
    verb: Verb, word: Word, reading: Analysis, link: Word | None, rules: Rules
) -> Verb | None:
    """The group with one more verb, if its last verb can govern that one."""
    classes = rules.verb_classes(reading.lemma)
    more = replace(
        verb,
        head=word,
        end=word.end,
        lemma=reading.lemma or None,
        classes=classes,
        clitics=list(verb.clitics),
        is_chain=True,
    )
    _take(more, _enclitics(verb.head, rules), rules)
    if reading.form == PARTICIPLE:
        return None if link else _with_participle(verb, more)
    if reading.form == GERUND:
        return more if verb.is_a(VerbClass.MANAGING if link else VerbClass.PROGRESSIVE) else None
    return more if verb.head.verb is None else _with_infinitive(verb, more, link)


def _with_participle(verb: Verb, more: Verb) -> Verb | None:
    if verb.is_a(VerbClass.PASSIVE):
        more.passive = not (more.classes & _NEVER_PASSIVE or more.is_a(VerbClass.COPULA))
        more.passive &= not more.is_a(VerbClass.MARRYING) and not verb.reflexive
        return more
    if verb.is_a(VerbClass.PERFECT):
        # "Habría vendido" and "would have sold" tell of a rumour, or of what never happened.
        more.doubtful |= verb.modality is Modality.INTENDED
        more.passive = False
        return more
    return None


def _with_infinitive(verb: Verb, more: Verb, link: Word | None) -> Verb | None:
    more.passive, more.reflexive = False, verb.reflexive and not verb.is_a(VerbClass.PRONOMINAL)
    if (verb.passive and verb.is_a(VerbClass.SAYING)) or verb.is_a(VerbClass.SEEMING):
        more.modality = Modality.REPORTED
        more.doubtful |= verb.negated
    elif verb.passive:
        return None
    elif verb.is_a(VerbClass.REFUSING) and link:
        more.doubtful |= verb.negated
        more.negated = True
    elif verb.is_a(VerbClass.INTENDING, VerbClass.FUTURE):
        if verb.is_a(VerbClass.ASKING) and verb.is_a(VerbClass.PRONOMINAL) and not verb.reflexive:
            return None
        # What someone could not or would not do, they did not do.
        undone = verb.negated and verb.tense == "past" and not link
        more.modality = verb.modality if undone else Modality.INTENDED
        more.doubtful |= verb.is_a(VerbClass.ABLE) and not undone
    elif not verb.is_a(VerbClass.ASPECT, VerbClass.MANAGING):
        return None
    return more


def _enclitics(word: Word, rules: Rules) -> list[Word]:
    return [Word(p, word.end - 1, word.end, p, rules.entry(p)) for p in word.entry.enclitics]


def _with_trailers(verb: Verb, words: list[Word], end: int, rules: Rules) -> int:
    """Takes in the pronouns, the negation and the particle that follow the verb."""
    _take(verb, _enclitics(verb.head, rules), rules)
    while True:
        word = at(words, end)
        leans = word.text.startswith("-") and word.has_any(CLITICS)
        own = word.has(Cue.REFLEXIVE) and not rules.grammar.adjectives_follow
        denies = (
            word.has(Cue.NOT)
            and at(words, end + 1).verb is None
            and not rules.grammar.drops_subjects
        )
        if leans or own or denies:
            _take(verb, [word], rules)
        elif (
            word.has(Cue.PARTICLE)
            and not (verb.particle or rules.grammar.verb_last)
            and word.pos != "ADJ"
        ):
            verb.particle = word
        else:
            return end
        verb.end = word.end if own or leans or word is verb.particle else verb.end
        end += 1
