"""One module for each top-level table of a lexicon: its schema, and look-ups in it."""
