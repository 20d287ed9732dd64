"""The RDF store: back ends, the mapping of records, the SHACL gate and derived graphs."""
