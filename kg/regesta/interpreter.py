"""Settings of Python's own that long work changes while it lasts."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_SWITCH_SECONDS = 0.0002


@contextmanager
def collector_paused() -> Iterator[None]:
    """Records hold no cycles, and Python would search millions of them for some, over and over."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def giving_way() -> Iterator[None]:
    """A reader lets go of the interpreter at each look-up, and would wait 5 ms to have it back."""
    before = sys.getswitchinterval()
    sys.setswitchinterval(min(before, _SWITCH_SECONDS))
    try:
        yield
    finally:
        if before > _SWITCH_SECONDS:
            sys.setswitchinterval(before)
