"""A frozen, checksummed folder, ready to deposit."""
