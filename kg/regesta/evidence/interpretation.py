"""The rules of interpretation: one spelling for a relation, and a circle's path."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise

from regesta.model.base import Id
from regesta.model.circles import Direction, Move


def normal_relation(relation: str) -> str:
    """Lower case, with hyphens between the words. Accents stay, since they tell words apart."""
    given = unicodedata.normalize("NFKC", relation)
    parted = "".join(
        f" {letter}" if before.islower() and letter.isupper() else letter
        for before, letter in pairwise(f" {given}")
    )
    # By category, since `\w` would drop the vowel signs of Indic scripts.
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in parted.lower())
    return unicodedata.normalize("NFC", re.sub(" +", "-", words.strip()))


def path_of(moves: Iterable[Move]) -> list[Id]:
    """The moves that have not been gone back on."""
    path: list[Id] = []
    for move in moves:
        if move.to is Direction.BACK:
            del path[-1:]
        else:
            path.append(move.id)
    return path
