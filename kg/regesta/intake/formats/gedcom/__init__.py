"""GEDCOM 5.5 and 5.5.1: people, families and events as claims, with their citations."""

from regesta.intake.formats.gedcom.tree import read
from regesta.intake.reading import Format

FORMAT = Format("GEDCOM", (".ged", ".gedcom"), read)
