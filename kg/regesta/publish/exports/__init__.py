"""One writer for each format of export. Each streams from a store that does not change."""
