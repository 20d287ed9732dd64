"""Tells XML formats apart by their first element, without loading a parser."""

import re
from collections.abc import Callable

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_ELEMENT = re.compile(r"<(?:[\w.-]+:)?([A-Za-z_][\w.-]*)")


def root_is(*names: str) -> Callable[[str], bool]:
    """A test of whether the root element of a file that starts so has one of these names."""

    def sniff(head: str) -> bool:
        root = _ELEMENT.search(_COMMENT.sub("", head))
        return root is not None and root[1] in names

    return sniff
