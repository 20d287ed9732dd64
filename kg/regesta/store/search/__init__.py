"""The search index: one SQLite file, derived from the store, that can be deleted at any time."""

from regesta.store.search.index import SearchIndex

__all__ = ["SearchIndex"]
