"""Markdown with footnotes, as Pandoc and GitHub read them."""

import re
from collections.abc import Sequence

from regesta.render.formats.text import Text

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_INLINE = re.compile(r"[\\`*_\[\]#|~^$@{}]|(?<=\w):(?=//)|(?<=www)\.")
_OPENS_BLOCK = re.compile(r"^ *(\d*)([-+=:]|(?<=\d)[.)])")


class Markdown(Text):
    def text(self, text: str) -> str:
        return _INLINE.sub(r"\\\g<0>", super().text(text)).translate(_ENTITIES)

    def marks(self, numbers: Sequence[int]) -> str:
        return "".join(f"[^{number}]" for number in numbers)

    def heading(self, content: str, level: int) -> str:
        return f"{'#' * level} {content}"

    def paragraph(self, content: str, lead: str | None = None) -> str:
        return f"*{lead}.* {content}" if lead else _inert(content)

    def items(self, items: Sequence[str]) -> str:
        return super().items([_inert(item) for item in items])

    def notes(self, heading: str | None, notes: Sequence[tuple[int, str]]) -> str:
        # Whatever renders the footnotes gives them its own rule and heading.
        return "\n".join(f"[^{number}]: {_inert(note)}" for number, note in notes)


def _inert(line: str) -> str:
    """A line that starts with "1." or "-" would otherwise open a list."""
    return _OPENS_BLOCK.sub(r"\1\\\2", line.lstrip(" "))
