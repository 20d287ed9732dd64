"""Pure rules of evidence: identity, agreement, labels and curation."""
