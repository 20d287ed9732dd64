"""How alike two names are, and the blocks within which names are compared at all."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from regesta.lexicon import Lexicon
from regesta.lexicon.sections.names import Names
from regesta.model.identity import EntityType
from regesta.model.states import EntityState
from regesta.model.text import exact_key

_MOST_FORMS = 8


class Likeness(IntEnum):
    """From the least alike to the most. It orders candidates, and is never shown as a number."""

    PARTIAL = 1
    NEAR = 2
    FULLER = 3
    SPELLING = 4
    SAME = 5


class Signature(NamedTuple):
    """One form of a name, as it is compared."""

    written: str
    exact: str
    words: tuple[str, ...]
    """Spelling keys, without titles, particles or epithets. An initial is its letter and a stop."""
    given: int
    """How many of the first words are known not to be surnames."""
    letters: int = 0
    """A bit for the first letter of each word of a person's name."""


class Match(NamedTuple):
    likeness: Likeness
    ours: str
    theirs: str


def signatures(entity: EntityState, lexicon: Lexicon) -> tuple[Signature, ...]:
    """The forms by which an entity is compared. A person's short forms are left out, or all
    who were once called by a common surname alone would be alike."""
    if not entity.named:
        return ()
    found: dict[str, Signature] = {}
    for form in (entity.name, *entity.forms):
        signature = _signature(form, entity.type, lexicon)
        if signature.words:
            found.setdefault(signature.exact, signature)
    kept: list[Signature] = []
    for each in sorted(found.values(), key=lambda form: -len(form.words)):
        is_short = entity.type is EntityType.PERSON and any(_abridges(each, full) for full in kept)
        if not is_short and len(kept) < _MOST_FORMS:
            kept.append(each)
    return tuple(kept)


def _abridges(short: Signature, full: Signature) -> bool:
    return len(short.words) < len(full.words) and (
        len(short.words) == 1 or _people(short, full) is not None
    )


def _signature(form: str, kind: EntityType, lexicon: Lexicon) -> Signature:
    names = lexicon[Names]
    if kind is EntityType.PERSON and not (parsed := names.parse(form)).is_description:
        words = tuple(
            _key(part.word, lexicon)[0] + "." if part.is_initial else _key(part.word, lexicon)
            for part in parsed.parts
        )
        given = len(parsed.given) if parsed.surnames else min(1, len(words) - 1)
        letters = sum({1 << ord(word[0]) % 32 for word in words})
        return Signature(parsed.name, exact_key(parsed.name), words, given, letters)
    exact = exact_key(form)
    small = (*names.articles, *names.particles)
    return Signature(
        form, exact, tuple(_key(w, lexicon) for w in exact.split() if w not in small), 0
    )


@lru_cache(maxsize=65536)
def _key(word: str, lexicon: Lexicon) -> str:
    return lexicon[Names].spelling_key(word)


def blocks(signature: Signature, kind: EntityType) -> Iterator[tuple[str, str]]:
    """Pairs of keys: the block in which the name is filed, and one in which it looks for others.

    They differ for a lone word, which must meet every name that has it without making all those
    names meet each other.
    """
    words = signature.words
    if kind is not EntityType.PERSON:
        yield from ((key, key) for key in {f"{kind}:{w[:3]}" for w in (words[0], words[-1])})
        return
    if len(words) == 1:
        yield from ((f"{words[0]} -", f"{words[0]} {other}") for other in "-+")
        return
    surnames = [word for word in words[signature.given :] if not _is_initial(word)]
    keys = {f"{surname} {word[0]}" for surname in surnames for word in words[:2] if word != surname}
    if not _is_initial(words[0]):
        # For a slip of the pen in the surname.
        keys |= {f"{words[0]} {surname[0]}?" for surname in surnames[:1]}
    yield from ((key, key) for key in keys)
    yield from ((f"{w} +", f"{w} -") for w in {words[0], *surnames} if not _is_initial(w))


def best_match(
    ours: Iterable[Signature], theirs: Iterable[Signature], kind: EntityType
) -> Match | None:
    """The most alike of two entities' forms, if any are alike."""
    compare = _people if kind is EntityType.PERSON else _others
    best = None
    others = tuple(theirs)
    for one in ours:
        for other in others:
            likeness = compare(one, other)
            if likeness and (best is None or likeness > best.likeness):
                best = Match(likeness, one.written, other.written)
    return best


def _people(one: Signature, other: Signature) -> Likeness | None:
    short, full = (one, other) if len(one.words) <= len(other.words) else (other, one)
    if short.words == full.words:
        if len(short.words) == 1:
            return Likeness.NEAR
        return Likeness.SAME if short.exact == full.exact else Likeness.SPELLING
    if len(short.words) == 1:
        return Likeness.PARTIAL if short.words[0] in full.words else None
    # Most neighbours in a block share one word and no more, and are turned away here.
    if short.letters & ~full.letters:
        return Likeness.PARTIAL if _differ_in_initials(short, full) else None
    places: list[int] = []
    slips = 0
    for word in short.words:
        later = range(places[-1] + 1 if places else 0, len(full.words))
        place = next((i for i in later if _stands_for(word, full.words[i])), None)
        if place is None:
            slips += 1
            place = next((i for i in later if _is_slip(word, full.words[i])), None)
        if place is None:
            return Likeness.PARTIAL if _differ_in_initials(short, full) else None
        places.append(place)
    return _aligned(short, full, places, slips)


def _aligned(short: Signature, full: Signature, places: list[int], slips: int) -> Likeness | None:
    """The likeness of a name all of whose words are in the other, at the given places."""
    whole = [
        place
        for word, place in zip(short.words, places, strict=True)
        if not _is_initial(word) and not _is_initial(full.words[place])
    ]
    if slips > 1 or not whole:
        return None
    if whole[-1] < full.given:
        return Likeness.PARTIAL if not slips and places[0] == 0 else None
    return Likeness.NEAR if slips or places[0] else Likeness.FULLER


def _differ_in_initials(short: Signature, full: Signature) -> bool:
    """Printers often get a middle initial wrong, or turn two round."""
    if not _is_initial(short.words[0]):
        return False
    initials = all(map(_is_initial, short.words[:-1] + full.words[:-1]))
    shared = set(short.words[:-1]) & set(full.words[:-1])
    return initials and bool(shared) and short.words[-1] == full.words[-1]


def _others(one: Signature, other: Signature) -> Likeness | None:
    if one.words == other.words:
        return Likeness.SAME if one.exact == other.exact else Likeness.SPELLING
    short, full = sorted((one.words, other.words), key=len)
    if [word for word in short if word.isdigit()] != [word for word in full if word.isdigit()]:
        return None
    if _is_slip("".join(short), "".join(full)):
        return Likeness.NEAR
    return Likeness.PARTIAL if short in (full[: len(short)], full[-len(short) :]) else None


def _is_initial(word: str) -> bool:
    return word[-1] == "."


def _stands_for(one: str, other: str) -> bool:
    return one == other or (one[0] == other[0] and (_is_initial(one) or _is_initial(other)))


def _is_slip(one: str, other: str) -> bool:
    length = min(len(one), len(other))
    allowed = 0 if length < 4 else 1 if length < 9 else 2
    return OSA.distance(one, other, score_cutoff=allowed) <= allowed
