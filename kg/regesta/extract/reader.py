"""The extractor: documents in, mentions and claims out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, groupby, islice
from pathlib import Path
from types import MappingProxyType

from regesta.extract import pipelines
from regesta.extract.documents import Document, Result, Skip
from regesta.extract.findings import Batch, Part, read_batch
from regesta.extract.lexical.naming import folded_name
from regesta.extract.lexical.passages import Passage, passages
from regesta.extract.workers import cores, in_parallel
from regesta.lexicon import Lexicons
from regesta.lexicon.sections.grammar import Grammar
from regesta.model.drafts import Findings, MentionDraft

__all__ = ["VERSION", "Document", "Result", "Skip", "can_read", "read"]

VERSION = "1"
"""Raised whenever the rules may read a passage differently."""

_BATCH_CHARACTERS = 16_000
_PART_CHARACTERS = 40_000
# A worker takes seconds to load its model, so a smaller job is done sooner without any.
_SMALL_JOB_BATCHES = 6


def can_read(language: str, lexicons: Lexicons) -> bool:
    """Whether the language has the grammar that extraction needs. Its model may be missing."""
    return Grammar in lexicons[language]


def read(
    documents: Iterable[Document],
    lexicons: Lexicons,
    *,
    models: Mapping[str, str] = MappingProxyType({}),
    known: Iterable[str] = (),
    workers: int | None = None,
) -> Iterator[Result]:
    """One result for each document, in order, holding only a few documents at a time.

    `models` names a pipeline by language, in place of the lexicon's. `known` are names of people,
    which help where the tagger misses them. A missing model is fetched, or `UnavailableError` says
    why it could not be.
    """
    people = frozenset(name for name in map(folded_name, known) if " " in name)
    batches = _batches(documents, lexicons, models, people)
    first = list(islice(batches, _SMALL_JOB_BATCHES + 1))
    count = workers or (cores() if len(first) > _SMALL_JOB_BATCHES else 1)
    jobs = chain(first, batches)
    parts: list[Result] = []
    for results in in_parallel(read_batch, jobs, count) if count > 1 else map(read_batch, jobs):
        for result, is_last in results:
            parts.append(result)
            if is_last:
                yield _merged(parts)
                parts = []


def _batches(
    documents: Iterable[Document],
    lexicons: Lexicons,
    models: Mapping[str, str],
    people: frozenset[str],
) -> Iterator[Batch]:
    folders: dict[str, Path] = {}
    for language, run in groupby(documents, lambda document: document.language):
        if language not in folders:
            folders[language] = pipelines.ensure(pipelines.pipeline_for(language, lexicons, models))
        parts: list[Part] = []
        size = 0
        for part in chain.from_iterable(map(_parts, run)):
            parts.append(part)
            size += len(part.document.text) + 1
            if size >= _BATCH_CHARACTERS:
                yield Batch(lexicons[language], folders[language], people, tuple(parts))
                parts, size = [], 0
        if parts:
            yield Batch(lexicons[language], folders[language], people, tuple(parts))


def _parts(document: Document) -> Iterator[Part]:
    held: list[Passage] = []
    for passage in passages(document.text):
        if held and passage.start - held[0].start >= _PART_CHARACTERS:
            yield _part(document, held, is_last=False)
            held = []
        held.append(passage)
    yield _part(document, held, is_last=True)


def _part(document: Document, held: list[Passage], *, is_last: bool) -> Part:
    start, end = (held[0].start, held[-1].start + len(held[-1].text)) if held else (0, 0)
    marked = tuple(
        mention.model_copy(update={"spans": spans})
        for mention in document.mentions
        if (spans := tuple(span for span in mention.spans if start <= span.start < end))
    )
    stretch = replace(document, text=document.text[start:end], mentions=marked)
    return Part(stretch, start, tuple(held), is_last)


def _merged(parts: list[Result]) -> Result:
    if len(parts) == 1:
        return parts[0]
    by_key: dict[str, list[MentionDraft]] = {}
    for mention in (mention for part in parts for mention in part.findings.mentions):
        by_key.setdefault(mention.key, []).append(mention)
    findings = Findings(
        mentions=tuple(map(_as_one, by_key.values())),
        claims=tuple(claim for part in parts for claim in part.findings.claims),
    )
    return Result(
        parts[0].id, findings, dict(sum((Counter(p.skipped) for p in parts), Counter[str]()))
    )


def _as_one(mentions: list[MentionDraft]) -> MentionDraft:
    sexes = {mention.sex for mention in mentions if mention.sex}
    spans = tuple(span for mention in mentions for span in mention.spans)
    return mentions[0].model_copy(
        update={"spans": spans, "sex": sexes.pop() if len(sexes) == 1 else None}
    )
