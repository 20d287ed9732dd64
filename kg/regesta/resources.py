"""Finds the data that ships with Regesta: ontology, shapes, lexicons and examples."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def bundled(folder: str) -> Path:
    """A data folder: beside the package in a wheel, at the repository's root in a checkout."""
    packaged = _PACKAGE / "_data" / folder
    return packaged if packaged.is_dir() else _PACKAGE.parents[1] / folder


def turtle_files(folder: str, project: Path | None = None) -> list[Path]:
    """Our Turtle files of one kind, followed by those with which a project extends them."""
    own = sorted((project / folder).glob("*.ttl")) if project else []
    return [*sorted(bundled(folder).glob("*.ttl")), *own]
