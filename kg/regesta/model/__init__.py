"""Typed records, dates and the vocabulary. Nothing here knows a language or a store."""
