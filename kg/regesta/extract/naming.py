"""Decides what each name names, from the words around it and from the rest of the document."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations

from regesta.extract.documents import Document
from regesta.extract.name_runs import HEADS, Acquaintance, Run, opens_sentence, runs
from regesta.extract.rules import Entry, Rules
from regesta.extract.words import DETERMINERS, PEOPLE, PLACES, PREPOSITIONS, Name, Word, at, joined
from regesta.lexicon.sections.grammar import Cue, NounClass, VerbClass
from regesta.model.identity import EntityType, Sex
from regesta.model.text import fold

_QUOTES = frozenset('“"«‘„')
_LOOK_BACK = 12


def with_marked_names(words: list[Word], marked: Sequence[Name]) -> list[Word]:
    """Makes one word of each name that the file marked up."""
    for name in marked:
        if name.start < words[-1].end and name.end > words[0].start:
            inside = [i for i, w in enumerate(words) if w.start < name.end and w.end > name.start]
            if inside and not any(words[i].name for i in inside):
                words = _with_name(words, inside[0], inside[-1] + 1, name)
    return words


def with_names(
    sentences: list[list[Word]],
    text: str,
    offset: int,
    document: Document,
    people: frozenset[str],
    rules: Rules,
) -> list[list[Word]]:
    """The sentences with each name as one word. `people` are the project's, folded."""
    known = _acquaintance(sentences, document, people)
    found = [runs(words, known, rules) for words in sentences]
    sure = {id(run): _sure_type(run, known, rules) for line in found for run in line}
    usage = _usage([run for line in found for run in line], sure, document)
    named = []
    for words, line in zip(sentences, found, strict=True):
        types = [sure[id(r)] or usage.get(r.key) or _likely_type(r, known, rules) for r in line]
        for run, entity_type in reversed(list(zip(line, types, strict=True))):
            if entity_type:
                start, end = run.own[0].start, run.own[-1].end
                written = " ".join(text[start - offset : end - offset].split())
                name = Name(start, end, written, entity_type, _sex(run, written, rules))
                if name.sex is Sex.FEMALE and len(run.own) == 1 and _is_husbands(run, rules):
                    name.text = f"{words[run.start - 1].text} {written}"
                for title in words[run.titles : run.start]:
                    title.is_title = True
                words = _with_name(words, run.start, run.end, name)
        named.append(_without_honours(words, rules))
    return named


@lru_cache(maxsize=100_000)
def folded_name(name: str) -> str:
    """A catalogue's "Surname, Forename" in running order, without case or accents."""
    surname, _, forename = name.partition(",")
    return " ".join(fold(f"{forename} {surname}").split())


def _with_name(words: list[Word], start: int, end: int, name: Name) -> list[Word]:
    word = joined(words[start:end], name.text, Entry(), "PROPN")
    word.name, word.features = name, words[start].features
    return [*words[:start], word, *words[end:]]


def _without_honours(words: list[Word], rules: Rules) -> list[Word]:
    """Drops the letters after a name, such as "V.C.", which would hide its apposition."""
    kept: list[Word] = []
    for word in words:
        comma = at(kept, len(kept) - 1).text == ","
        if word.is_capital and at(kept, len(kept) - 1 - comma).name and rules.is_honour(word.text):
            del kept[len(kept) - comma :]
        else:
            kept.append(word)
    return kept


def _acquaintance(
    sentences: list[list[Word]], document: Document, people: frozenset[str]
) -> Acquaintance:
    listed = set(map(folded_name, document.known_names))
    capitalised = {word for name in listed for word in name.split()}
    common = set()
    for words in sentences:
        for index, word in enumerate(words):
            if not word.is_capital:
                common.add(word.low)
            elif not opens_sentence(words, index) and not word.entry.nouns:
                capitalised.add(fold(word.text))
    own = {key for key in _candidates(sentences) if key in people} if people else set()
    return Acquaintance(
        people=frozenset(listed | own),
        places=frozenset(" ".join(fold(place).split()) for place in document.known_places),
        words=frozenset(capitalised | {word for name in own for word in name.split()}),
        common=frozenset(map(fold, common)),
    )


def _candidates(sentences: list[list[Word]]) -> Iterable[str]:
    """Every stretch of two to five words that starts and ends with a capital."""
    for words in sentences:
        for start, word in enumerate(words):
            if word.is_capital:
                for end in range(start + 2, min(start + 5, len(words)) + 1):
                    if words[end - 1].is_capital:
                        yield " ".join(fold(w.text) for w in words[start:end] if w.start < w.end)


