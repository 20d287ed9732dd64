"""Holding sources and people back, and opening a project to the public."""

from regesta.errors import ConflictError, NotFoundError
from regesta.model.access import Access, AccessDecision, HeldBack
from regesta.model.accounts import AccountRole
from regesta.model.base import Id
from regesta.model.identity import Entity
from regesta.model.sources import Source
from regesta.model.views import Receipt
from regesta.project import lookup
from regesta.project.sources import Sources, source_state
from regesta.project.subject import Subject, receipt
from regesta.store.identities import families


class Privacy(Subject):
    def set(self, target: Id, access: Access, *, note: str | None = None) -> Receipt:
        """Restrict a source or an entity, or lift that. It holds by the time this returns."""
        access = Access(access)
        with self._decide("access.set") as tx:
            if target.startswith(Source.prefix):
                name, family = source_state(tx, target).cited_as, [target]
            elif target.startswith(Entity.prefix):
                name, family = (
                    lookup.current_entity(tx, target).name,
                    families(tx, [target])[target],
                )
            else:
                raise NotFoundError(f"There is no source or entity with the id {target!r}.")
            # A restriction binds to those who were merged in too, so that an unmerge keeps it.
            latest = tx.latest(AccessDecision, "target", family)
            for member in family:
                if access is not (latest[member].access if member in latest else Access.USUAL):
                    tx.add(AccessDecision, target=member, access=access, note=note or None)
            done = {
                Access.RESTRICTED: "Restricted",
                Access.USUAL: "Returned to the usual rules:",
                Access.RELEASED: "Released",
            }[access]
            tx.summary = f"{done} {name} ({target})" if tx.added else "Nothing to change"
        return receipt(tx)

    def find(self, name_or_id: str) -> Id:
        """The id of the one entity or source that a name, a file, a reference or a title means."""
        try:
            source = Sources(self._workspace, self._account).find(name_or_id).id
        except NotFoundError:
            return lookup.entity_named(self._read(), name_or_id).id
        try:
            entity = lookup.entity_named(self._read(), name_or_id).id
        except NotFoundError:
            return source
        raise ConflictError(
            f"{name_or_id!r} is both the source {source} and the entity {entity}. Give one id."
        )

    def held_back(self) -> list[HeldBack]:
        """The sources and entities that the public copy leaves out, each with the reason."""
        from regesta.project.selections import held_back

        return list(held_back(self._workspace).held.values())

    def is_public(self) -> bool:
        return self._workspace.settings.public

    def set_public(self, public: bool) -> Receipt:
        """Let callers without a token read the public copy, or stop letting them."""
        workspace = self._workspace
        self._require(AccountRole.ADMIN)
        with self._decide("project.visibility") as tx:
            tx.audit_only = public != workspace.settings.public
            state = "public" if public else "private"
            tx.summary = f"Made the project {state}" if tx.audit_only else f"It is {state} already"
            workspace.configure("public", public)
        return receipt(tx)
