"""Proposes mentions and claims from prose."""