def _sure_type(run: Run, known: Acquaintance, rules: Rules) -> EntityType | None:
    """What a title, a noun or a list shows it to be."""
    own, before = run.own, at(run.words, run.titles - 1)
    forename = rules.is_forename(own[0].text)
    if run.titles < run.start:
        return EntityType.PERSON
    own_type = _type_of_head(own, rules) if len(own) > 1 and not forename else None
    introduced = _introduced_as(run, rules)
    if found := (introduced or own_type) if own[0].has(Cue.DEFINITE) else (own_type or introduced):
        return found
    if run.key in known.places and not (run.key in known.people and not before.has(Cue.AT)):
        return EntityType.PLACE
    if run.key in known.people or (forename and len(own) > 1):
        return EntityType.PERSON
    return None


def _type_of_head(own: list[Word], rules: Rules) -> EntityType | None:
    if rules.grammar.adjectives_follow or any(word.has(Cue.OF) for word in own):
        return _noun_type(own[0]) or (EntityType.GROUP if any(map(_is_group, own[-2:])) else None)
    if own[-1].label is EntityType.PERSON and own[-1].is_noun(PLACES):
        return None
    return _noun_type(own[-1])


def _is_group(word: Word) -> bool:
    return NounClass.GROUP in word.entry.nouns


def _noun_type(word: Word) -> EntityType | None:
    if word.entry.respelled:
        return None
    if _is_group(word):
        return EntityType.GROUP
    if word.is_noun(PLACES):
        return EntityType.PLACE
    return EntityType.THING if word.is_noun(HEADS) else None


def _introduced_as(run: Run, rules: Rules) -> EntityType | None:
    """The type of the noun in "the mine X", "the town of X" or "a man called X"."""
    words, index = run.words, run.start - 1
    index -= at(words, index).text in _QUOTES
    before = at(words, index)
    if before.has(Cue.CALLED):
        for word in reversed(words[max(0, index - _LOOK_BACK) : index]):
            if found := _noun_type(word) or (EntityType.PERSON if word.is_noun(PEOPLE) else None):
                return found
        return None
    if before.has(Cue.OF) and not rules.is_forename(run.own[0].text):
        noun = at(words, index - 1).entry.nouns
        dwelling = noun & {NounClass.SETTLEMENT, NounClass.NATIVE}
        return EntityType.PLACE if dwelling else None
    if NounClass.DOCUMENT in before.entry.nouns:
        return None
    if before.pos == "ADJ" and not before.entry.nouns and rules.grammar.adjectives_follow:
        before = at(words, index - 1)
    # "In that town John Ames sold": the noun closes a phrase, and a subject follows.
    acts = at(words, run.end).pos in ("VERB", "AUX") or _is_group(before)
    is_subject = rules.is_forename(run.own[0].text) and acts
    return None if is_subject or not rules.grammar.adjectives_follow else _noun_type(before)


def _usage(
    found: list[Run], sure: dict[int, EntityType | None], document: Document
) -> dict[str, EntityType]:
    """What the document shows elsewhere that a name is, or that a short form belongs to."""
    votes: dict[str, Counter[EntityType]] = defaultdict(Counter)
    people = list(map(folded_name, document.known_names))
    for run in found:
        if entity_type := sure[id(run)]:
            votes[run.key][entity_type] += 1
            if entity_type is EntityType.PERSON:
                people.append(run.key)
    usage = {}
    for words in (name.split() for name in set(people)):
        forms = (" ".join(words[a:b]) for a, b in combinations(range(len(words) + 1), 2))
        usage |= {form: EntityType.PERSON for form in forms if len(form.rstrip(".")) > 2}
    return usage | {key: count.most_common(1)[0][0] for key, count in votes.items()}


