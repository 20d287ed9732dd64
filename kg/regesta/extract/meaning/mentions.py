"""Collects a text's mentions, and words its phrases as participants."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from regesta.extract.lexical.words import Name, Word
from regesta.extract.syntax.units import Phrase
from regesta.model.drafts import MentionDraft
from regesta.model.identity import EntityType, Sex, Span

_PAIRS = {"(": ")", "“": "”", "«": "»", "‘": "’", "[": "]"}


@dataclass(slots=True)
class _Found:
    name: str
    type: EntityType
    named: bool
    spans: list[Span] = field(default_factory=list)
    sexes: set[Sex] = field(default_factory=set)


class Mentions:
    """`text` is a stretch of a source's text that starts at `offset`."""

    def __init__(self, text: str, offset: int, *, capitalises_nouns: bool) -> None:
        self._capitalises_nouns = capitalises_nouns
        self._text = text
        self._offset = offset
        self._found: dict[str, _Found] = {}

    def slice(self, start: int, end: int) -> str:
        return self._text[start - self._offset : end - self._offset]

    def wording(self, start: int, end: int, first: Word | None = None) -> str:
        """The words on one line, with the article that a contraction hides and closed quotes."""
        written = self.slice(start, end)
        for opening, closing in _PAIRS.items():
            if written.count(opening) > written.count(closing):
                closes = self.slice(end, end + 2).lstrip(".").startswith(closing)
                written = written + closing if closes else written.replace(opening, "")
        written += '"' * (written.count('"') % 2)
        article = [first.text] if first and first.start == first.end else []
        return " ".join([*article, *written.split()])

    def add_names(self, words: Iterable[Word]) -> None:
        for word in words:
            if (name := word.name) and name.type and name.key is None:
                name.key = f"{name.type}:{name.text}"
                found = self._found.setdefault(name.key, _Found(name.text, name.type, named=True))
                found.spans.append(self._span(name.start, name.end))
                self.note_sex(name, name.sex)

    def note_sex(self, name: Name, sex: Sex | None) -> None:
        if sex and name.key in self._found:
            self._found[name.key].sexes.add(sex)

    def key(self, phrase: Phrase) -> str | None:
        """The mention that a phrase is. Someone who is only described gets one of their own."""
        if phrase.name:
            return phrase.name.key
        if phrase.actor is None:
            return None
        key = f"described:{phrase.start}:{phrase.end}"
        if key not in self._found:
            sex = phrase.head.entry.sex if phrase.actor is EntityType.PERSON else None
            spans = [self._span(phrase.start, phrase.end)]
            self._found[key] = _Found(
                self.text_of(phrase), phrase.actor, False, spans, {sex} if sex else set()
            )
        return key

    def text_of(self, phrase: Phrase, end: int | None = None) -> str:
        if phrase.name and phrase.actor is EntityType.PERSON:
            return phrase.name.text
        first = phrase.words[0]
        text = self.wording(phrase.start, end or phrase.end, first)
        # The capital that only opens the sentence would be wrong inside another.
        is_common = first.entry.cues or (first.text.istitle() and not self._capitalises_nouns)
        return (
            text[0].lower() + text[1:]
            if first.is_first and is_common and not first.is_title
            else text
        )

    def drafts(self) -> list[MentionDraft]:
        return [
            MentionDraft(
                key=key,
                name=found.name,
                type=found.type,
                named=found.named,
                sex=next(iter(found.sexes)) if len(found.sexes) == 1 else None,
                spans=tuple(found.spans),
            )
            for key, found in self._found.items()
        ]

    def _span(self, start: int, end: int) -> Span:
        return Span(start=start, end=end, form=self.slice(start, end))
