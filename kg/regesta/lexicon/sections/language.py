"""`[language]`: what the language is called."""

from typing import ClassVar

from regesta.lexicon.section import Section
from regesta.model.base import Words


class LanguageInfo(Section):
    table: ClassVar[str] = "language"

    name: Words
    """In the language itself."""
