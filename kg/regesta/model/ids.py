"""Ids: a letter for the kind of record, a serial number, and a random tail.

The serial orders records without a clock. The tail keeps a mistyped id, or one from another copy
of the project, from naming a record by accident. To users the whole is opaque.
"""

import hashlib
import re
import secrets

from regesta.model.base import Id

_DIGITS = "0123456789abcdefghjkmnpqrstvwxyz"  # Crockford's base 32
_SERIAL, _TAIL = 6, 4
_SHAPE = re.compile(f"[a-z][{_DIGITS}]{{{_SERIAL + _TAIL}}}")


def _encode(number: int, width: int) -> str:
    return "".join([_DIGITS[number >> shift & 31] for shift in range(5 * width - 5, -1, -5)])


def mint(prefix: str, serial: int) -> Id:
    """A new id."""
    return prefix + _encode(serial << 5 * _TAIL | secrets.randbits(5 * _TAIL), _SERIAL + _TAIL)


def named(prefix: str, *parts: str) -> Id:
    """The id of something that is the same wherever its parts are the same."""
    return prefix + _encode(int(digest(*parts), 16), _SERIAL + _TAIL)


def age(record: Id) -> str:
    """A sort key that puts minted ids of any kind in the order in which they were made."""
    return record[1:]


def is_id(text: str) -> bool:
    """Whether the text has the shape of an id."""
    return _SHAPE.fullmatch(text) is not None


def digest(*parts: object) -> str:
    """A short, stable fingerprint of some values."""
    joined = "\x1f".join(map(str, parts))
    return hashlib.sha256(joined.encode("utf-8", "surrogatepass")).hexdigest()[:24]
