"""Records and states as quads."""

from collections.abc import Iterable
from typing import Any

from regesta.model.base import Value
from regesta.model.vocabulary import Vocabulary
from regesta.store.layout import Writer
from regesta.store.mapping import layouts
from regesta.store.terms import Iris, Quad


def encode(
    values: Iterable[Value], iris: Iris, vocabulary: Vocabulary, *, whole: bool = True
) -> list[Quad]:
    """The quads of values that have an id, each in its own graph."""
    quads: list[Quad] = []
    writers = {graph: Writer(iris, vocabulary, term, quads) for graph, term in iris.graphs.items()}
    value: Any
    for value in values:
        layout = layouts()[type(value)]
        layout.write(value, iris.term(value.id), writers[layout.graph], whole=whole)
    return quads
