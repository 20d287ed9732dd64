"""Writing Word documents."""
