"""From words to phrases and clauses."""
