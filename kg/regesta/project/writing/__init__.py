"""What `project.entries` draws on: dossiers, stored entries, and the history of a sentence."""
