"""The parts of a check run: who is asked, about what, and what is kept of it."""
