"""Pairs what a corrected file holds with what its earlier version held."""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Mapping
from typing import TypeVar

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel

from regesta.model.text import fold

K = TypeVar("K")
J = TypeVar("J")

Traits = frozenset[Hashable]
"""What something is known by, such as the cells of a row."""

_TOO_COMMON = 50
_SAME_NAME = 80


def pair_records(new: Mapping[str, Traits], old: Mapping[str, Traits]) -> dict[str, str]:
    """For each new record's locator, the old record that it is, if any.

    Content comes before place, since a row inserted above renumbers every row below.
    """
    pairs = {at: at for at, traits in new.items() if old.get(at) == traits}
    waiting: dict[Traits, deque[str]] = defaultdict(deque)
    for at, traits in old.items():
        if at not in pairs:
            waiting[traits].append(at)
    for at, traits in new.items():
        if at not in pairs and waiting.get(traits):
            pairs[at] = waiting[traits].popleft()
    taken = set(pairs.values())
    # An unchanged place counts as one more trait, which settles a row of very few cells.
    return pairs | pair_similar(
        {at: traits | {at} for at, traits in new.items() if at not in pairs},
        {at: traits | {at} for at, traits in old.items() if at not in taken},
    )


def pair_similar(
    new: Mapping[K, Traits], old: Mapping[J, Traits], least: float = 0.5
) -> dict[K, J]:
    """Pairs that share at least this part of the smaller one's traits, the most alike first."""
    bearers: dict[Hashable, list[int]] = defaultdict(list)
    olds = list(old)
    for index, key in enumerate(olds):
        for trait in old[key]:
            bearers[trait].append(index)
    news, scored = list(new), []
    for position, name in enumerate(news):
        traits = new[name]
        # A trait that many share, such as the parish, finds nothing and would cost a square.
        telling = (found for t in traits if len(found := bearers.get(t, ())) <= _TOO_COMMON)
        for index in Counter(index for found in telling for index in found):
            other = old[olds[index]]
            if (shared := len(traits & other)) >= least * min(len(traits), len(other)):
                scored.append((-shared / len(traits | other), position, index))
    pairs: dict[K, J] = {}
    taken: set[int] = set()
    for _, position, index in sorted(scored):
        if news[position] not in pairs and index not in taken:
            pairs[news[position]] = olds[index]
            taken.add(index)
    return pairs


def is_respelling(one: str, other: str) -> bool:
    """Whether one name can be a correction of the other, and not somebody else's."""
    return fuzz.token_set_ratio(fold(one), fold(other)) >= _SAME_NAME


def likeness(one: str, other: str, words: int = 20_000) -> float:
    """From 0 to 1, how much of their openings two texts share, word for word."""
    return Indel.normalized_similarity(one.split()[:words], other.split()[:words])
