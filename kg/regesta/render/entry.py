"""Runs the six stages over a dossier. Every way in renders through here."""

from collections import Counter
from dataclasses import dataclass

from regesta.lexicon import Lexicons
from regesta.model.base import Trust
from regesta.model.entries import (
    Block,
    Captions,
    Citation,
    Entry,
    EntryOptions,
    Genre,
    Omission,
    Order,
    Sentence,
)
from regesta.model.identity import EntityType
from regesta.model.labels import Curation
from regesta.model.states import SourceState, Status
from regesta.model.views import ClaimView
from regesta.model.vocabulary import Vocabulary
from regesta.render.aggregate import aggregate
from regesta.render.appearances import appearances, attested
from regesta.render.citations import Apparatus, source_heading, verdict_words
from regesta.render.dossier import Dossier, Page
from regesta.render.index import index, index_line
from regesta.render.joins import plain
from regesta.render.lexicalise import lexicalise
from regesta.render.message import Paragraph
from regesta.render.order import order
from regesta.render.pieces import Traits, Word, fill
from regesta.render.realise import realise
from regesta.render.refer import refer
from regesta.render.select import admitted, in_range, select, takes_part
from regesta.render.statement import by_date


@dataclass(frozen=True)
class Renderer:
    """Claims in, text out. It runs no model and reads no file but the lexicons."""

    lexicons: Lexicons
    vocabulary: Vocabulary

    def entry(self, dossier: Dossier, options: EntryOptions | None = None) -> Entry:
        """A biography, a gazetteer entry, a regest or an index."""
        options, entity = options or EntryOptions(), dossier.entity
        is_place = entity is not None and entity.type is EntityType.PLACE
        genre = options.genre or (Genre.GAZETTEER if is_place else Genre.BIOGRAPHY)
        page = self._page(dossier, recentres=genre is Genre.BIOGRAPHY and entity is not None)
        claims = admitted(dossier.claims, options)
        seen = [one for one in dossier.attestations if in_range(one.source.date, options)]
        blank = _blank(
            dossier, page, genre, Order.SOURCE if genre is Genre.REGEST else options.order
        )
        if genre is Genre.INDEX:
            headwords = index(claims, seen, page)
            lines = "\n".join(index_line(headword) for headword in headwords)
            return blank.model_copy(update={"index": headwords, "paragraph": lines})
        if genre is Genre.REGEST:
            sources = [source for source in dossier.sources if in_range(source.date, options)]
            paragraphs = _with_bare_sources(_paragraphs(claims, blank.order, page), sources, page)
            return _written(blank, paragraphs, dossier, page)
        stated = [claim for claim in claims if entity is None or takes_part(claim, page)]
        entry = _written(blank, _paragraphs(stated, options.order, page), dossier, page)
        if entity is None:
            return entry
        cited = {claim.id for claim in stated}
        naming = [claim for claim in claims if claim.id not in cited]
        # It counts the documents that name the entity, and a range of dates does not change that.
        summary = attested(entity.name, list(dossier.attestations), page) if seen else None
        checks = tuple(verdict_words(one, page.writing(page.language)) for one in dossier.verdicts)
        return entry.model_copy(
            update={
                "paragraph": entry.paragraph or summary or _nothing(page) or entity.name,
                "also_mentioned": appearances(naming, seen, entry.citations, page),
                "captions": entry.captions.model_copy(
                    update={"attested": summary, "verdicts": checks}
                ),
                "verdicts": dossier.verdicts,
            }
        )

    def claims(
        self, dossier: Dossier, how: Order = Order.CHRONOLOGICAL, *, apart: bool = False
    ) -> Entry:
        """Any claims, with their true subjects. `apart` gives each a sentence that stands alone."""
        page = self._page(dossier, recentres=dossier.entity is not None)
        claims = admitted(dossier.claims, EntryOptions())
        if apart:
            claims = [claim.model_copy(update={"agreement": None}) for claim in claims]
        paragraphs = _paragraphs(claims, how, page, merge=not apart)
        omitted = tuple(
            Omission(claim_id=claim.id, status=claim.status, superseded_by=claim.superseded_by)
            for claim in sorted(dossier.claims, key=lambda claim: claim.id)
            if claim.status is not Status.CURRENT
        )
        blank = _blank(dossier, page, None, how).model_copy(update={"omitted": omitted})
        return _written(blank, paragraphs, dossier, page, apart=apart)

    def _page(self, dossier: Dossier, *, recentres: bool) -> Page:
        entity = dossier.entity
        counts = Counter(c.language for c in dossier.claims if c.status is Status.CURRENT)
        counts.update(source.language for source in dossier.sources if source.language)
        counts = counts or Counter(filter(None, (a.source.language for a in dossier.attestations)))
        commonest = min(counts, key=lambda code: (-counts[code], code), default=None)
        language = commonest or (entity.language if entity else None) or dossier.language
        whose, name = (entity.id, entity.name) if entity else (None, None)
        return Page(self.lexicons, self.vocabulary, language, whose, name, recentres)


