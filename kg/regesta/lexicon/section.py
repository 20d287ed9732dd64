"""The base of a lexicon's top-level tables."""

from typing import Any, ClassVar

from regesta.model.base import Value


class Section(Value):
    """The schema of one table. Every subclass in `lexicon.sections` is validated on load.

    A language may leave a table out. It then has the section's defaults, or, if the section has
    required keys, does without what the section is for.
    """

    table: ClassVar[str]

    @classmethod
    def from_table(cls, data: Any) -> "Section":
        """Validate the table. A section whose keys are free, such as verbs, wraps them here."""
        return cls.model_validate(data)
