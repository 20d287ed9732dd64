"""Tables: their files, headers and cells, and the mappings that say what their columns mean."""
