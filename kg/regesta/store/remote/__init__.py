"""A project on a SPARQL 1.1 server, by the standard protocol and nothing else."""
