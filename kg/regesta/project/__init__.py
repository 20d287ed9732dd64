"""A project and what can be done to it, one module per subject."""
