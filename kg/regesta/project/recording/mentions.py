"""Records mentions, and says who each is by the two identity rules."""

from collections import defaultdict
from collections.abc import Sequence

from regesta.errors import InvalidError
from regesta.evidence.entities import NameTally, joining_key
from regesta.evidence.short_forms import join_short_forms
from regesta.lexicon import Lexicons
from regesta.model.base import Id
from regesta.model.drafts import MentionDraft
from regesta.model.identity import (
    AuthorityLink,
    Basis,
    Entity,
    Identification,
    Mention,
    MentionDetails,
)
from regesta.model.provenance import Author
from regesta.model.text import exact_key
from regesta.project.recording.scene import Scene
from regesta.store.identities import roots
from regesta.store.transaction import Transaction

IDENTITY_RULES = Author.software("regesta identity rules")


class MentionRecorder:
    """Serves one action, so that a name first met in it is known for the rest of it."""

    def __init__(self, transaction: Transaction, lexicons: Lexicons) -> None:
        self._tx, self._lexicons = transaction, lexicons
        self._bearers: dict[str, set[Id]] = {}
        self._shown: dict[Id, set[str]] = {}
        self._links: dict[Id, set[str]] = {}

    def record(self, scene: Scene, drafts: Sequence[MentionDraft]) -> dict[str, Mention]:
        """The mention for each draft's key: one that the source has already, or a new one."""
        found = _already_there(scene, drafts)
        fresh = [draft for draft in drafts if draft.key not in found]
        # In a row, a father and a son of one name are two people, so only prose has short forms.
        prose = [draft for draft in fresh if not draft.scope]
        earlier = [mention for mention in scene.mentions if not mention.scope] if prose else []
        fuller = join_short_forms([*earlier, *prose], self._lexicons[scene.language])
        groups: dict[int, list[MentionDraft]] = defaultdict(list)
        for index, draft in enumerate(prose, len(earlier)):
            head = fuller.get(index, index)
            groups[head].insert(0 if head == index else len(groups[head]), draft)
        for head, group in groups.items():
            mention = earlier[head] if head < len(earlier) else self._by_rule(scene, _one(group))
            found |= dict.fromkeys((draft.key for draft in group), mention)
        found |= {draft.key: self._by_rule(scene, draft) for draft in fresh if draft.scope}
        for draft in drafts:
            if draft.links:
                self.link(found[draft.key], draft.links)
        return found

    def of_entity(self, scene: Scene, entity: Id, details: MentionDetails) -> Mention:
        """A mention of a known entity: the source's own if it has one, or else a new one."""
        who = self._tx.latest(
            Identification, "mention", (m.id for m in scene.mentions if m.scope == details.scope)
        )
        root = roots(self._tx, [entity, *(each.entity for each in who.values())])
        same = [m for m in scene.mentions if m.id in who and root[who[m.id].entity] == root[entity]]
        if same:
            return next((m for m in same if who[m.id].entity == entity), same[0])
        return self.stated(scene, entity, details)

    def stated(self, scene: Scene, entity: Id, details: MentionDetails) -> Mention:
        """A new mention, which is this entity on the author's word."""
        mention = self._add(scene, details)
        self._tx.add(Identification, mention=mention.id, entity=entity, basis=Basis.STATED)
        return mention

    def joined(self, scene: Scene, drafts: Sequence[MentionDraft]) -> dict[str, MentionDraft]:
        """For each key, the draft as a new source would store it: with its short forms."""
        prose = [draft for draft in drafts if not draft.scope]
        fuller = join_short_forms(prose, self._lexicons[scene.language])
        groups = {at: [draft] for at, draft in enumerate(prose) if at not in fuller}
        for at, head in fuller.items():
            groups[head].append(prose[at])
        whole = {draft.key: _one(group) for group in groups.values() for draft in group}
        return {draft.key: whole.get(draft.key, draft) for draft in drafts}

    def apart(self, scene: Scene, draft: MentionDraft) -> Mention:
        """A new mention, even if the source has its like. It is identified by rule."""
        return self._by_rule(scene, draft)

    def in_place_of(self, scene: Scene, draft: MentionDraft, former: Mention) -> Mention:
        """A mention that corrects another, and is whoever that one is."""
        entity = self._tx.latest(Identification, "mention", [former.id])[former.id].entity
        mention = self._add(scene, draft, corrects=former.id)
        self._tx.add(Identification, mention=mention.id, entity=entity, basis=Basis.STATED)
        return mention

    def _by_rule(self, scene: Scene, details: MentionDetails) -> Mention:
        mention = self._add(scene, details)
        key = joining_key(mention, self._lexicons[scene.language])
        bearers = self._bearing(key) if key else set()
        if mention.sex and not mention.identifier:
            # Doña Guadalupe Mena is not don Guadalupe Mena.
            bearers = {each for each in bearers if self._sexes(each) in (set(), {mention.sex})}
        # Where a person has told namesakes apart, the name no longer says which is meant.
        if len(bearers) == 1 or len(set(roots(self._tx, bearers).values())) == 1:
            entity = min(bearers)
            basis = Basis.SAME_IDENTIFIER if mention.identifier else Basis.SAME_NAME
        else:
            entity = self._tx.add(Entity, name=mention.name, type=mention.type).id
            basis = Basis.FIRST_MENTION
        self._tx.add(
            Identification, by=IDENTITY_RULES, mention=mention.id, entity=entity, basis=basis
        )
        if key:
            self._bearing(key).add(entity)
        if key and mention.sex:
            self._sexes(entity).add(mention.sex)
        return mention

    def _sexes(self, entity: Id) -> set[str]:
        if entity not in self._shown:
            stored = self._tx.states(NameTally, [] if entity in self._tx.added else [entity])
            self._shown[entity] = {sex for each in stored.values() for sex in each.sexes}
        return self._shown[entity]

    def _bearing(self, key: str) -> set[Id]:
        if key not in self._bearers:
            self._bearers[key] = self._tx.find_ids(NameTally, "keys", [key])
        return self._bearers[key]

    def _add(self, scene: Scene, details: MentionDetails, corrects: Id | None = None) -> Mention:
        text = scene.text if details.spans else None
        for span in details.spans:
            if text is None or text.content[span.start : span.end] != span.form:
                raise InvalidError(f"“{span.form}” is not at offset {span.start} of the text.")
        mention = self._tx.add(
            Mention,
            source=scene.source,
            text=text.id if text else None,
            language=scene.language,
            corrects=corrects,
            **{field: getattr(details, field) for field in MentionDetails.model_fields},
        )
        scene.mentions.append(mention)
        return mention

    def link(self, mention: Mention, iris: Sequence[str]) -> None:
        """Tie the mention's entity to its records elsewhere."""
        entity = self._tx.latest(Identification, "mention", [mention.id])[mention.id].entity
        if entity not in self._links:
            # Withdrawn links count too: an import does not bring back what a person removed.
            ever = self._tx.find_ids(AuthorityLink, "entity", [entity])
            self._links[entity] = {each.iri for each in self._tx.many(AuthorityLink, ever).values()}
        for iri in sorted(set(iris) - self._links[entity]):
            self._links[entity].add(iri)
            self._tx.add(AuthorityLink, entity=entity, iri=iri)


def _already_there(scene: Scene, drafts: Sequence[MentionDraft]) -> dict[str, Mention]:
    """Drafts that repeat a stored mention. Within a row, each stored one answers for one draft."""
    stored: dict[object, list[Mention]] = defaultdict(list)
    for mention in scene.mentions if drafts else ():
        stored[_sameness(mention)].append(mention)
    return {
        draft.key: same.pop(0) if draft.scope else same[0]
        for draft in drafts
        if (same := stored.get(_sameness(draft)))
    }


def _sameness(mention: MentionDetails) -> object:
    where = None if mention.named else tuple(span.start for span in mention.spans)
    return mention.scope, mention.type, mention.identifier, exact_key(mention.name), where


def _one(group: list[MentionDraft]) -> MentionDraft:
    """A fullest form and its short forms, as one mention."""
    if len(group) == 1:
        return group[0]
    spans = sorted({span for each in group for span in each.spans}, key=lambda s: (s.start, s.end))
    return group[0].model_copy(
        update={
            "spans": tuple(spans),
            "sex": next((each.sex for each in group if each.sex), None),
            "identifier": next((each.identifier for each in group if each.identifier), None),
        }
    )
