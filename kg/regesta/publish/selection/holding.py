"""Which sources and entities are held back, and the names by which they could be known."""

from collections import defaultdict
from dataclasses import dataclass, field

from regesta.lexicon import Lexicons
from regesta.model.access import Access, AccessDecision, HeldBack, Why
from regesta.model.base import Id
from regesta.model.identity import Entity, EntityType, Mention
from regesta.model.sources import Source
from regesta.model.states import EntityState, SourceState
from regesta.publish.selection.living import Lives
from regesta.publish.selection.names import NameList, Phrase, bare_surnames, phrase, variants
from regesta.store.identities import roots
from regesta.store.mapping.states import MentionState
from regesta.store.query_files import Binding
from regesta.store.snapshot import Snapshot
from regesta.store.terms import name


@dataclass
class Holding:
    held: dict[Id, HeldBack] = field(default_factory=dict)
    """Sources, and entities as they now stand."""
    mentions: dict[Id, Mention] = field(default_factory=dict)
    everywhere: NameList = field(default_factory=NameList)
    """Full names, which are looked for in the whole project."""
    within: dict[Id | None, NameList] = field(default_factory=dict)
    """By source: those, with every form that it gives, such as a surname alone."""
    in_notes: NameList = field(default_factory=NameList)
    """All of these and the restricted sources' titles, for text that belongs to no source."""

    def names_in(self, source: Id | None) -> NameList:
        return self.within.get(source, self.everywhere)


def holding(snapshot: Snapshot, lives: Lives, lexicons: Lexicons) -> Holding:
    latest = {each.target: each for each in snapshot.all(AccessDecision)}
    restricted = {key: each for key, each in latest.items() if each.access is Access.RESTRICTED}
    root_of = roots(snapshot, (target for target in latest if target[0] == Entity.prefix))
    notes = {root_of.get(target, target): each.note for target, each in restricted.items()}
    released = {root_of.get(key) for key, each in latest.items() if each.access is Access.RELEASED}

    why = {person: Why.LIVING for person in lives.living() if person not in released}
    why |= dict.fromkeys(notes, Why.RESTRICTED)
    level = {key for key in why if key[0] == Source.prefix}
    while level:
        level = snapshot.find_ids(SourceState, "copy_of", level) - why.keys()
        why |= dict.fromkeys(level, Why.COPY)
    people = {key for key in why if key[0] == Entity.prefix}
    everywhere, namesakes = _full_names(snapshot, people, why, released, lives, lexicons)
    why |= dict.fromkeys(namesakes, Why.NAMESAKE)

    sources = snapshot.states(SourceState, sorted(k for k in why if k[0] == Source.prefix))
    entities = snapshot.states(EntityState, sorted(people | namesakes))
    mentions = snapshot.many(Mention, snapshot.find_ids(MentionState, "entity", entities))
    forms: dict[Id | None, set[Phrase]] = defaultdict(set)
    # A table's row is held back whole. Its "John" says nothing of the Johns in other rows.
    for mention in (each for each in mentions.values() if each.spans or not each.scope):
        forms[mention.source] |= {phrase(mention.name), *(phrase(s.form) for s in mention.spans)}
    labels = (text for s in sources.values() for text in (s.title, s.reference, s.file, s.key))
    names = {key: s.cited_as for key, s in sources.items()}
    names |= {key: entity.name for key, entity in entities.items()}
    return Holding(
        held={
            key: HeldBack(id=key, name=label, why=why[key], note=notes.get(key))
            for key, label in names.items()
        },
        mentions=mentions,
        everywhere=everywhere,
        within={source: NameList(own | everywhere.phrases) for source, own in forms.items()},
        in_notes=NameList(
            everywhere.phrases.union(*forms.values(), map(phrase, filter(None, labels)))
        ),
    )


def _full_names(
    snapshot: Snapshot,
    people: set[Id],
    why: dict[Id, Why],
    released: set[Id | None],
    lives: Lives,
    lexicons: Lexicons,
) -> tuple[NameList, set[Id]]:
    """The names to look for everywhere, and the other entities that bear one."""
    full: dict[Why, set[Phrase]] = defaultdict(set)
    bare: dict[Why, set[Phrase]] = defaultdict(set)
    for key, state in snapshot.states(EntityState, people).items():
        for form in (state.name, *state.forms) if state.named else ():
            if state.type is EntityType.PERSON:
                full[why[key]] |= variants(form, lexicons[state.language])
                bare[why[key]] |= bare_surnames(form, lexicons[state.language])
            elif form == state.name or len(phrase(form)) > 1:
                full[why[key]].add(phrase(form))
    names = NameList(full[Why.RESTRICTED] | full[Why.LIVING])
    borne = _bearers(snapshot, names, bare[Why.RESTRICTED] | bare[Why.LIVING]) if names else {}
    borne = {entity: found for entity, found in borne.items() if entity not in people}
    # Children are named after their elders, who must not vanish on that account.
    cleared = lives.not_living(set(borne)) | (borne.keys() & released)
    shared = {each for entity in borne if entity in cleared for each in borne[entity]}
    kept = full[Why.RESTRICTED] | (full[Why.LIVING] - shared)
    return NameList(kept), {
        entity
        for entity, found in borne.items()
        if entity not in cleared or found & (kept | bare[Why.RESTRICTED])
    }


def _bearers(snapshot: Snapshot, names: NameList, surnames: set[Phrase]) -> dict[Id, set[Phrase]]:
    """The entities whose name has one of the names in it, and the people known by a surname alone.

    One word never joins by rule, so such a person may well be the same.
    """
    borne: dict[Id, set[Phrase]] = defaultdict(set)
    filters: dict[str, Binding] = {"curation": None, "named": None, "hidden": [name("rg:merged")]}
    for row in snapshot.select("entities", type=None, **filters):
        borne[snapshot.iris.id(row["id"])] |= {each for each, _, _ in names.found(row["name"])}
    for row in snapshot.select("entities", type=name("rg:person"), **filters):
        borne[snapshot.iris.id(row["id"])] |= {phrase(row["name"])} & surnames
    return {entity: found for entity, found in borne.items() if found}
