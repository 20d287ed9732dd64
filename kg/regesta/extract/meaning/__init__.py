"""From clauses to claims: who acts, on what, and how firmly the source says so."""
