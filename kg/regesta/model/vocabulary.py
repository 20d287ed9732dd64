"""The kinds of claim and their roles, read from the ontology, where they are data."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path

from pyoxigraph import Literal, NamedNode, RdfFormat, parse

from regesta.errors import InvalidError
from regesta.model.claims import Slot
from regesta.model.identity import EntityType
from regesta.model.namespaces import PREFIXES, expand, shorten
from regesta.resources import turtle_files

STATEMENT = "statement"
"""The kind of a claim whose verb has no kind of its own."""

_Properties = dict[str, list[str]]


class Recurrence(StrEnum):
    ONCE = "once"
    STATE = "state"
    RECURRING = "recurring"


@dataclass(frozen=True)
class Role:
    name: str
    iri: str
    crm_property: str | None
    """The CRM property that it specialises."""
    slot: Slot
    """Where it stands in a clause, unless the verb says otherwise."""
    types: frozenset[EntityType]
    """What can fill it, as far as its CRM property goes. Empty means anything."""
    single: bool
    """Two different values for one happening contradict each other."""
    counts_as: str
    """The role as which it is compared: a father agrees with a parent."""
    for_person: str | None
    """The role that a person takes instead, since a person is never goods."""


@dataclass(frozen=True)
class Kind:
    name: str
    iri: str
    rdf_class: str
    recurrence: Recurrence
    theme: str
    core: tuple[str, ...]
    """The roles that must match for two claims to agree, the most typical first."""
    roles: frozenset[str]
    """Every role that it admits."""
    principal: str | None
    """Whose happening it is, where one person has only one: the child of a birth."""
    has_term: bool
    """The source's own word is part of what is claimed."""


@dataclass(frozen=True)
class Vocabulary:
    kinds: Mapping[str, Kind]
    roles: Mapping[str, Role]

    def role_for(self, kind: Kind, slot: Slot) -> str:
        """The role that a slot of the clause has in this kind, where nothing else says."""
        if slot is Slot.OBLIQUE:
            return "other"
        return next((name for name in kind.core if self.roles[name].slot is slot), slot.value)


@cache
def default_vocabulary() -> Vocabulary:
    """The kinds and roles that ship with Regesta."""
    return load_vocabulary()


def load_vocabulary(project: Path | None = None) -> Vocabulary:
    """Our kinds and roles, with those of a project's own `ontology/` folder."""
    nodes = _read(turtle_files("ontology", project))
    names = {iri: node["skos:notation"][0] for iri, node in nodes.items() if node["skos:notation"]}
    roles: dict[str, Role] = {}
    kinds: dict[str, Kind] = {}
    general = [names[iri] for iri in names if nodes[iri]["rg:inEveryKind"] == ["true"]]
    for iri, node in nodes.items():
        try:
            if expand("rg:Role") in node["rdf:type"]:
                roles[names[iri]] = _role(iri, node, names)
            elif expand("rg:Kind") in node["rdf:type"]:
                kinds[names[iri]] = _kind(iri, nodes, names, general)
        except (LookupError, ValueError) as error:
            raise InvalidError(
                f"The ontology's definition of <{iri}> is incomplete or names something unknown "
                f"({error}). See the page on the data model."
            ) from error
    return Vocabulary(kinds, roles)


def _read(files: list[Path]) -> dict[str, _Properties]:
    nodes: dict[str, _Properties] = defaultdict(lambda: defaultdict(list))
    for file in files:
        try:
            for quad in parse(path=file, format=RdfFormat.TURTLE, rename_blank_nodes=True):
                value = quad.object
                key = value.value if isinstance(value, NamedNode | Literal) else str(value)
                subject = quad.subject
                name = subject.value if isinstance(subject, NamedNode) else str(subject)
                nodes[name][shorten(quad.predicate.value)].append(key)
        except SyntaxError as error:
            raise InvalidError(f"{file.name} is not valid Turtle: {error}") from error
    return dict(nodes)


def _local(iri: str) -> str:
    return iri.removeprefix(PREFIXES["rg"])


def _role(iri: str, node: _Properties, names: dict[str, str]) -> Role:
    return Role(
        name=names[iri],
        iri=iri,
        crm_property=next(iter(node["rdfs:subPropertyOf"]), None),
        slot=Slot(next(iter(node["rg:usualSlot"]), Slot.OBLIQUE)),
        types=frozenset(EntityType(_local(value)) for value in node["rg:filledBy"]),
        single=node["rg:singleValued"] == ["true"],
        counts_as=names[next(iter(node["rg:countsAs"]), iri)],
        for_person=next((names[value] for value in node["rg:forPerson"]), None),
    )


def _kind(iri: str, nodes: dict[str, _Properties], names: dict[str, str], every: list[str]) -> Kind:
    node = nodes[iri]
    core, rest = [], node["rg:coreRoles"][0]
    while rest != expand("rdf:nil"):
        core.append(names[nodes[rest]["rdf:first"][0]])
        rest = nodes[rest]["rdf:rest"][0]
    return Kind(
        name=names[iri],
        iri=iri,
        rdf_class=node["rg:eventClass"][0],
        recurrence=Recurrence(_local(node["rg:recurrence"][0])),
        theme=node["rg:theme"][0],
        core=tuple(core),
        roles=frozenset([*core, *every, *(names[value] for value in node["rg:detailRole"])]),
        principal=next((names[value] for value in node["rg:principalRole"]), None),
        has_term=node["rg:hasOwnWord"] == ["true"],
    )
