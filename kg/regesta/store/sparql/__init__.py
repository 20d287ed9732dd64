"""Users' SPARQL. Oxigraph cannot stop a query, so each runs in a process that can be ended.

A worker imports this package, so it stays empty.
"""