def _likely_type(run: Run, known: Acquaintance, rules: Rules) -> EntityType | None:
    """What the tagger and the name's place in the sentence suggest, where nothing shows it."""
    own, before = run.own, at(run.words, run.start - 1)
    label = own[-1].label or own[0].label
    if _is_no_name(run, known, rules):
        return None
    if own[0].has(Cue.DEFINITE) or rules.names.is_particle(own[0].low):
        located = before.has_any(PREPOSITIONS) or label is EntityType.PLACE
        return EntityType.PLACE if located else EntityType.THING
    if before.has(Cue.AT) and not at(run.words, run.end).has(Cue.OWNER_MARK):
        return EntityType.PLACE if label or rules.grammar.adjectives_follow else None
    if rules.is_forename(own[0].text) or before.is_noun(PEOPLE) or before.has(Cue.AFORESAID):
        return EntityType.PERSON
    if before.has(Cue.OF) and rules.grammar.of_shows_origin and _is_personal(run):
        return EntityType.PLACE
    if before.has(Cue.TOWARDS) and _moves(at(run.words, run.start - 2), rules):
        return EntityType.PLACE
    if before.has_any(DETERMINERS) and before.pos != "SCONJ":
        is_body = label is EntityType.GROUP and len(own) > 1
        is_named = label is EntityType.PERSON and rules.grammar.capitalises_nouns and len(own) > 1
        return label if label is EntityType.PLACE or is_body or is_named else None
    return _by_position(run, label, rules)


def _is_personal(run: Run) -> bool:
    """Whether "of" before the run follows a name or an office, as in "Ames of Ely"."""
    holder = at(run.words, run.start - 2)
    is_name = holder.is_capital and holder.label is EntityType.PERSON and not holder.entry.nouns
    return is_name or (holder.is_capital and NounClass.TRADE in holder.entry.nouns)


def _moves(word: Word, rules: Rules) -> bool:
    return any(VerbClass.MOVING in rules.verb_classes(a.lemma) for a in word.entry.analyses)


def _is_no_name(run: Run, known: Acquaintance, rules: Rules) -> bool:
    own, before = run.own, at(run.words, run.start - 1)
    if any(character.isdigit() for word in own[:2] for character in word.text):
        return True
    if all(len(word.text.rstrip(".")) < 3 or word.text.count(".") > 1 for word in own):
        return True
    if rules.is_forename(own[0].text):
        return False
    capitals = [word for word in own if word.is_capital]
    if all(fold(word.text) in known.common or _is_common(word, rules) for word in capitals):
        return len(own) == 1 or own[0].label is not EntityType.PERSON
    # The second word of a capitalised office, as in "Juez Municipal".
    in_office = before.is_capital and before.is_noun(PEOPLE) and not before.is_first
    return in_office or (own[-1].is_noun(PEOPLE) and before.has_any(DETERMINERS))


def _is_common(word: Word, rules: Rules) -> bool:
    """English writers capitalise any word, so there a verb's form is no name either."""
    is_verb = word.entry.analyses and not (rules.grammar.adjectives_follow or word.label)
    return bool(word.entry.nouns or is_verb) and not word.entry.respelled


def _by_position(run: Run, label: EntityType | None, rules: Rules) -> EntityType | None:
    own, before, after = run.own, at(run.words, run.start - 1), at(run.words, run.end)
    governed = before.has_any(PREPOSITIONS)
    acts = not governed and (after.pos in ("VERB", "AUX") or bool(after.entry.analyses))
    if len(own) == 1:
        if acts and own[0].pos == "PROPN" and (label or rules.grammar.adjectives_follow):
            is_person = rules.grammar.adjectives_follow and label is not EntityType.PLACE
            return EntityType.PERSON if is_person else label
        return label if label is not EntityType.GROUP and own[0].pos == "PROPN" else None
    if label is EntityType.PLACE and governed and not before.has_any(_PERSONAL):
        return label
    if any(word.entry.nouns and not word.entry.respelled for word in own) and not acts:
        return label if label is not EntityType.PERSON or own[0].label is label else None
    proper = all(word.pos == "PROPN" for word in own if word.is_capital)
    if (
        label is EntityType.PERSON
        or acts
        or (
            proper and not (before.has(Cue.OF) and not at(run.words, run.start - 2).is_noun(PEOPLE))
        )
    ):
        return EntityType.PERSON
    return label


_PERSONAL = frozenset({Cue.AGENT, Cue.AGAINST, Cue.WITH, Cue.PERSONAL_OBJECT})


def _is_husbands(run: Run, rules: Rules) -> bool:
    """Without her title, "Mrs. Ames" would be one mention with Mr. Ames."""
    is_surname = run.titles < run.start and not rules.is_forename(run.own[0].text)
    return is_surname and rules.names.wives_take_surname


def _sex(run: Run, written: str, rules: Rules) -> Sex | None:
    titles = {rules.names.title_sex(word.text) for word in run.words[run.titles : run.start]}
    if Sex.FEMALE in titles or Sex.MALE in titles:
        return Sex.FEMALE if Sex.FEMALE in titles else Sex.MALE
    return rules.names.parse(written).sex if any(w.is_noun(PEOPLE) for w in run.own[1:]) else None
