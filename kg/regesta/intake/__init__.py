"""Readers that turn users' files into drafts of sources, mentions and claims."""
