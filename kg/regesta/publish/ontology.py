"""The ontology and the shapes as triples, for serving and for exports."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import pyoxigraph as ox

from regesta.model.namespaces import PREFIXES, expand
from regesta.resources import turtle_files


def triples_of(folder: str, project: Path | None) -> list[ox.Triple]:
    """Of `ontology` or `shapes`: ours, with a project's own."""
    return [
        quad.triple
        for file in turtle_files(folder, project)
        for quad in ox.parse(path=file, format=ox.RdfFormat.TURTLE, rename_blank_nodes=True)
    ]


def standard_classes(ontology: list[ox.Triple]) -> dict[ox.NamedNode, list[ox.NamedNode]]:
    """For each class that it defines, the classes of other vocabularies that it falls under."""
    parents: dict[Any, set[Any]] = defaultdict(set)
    for triple in ontology:
        if triple.predicate.value == expand("rdfs:subClassOf"):
            parents[triple.subject].add(triple.object)
    found = {}
    for each, direct in parents.items():
        above = set(direct)
        while more := {grand for up in above for grand in parents.get(up, ())} - above:
            above |= more
        named = (up for up in above if isinstance(up, ox.NamedNode))
        found[each] = sorted((c for c in named if not c.value.startswith(PREFIXES["rg"])), key=str)
    return found
