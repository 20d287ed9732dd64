"""Everything that is language, read from one TOML file per language."""

from regesta.lexicon.loading import Lexicon, Lexicons, default_lexicons
from regesta.lexicon.section import Section

__all__ = ["Lexicon", "Lexicons", "Section", "default_lexicons"]
