"""Reads a selection once, and words it for a site, a book or a release."""
