"""Makes one word of each name, typed by the words around it and by the rest of the document."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations

from regesta.extract.documents import Document
from regesta.extract.lexical.name_runs import Acquaintance, Run, opens_sentence, runs
from regesta.extract.lexical.name_types import likely_type, sure_type
from regesta.extract.lexical.rules import Entry, Rules
from regesta.extract.lexical.words import (
    PEOPLE,
    Name,
    Word,
    at,
    joined,
)
from regesta.model.identity import EntityType, Sex
from regesta.model.text import fold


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
    sure = {id(run): sure_type(run, known, rules) for line in found for run in line}
    usage = _usage([run for line in found for run in line], sure, document)
    named = []
    for words, line in zip(sentences, found, strict=True):
        types = [sure[id(r)] or usage.get(r.key) or likely_type(r, known, rules) for r in line]
        for run, entity_type in reversed(list(zip(line, types, strict=True))):
            if entity_type:
                start, end = run.own[0].start, run.own[-1].end
                written = " ".join(text[start - offset : end - offset].split())
                name = Name(start, end, written, entity_type, _sex(run, written, rules))
                if name.sex is Sex.FEMALE and _is_husbands(run, rules):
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
    usage: dict[str, EntityType] = {}
    for words in (name.split() for name in set(people)):
        forms = (" ".join(words[a:b]) for a, b in combinations(range(len(words) + 1), 2))
        usage |= {form: EntityType.PERSON for form in forms if len(form.rstrip(".")) > 2}
    return usage | {key: count.most_common(1)[0][0] for key, count in votes.items()}


def _is_husbands(run: Run, rules: Rules) -> bool:
    """Without her title, "Mrs. Ames" or "Mrs. John Ames" would be one mention with John Ames."""
    first = run.own[0].text
    is_surname = len(run.own) == 1 and not rules.is_forename(first)
    is_his = is_surname or rules.likely_sex(first) is Sex.MALE
    return run.titles < run.start and is_his and rules.names.wives_take_surname


def _sex(run: Run, written: str, rules: Rules) -> Sex | None:
    titles = {rules.names.title_sex(word.text) for word in run.words[run.titles : run.start]}
    if Sex.FEMALE in titles or Sex.MALE in titles:
        return Sex.FEMALE if Sex.FEMALE in titles else Sex.MALE
    return rules.names.parse(written).sex if any(w.is_noun(PEOPLE) for w in run.own[1:]) else None
