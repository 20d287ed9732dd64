"""The scales on which a wave's verifier answers: ours, and a project's own."""

import tomllib
from collections import defaultdict
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from regesta.errors import InvalidError
from regesta.intake.decoding import decode
from regesta.model.base import Words
from regesta.model.verdicts import Outcome
from regesta.resources import bundled

Scales = dict[Words, dict[Words, Outcome]]
"""By scale, the outcome of each word, which is in lower case."""

_FILE = TypeAdapter(Scales)


def load_scales(project: Path) -> Scales:
    scales: Scales = defaultdict(dict)
    for folder in (bundled("scales"), project / "scales"):
        for file in sorted(folder.glob("*.toml")):
            for name, grades in _read(file).items():
                for grade, outcome in grades.items():
                    if scales[name].setdefault(grade.lower(), outcome) is not outcome:
                        raise InvalidError(
                            f"{file} gives another meaning to {grade!r} of the scale {name!r}. "
                            "Give a scale of your own another name."
                        )
    return dict(scales)


def _read(file: Path) -> Scales:
    try:
        return _FILE.validate_python(tomllib.loads(decode(file.read_bytes(), file.name)))
    except tomllib.TOMLDecodeError as error:
        raise InvalidError(f"{file} is not TOML: {error}") from error
    except ValidationError as error:
        raise InvalidError.from_validation(f"{file} is not a file of scales.", error) from error
