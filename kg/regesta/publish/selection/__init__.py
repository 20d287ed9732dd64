"""Deciding which records make a selection: the public copy, or the curated or verified claims."""
