"""How long work says where it is."""

from typing import Protocol


class Progress(Protocol):
    """Called as work advances. `total` is None while the amount is unknown."""

    def __call__(self, stage: str, done: int, total: int | None) -> None: ...


def silent(stage: str, done: int, total: int | None) -> None:
    """The default: report to nobody."""
