"""Reads a batch of text from end to end: words, tags, names, clauses, claims."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from regesta.extract.documents import Document, Result, Skip
from regesta.extract.lexical.joining import with_dates, with_set_phrases
from regesta.extract.lexical.naming import with_marked_names, with_names
from regesta.extract.lexical.passages import Passage
from regesta.extract.lexical.rules import Rules, rules_for
from regesta.extract.lexical.tagging import tagger
from regesta.extract.lexical.tokens import sentences
from regesta.extract.lexical.words import Name, Word
from regesta.extract.meaning.drafting import Sentence
from regesta.extract.meaning.mentions import Mentions
from regesta.extract.meaning.stance import Stance
from regesta.lexicon import Lexicon
from regesta.model.claims import Modality
from regesta.model.drafts import ClaimDraft, Findings

_LONGEST_SENTENCE = 220
"""In words. Beyond it there is no telling which subject or negation a verb falls under."""


@dataclass(frozen=True)
class Part:
    """A document, or a stretch of a long one. The document's `text` is that stretch."""

    document: Document
    offset: int
    passages: tuple[Passage, ...]
    is_last: bool


@dataclass(frozen=True)
class Batch:
    """Parts in one language, with all that a process needs to read them."""

    lexicon: Lexicon
    pipeline: Path
    people: frozenset[str]
    parts: tuple[Part, ...]


def read_batch(batch: Batch) -> list[tuple[Result, bool]]:
    """Each part's result, and whether it ends its document."""
    rules = rules_for(batch.lexicon)
    divided = [[sentences(passage, rules) for passage in part.passages] for part in batch.parts]
    tagger(batch.pipeline).tag([passage for part in divided for passage in part if passage])
    return [
        (_read(part, words, batch.people, rules), part.is_last)
        for part, words in zip(batch.parts, divided, strict=True)
    ]


def _read(
    part: Part, divided: list[list[list[Word]]], people: frozenset[str], rules: Rules
) -> Result:
    document = part.document
    marked = [
        Name(
            span.start,
            span.end,
            " ".join(span.form.split()) or mention.name,
            mention.type,
            mention.sex,
            mention.key,
        )
        for mention in document.mentions
        for span in mention.spans
    ]
    prepared: list[list[Word]] = []
    torn: set[int] = set()
    for passage, found in zip(part.passages, divided, strict=True):
        end = passage.start + len(passage.text)
        names = [name for name in marked if name.start < end and name.end > passage.start]
        torn.update([len(prepared)] if passage.torn else [])
        for words in found:
            words = with_dates(with_marked_names(words, names), passage, document.calendar, rules)
            prepared.append(with_set_phrases(words, rules))
    mentions = Mentions(
        document.text, part.offset, capitalises_nouns=rules.grammar.capitalises_nouns
    )
    skipped = Counter[str]()
    claims: list[ClaimDraft] = []
    for index, words in enumerate(
        with_names(prepared, document.text, part.offset, document, people, rules)
    ):
        mentions.add_names(words)
        if index in torn or len(words) > _LONGEST_SENTENCE:
            skipped[Skip.TOO_LONG.value] += 1
        else:
            claims += _claims(words, mentions, skipped, rules)
    unique = tuple(dict.fromkeys(claims))
    return Result(
        document.id, Findings(mentions=tuple(mentions.drafts()), claims=unique), dict(skipped)
    )


def _claims(
    words: list[Word], mentions: Mentions, skipped: Counter[str], rules: Rules
) -> Iterator[ClaimDraft]:
    asks = any(word.text == "¿" for word in words) or any(w.text == "?" for w in words[-2:])
    stance = Stance(problem=Skip.QUESTION) if asks else Stance()
    span = (words[0].start, words[-1].end)
    outside, inside = _without_brackets(words)
    if outside:
        yield from Sentence(outside, stance, span, mentions, rules).claims(skipped)
    for aside in inside:
        # Whose words a bracket holds is seldom clear, so only a whole sentence in one is asserted.
        own = stance if len(outside) < 2 else stance.at_most(Modality.REPORTED)
        yield from (
            c for c in Sentence(aside, own, span, mentions, rules).claims(skipped) if not c.held
        )


def _without_brackets(words: list[Word]) -> tuple[list[Word], list[list[Word]]]:
    """The words outside round brackets, and those within each pair. Square ones are an editor's."""
    outside: list[Word] = []
    inside: list[list[Word]] = []
    depth = 0
    for word in words:
        if word.text == "(":
            inside += [] if depth else [[]]
            depth += 1
        elif word.text == ")":
            depth = max(0, depth - 1)
        elif word.text not in ("[", "]"):
            (inside[-1] if depth else outside).append(word)
    return outside, [aside for aside in inside if len(aside) > 1]