def _blank(dossier: Dossier, page: Page, genre: Genre | None, how: Order) -> Entry:
    title = dossier.entity.name if dossier.entity else dossier.title
    return Entry(
        entity_id=page.entity,
        title=title or (page.heading(genre) if genre else None),
        genre=genre,
        order=how,
        language=page.language,
        paragraph="",
    )


def _nothing(page: Page) -> str | None:
    writing = page.writing(page.language)
    return writing.notes.nothing if writing else None


def _paragraphs(
    claims: list[ClaimView], how: Order, page: Page, *, merge: bool = True
) -> list[Paragraph]:
    statements = select(claims, page, by_source=how is Order.SOURCE)
    return aggregate(order(statements, how, page), page, merge=merge)


def _with_bare_sources(
    paragraphs: list[Paragraph], sources: list[SourceState], page: Page
) -> list[Paragraph]:
    """A document with no claims keeps its place in a regest, under its date and title."""
    told = {paragraph.source.id for paragraph in paragraphs if paragraph.source}
    bare = [Paragraph(source_heading(s, page), source=s) for s in sources if s.id not in told]
    return sorted([*paragraphs, *bare], key=lambda one: by_date(one.source))


def _written(
    blank: Entry, paragraphs: list[Paragraph], dossier: Dossier, page: Page, *, apart: bool = False
) -> Entry:
    drafts = refer([lexicalise(paragraph, page) for paragraph in paragraphs], page, apart=apart)
    apparatus = Apparatus(page, (*dossier.claims, *dossier.premises))
    sentences: list[Sentence] = []
    blocks, text = [], []
    length = 0
    for paragraph, own in zip(paragraphs, drafts, strict=True):
        first = len(sentences)
        for draft in own:
            gap = "" if not sentences else " " if len(sentences) > first else "\n\n"
            sentences.append(realise(draft, length + len(gap), page, apparatus))
            text += [gap, sentences[-1].text]
            length = sentences[-1].end
        source = paragraph.source.id if paragraph.source else None
        heading, lead = paragraph.heading, paragraph.lead
        blocks.append(
            Block(heading=heading, lead=lead, source_id=source, first=first, last=len(sentences))
        )
    citations = apparatus.citations
    unreviewed = sum(map(_is_unreviewed, citations))
    return blank.model_copy(
        update={
            "paragraph": "".join(text),
            "sentences": tuple(sentences),
            "blocks": tuple(blocks),
            "citations": citations,
            "unreviewed": unreviewed,
            "captions": _captions(unreviewed, len(citations), page),
        }
    )


def _is_unreviewed(citation: Citation) -> bool:
    """A model's reject also shortlists, so only curating or a person's verdict is a review."""
    checked = any(verdict.trust is Trust.PERSON for verdict in citation.verdicts)
    return citation.curation is not Curation.CURATED and not checked


def _captions(unreviewed: int, total: int, page: Page) -> Captions:
    writing = page.writing(page.language)
    if writing is None:
        return Captions()
    counts = {"count": unreviewed, "total": total}
    note = fill(
        writing.notes.unreviewed,
        {name: Traits(plural=number != 1) for name, number in counts.items()},
        **{name: [Word(str(number))] for name, number in counts.items()},
    )
    opening, closing = writing.quotes
    return Captions(
        unreviewed=plain(note, writing) if total else None,
        also_mentioned=page.heading("also_mentioned"),
        notes=page.heading("notes"),
        quotes=(opening, closing),
    )
