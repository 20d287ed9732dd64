"""The docstrings under a model's fields, read only when a schema or a reference page needs them.

Pydantic can read them too, but it does so on import, which every command would pay for.
"""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise
from typing import Any


def field_docs(model: type) -> dict[str, str]:
    """By field, inherited ones included."""
    docs: dict[str, str] = {}
    for base in reversed(model.__mro__):
        if base.__module__.startswith("regesta"):
            docs |= _in_module(base.__module__).get(base.__name__, {})
    return docs


def describe_fields(schema: dict[str, Any], model: type) -> None:
    """Put the docstrings into a model's JSON schema."""
    docs = field_docs(model)
    for field, definition in schema.get("properties", {}).items():
        if field in docs:
            definition.setdefault("description", docs[field])


@cache
def _in_module(name: str) -> dict[str, dict[str, str]]:
    try:
        tree = ast.parse(inspect.getsource(sys.modules[name]))
    except OSError:  # installed without its source
        return {}
    return {
        definition.name: {
            field.target.id: inspect.cleandoc(str(doc.value.value))
            for field, doc in pairwise(definition.body)
            if isinstance(field, ast.AnnAssign) and isinstance(field.target, ast.Name)
            if isinstance(doc, ast.Expr) and isinstance(doc.value, ast.Constant)
        }
        for definition in tree.body
        if isinstance(definition, ast.ClassDef)
    }
