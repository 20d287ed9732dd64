"""The public copy: nothing that names someone held back, or comes from a restricted source.

A record that *says* something is left out whole. One that decides or judges stays, with such of
its texts blank as have a name: without it, a rejected claim would be in force again.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from regesta.model.base import Id, Record
from regesta.model.claims import Anchoring, Claim
from regesta.model.episodes import Episode
from regesta.model.grounding import Passage, RecordCitation
from regesta.model.identity import AuthorityLink, Entity, EntityEdit, Identification, Mention
from regesta.model.provenance import Action, Actor
from regesta.model.sources import Description, Original, Reading, Source, Text
from regesta.publish.selection import blanking
from regesta.publish.selection.blanking import MARK, Stretch, blanks, names_any
from regesta.publish.selection.closure import Plan
from regesta.publish.selection.holding import Holding
from regesta.publish.selection.names import NameList
from regesta.store.excision import Cuts
from regesta.store.identities import families
from regesta.store.layout import Layout, Link, Part
from regesta.store.mapping import layouts
from regesta.store.mapping.states import MentionState
from regesta.store.nodes import pages, values_of
from regesta.store.snapshot import Snapshot
from regesta.store.terms import A, Graph, name

_SAYING = (Claim, Anchoring, Mention, AuthorityLink, Reading, Episode)


def public_cuts(snapshot: Snapshot, holding: Holding) -> Cuts:
    plan = Plan(snapshot)
    if not holding.held:
        return plan.cuts()
    people = families(snapshot, (key for key in holding.held if key[0] == Entity.prefix))
    plan.omit([*holding.held, *holding.mentions, *(e for each in people.values() for e in each)])
    plan.omit(_in_their_rows(snapshot, holding.mentions.values()))
    plan.omit(_calculations(snapshot))
    suspects = _suspects(snapshot, holding) - plan.omitted
    for page in pages(sorted(record for record in suspects if record[0] != Text.prefix)):
        records = plan.kept(Record, page)
        plan.omit(each.id for each in records if _must_go(each, holding))
        for record in (each for each in records if not isinstance(each, _SAYING)):
            plan.change(record.id, **_blanks(record, holding))
    _settle_entities(plan)
    hidden_images = {
        image
        for text in sorted(record for record in suspects if record[0] == Text.prefix)
        if text not in plan.omitted
        for image in _blank_text(plan, text, holding)
    }
    _hide_images(plan, hidden_images)
    return plan.cuts()


def _in_their_rows(snapshot: Snapshot, mentions: Iterable[Mention]) -> Iterator[Id]:
    """The claims that cite a row or a record which is about one of these mentions."""
    rows = {(mention.source, mention.scope) for mention in mentions if mention.scope}
    for claim in snapshot.find(Claim, "grounding.locator", {scope for _, scope in rows}):
        cited = claim.grounding
        if isinstance(cited, RecordCitation) and (cited.source, cited.locator) in rows:
            yield claim.id


def _calculations(snapshot: Snapshot) -> set[Id]:
    """Their results were computed over everything, and may repeat any of it."""
    ledger = snapshot.iris.graphs[Graph.LEDGER]
    found: Any = snapshot.backend.referring(ledger, A, [name("rg:Calculation")])
    return {snapshot.iris.id(quad.subject.value) for quad in found}


def _suspects(snapshot: Snapshot, holding: Holding) -> set[Id]:
    """Every record with any of the names in any field that can hold text."""
    has_name = lru_cache(maxsize=10_000)(holding.in_notes.occur_in)
    stored = (each for model, each in layouts().items() if issubclass(model, Record))
    fields = {(each.graph, term) for each in stored for term in _text_predicates(each)}
    return {
        snapshot.iris.id(subject)
        for graph, predicate in fields
        for subject, value in values_of(snapshot, graph, predicate)
        if has_name(value)
    }


def _text_predicates(layout: Layout) -> Iterator[str]:
    fields = [*layout.fields.items(), *(f for inset in layout.insets for f in inset.fields.items())]
    for key, field in fields:
        if isinstance(field, Part):
            yield from (term for inner in field.layouts for term in _text_predicates(inner))
        elif not isinstance(field, Link) and blanking.holds_words(layout.model, key):
            yield field.iri


def _must_go(record: Record, holding: Holding) -> bool:
    return isinstance(record, _SAYING) and names_any(record, _names_for(record, holding))


def _names_for(record: Record, holding: Holding) -> NameList:
    match record:
        case Mention() | AuthorityLink() | Entity() | Actor():
            return holding.everywhere
        case Claim(source_id=str(source)) | Anchoring(passage=Passage(source=source)):
            return holding.names_in(source)
        case Reading(source=source) | Description(source=source) | Original(source=source):
            return holding.names_in(source)
        case Source():
            return holding.names_in(record.id)
    return holding.in_notes


def _blanks(record: Record, holding: Holding) -> dict[str, Any]:
    blank = blanks(record, _names_for(record, holding))
    match record:
        case Source() if blank:
            return {"key": record.id}
        case Action():
            return {"summary": record.name} if "summary" in blank else {}
        case Description():
            return {
                key: tuple(e for e in value if e != MARK) if isinstance(value, tuple) else None
                for key, value in blank.items()
            }
        case EntityEdit():
            # Its name may well share a surname with someone who is held back.
            return blanks(record, holding.everywhere) | ({"note": MARK} if "note" in blank else {})
    return blank


def _settle_entities(plan: Plan) -> None:
    """An entity that has lost mentions goes if it has none left, and forgets their names if not."""
    snapshot = plan.snapshot
    bereft = {each.entity for each in snapshot.many(Identification, plan.omitted).values()}
    going: list[Id] = []
    for root, members in families(snapshot, bereft - plan.omitted).items():
        left = plan.kept(Mention, snapshot.find_ids(MentionState, "entity", [root]))
        names = sorted({m.name for m in left if m.named} or {m.name for m in left})
        if not names:
            going += members
        for entity in plan.kept(Entity, members if names else ()):
            if entity.name not in names:
                plan.change(entity.id, name=max(names, key=len))
    plan.omit(going)


def _blank_text(plan: Plan, key: Id, holding: Holding) -> set[str]:
    """Blank the pages that have a name, and give their images."""
    snapshot = plan.snapshot
    text = snapshot.many(Text, [key])[key]
    names = holding.names_in(text.source)
    hidden = blanking.naming_stretches(text, names)
    fields = blanking.without_stretches(text, hidden, _shown(plan, text, holding), names)
    plan.change(key, **fields)
    if hidden:
        plan.omit(snapshot.find_ids(Reading, "source", [text.source]))
        plan.omit(snapshot.find_ids(Episode, "sources", [text.source]))
    return {p.image for p in text.pages if p.image} - {p.image for p in fields["pages"]}


def _shown(plan: Plan, text: Text, holding: Holding) -> Iterator[Stretch]:
    """What the public copy has of a text anyway: its claims' quotes, and other people's names."""
    iris, names = plan.snapshot.iris, holding.names_in(text.source)
    for row in plan.snapshot.select("stretches_in_text", text=iris.term(text.id)):
        if iris.id(row["id"]) not in plan.omitted and not names.occur_in(row["words"]):
            yield int(row["start"]), int(row["end"])


def _hide_images(plan: Plan, images: set[str]) -> None:
    """One image can show the end of one source and the start of the next."""
    snapshot = plan.snapshot
    for text in snapshot.many(Text, plan.omitted - plan.withdrawn).values():
        images |= {page.image for page in text.pages if page.image}
    for text in plan.kept(Text, snapshot.find_ids(Text, "pages.image", images)):
        now = plan.changed(text).pages
        bare = (p.model_copy(update={"image": None}) if p.image in images else p for p in now)
        plan.change(text.id, pages=tuple(bare))
