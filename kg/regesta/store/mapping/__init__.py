"""The stored format: how each record and each derived state is laid out as RDF.

Each module here lists its top-level layouts in `LAYOUTS`. What they write is a promise: a field
may be added, and none renamed or removed without a migration.
"""

import importlib
import pkgutil
from functools import cache

from regesta.model.base import Record, Value
from regesta.store.layout import Layout


@cache
def layouts() -> dict[type[Value], Layout]:
    """Every layout, by the type that it stores."""
    modules = (
        importlib.import_module(f"{__name__}.{m.name}") for m in pkgutil.iter_modules(__path__)
    )
    return {each.model: each for module in modules for each in getattr(module, "LAYOUTS", ())}


@cache
def layouts_for(prefix: str) -> tuple[Layout, ...]:
    """The layouts of the records whose ids start with a letter. They share one graph."""
    return tuple(
        layout
        for model, layout in layouts().items()
        if issubclass(model, Record) and model.prefix == prefix
    )
