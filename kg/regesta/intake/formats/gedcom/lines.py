"""GEDCOM's lines as a tree. Each node knows its line, and every bad line is reported."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from regesta.errors import LimitError, Problem

_LINE = re.compile(r"\s*([0-9]{1,4}) +(?:(@[^@]+@) +)?(\w+)(?: (.*))?")
_JOINS = {"CONC": "", "CONT": "\n"}


@dataclass(eq=False, slots=True)
class Node:
    line: int
    tag: str
    xref: str | None = None
    pieces: list[str] = field(default_factory=list)
    children: list["Node"] = field(default_factory=list)
    was_read: bool = False
    """Set by whoever asks for it, so that the rest can be counted as left out."""

    @property
    def value(self) -> str:
        return " ".join("".join(self.pieces).replace("@@", "@").split())

    def each(self, *tags: str) -> Iterator["Node"]:
        for child in self.children:
            if child.tag in tags:
                child.was_read = True
                yield child

    def first(self, *tags: str) -> "Node | None":
        return next(self.each(*tags), None)

    def text(self, tag: str) -> str:
        """The value of the first child with the tag, or nothing."""
        child = self.first(tag)
        return child.value if child else ""

    def unread(self) -> Iterator[str]:
        """The paths of the topmost descendants that nobody asked for."""
        for child in self.children:
            paths = child.unread() if child.was_read else [child.tag]
            yield from (f"{self.tag}.{path}" for path in paths)


def parse_lines(text: str, nesting: int) -> tuple[list[Node], list[Problem]]:
    """The records, and what is wrong. Whatever stands under a bad line is passed over with it."""
    root = Node(0, "")
    path, problems = [root], []
    broken: int | None = None
    for number, line in enumerate(text.split("\n"), 1):
        match = _LINE.fullmatch(line)
        if not match:
            if line.strip():
                message = f"not a level, a tag and a value: {line.strip()[:60]!r}"
                problems.append(Problem(f"line {number}", message))
                # Its level is lost, so its children must not pass for an earlier event's.
                broken = 1
            continue
        level, tag, value = int(match[1]), match[3].upper(), match[4] or ""
        if broken is not None and level > broken:
            continue
        broken = None
        if level > nesting:
            raise LimitError(
                f"line {number} is nested over {nesting} levels deep (limits.nesting)."
            )
        if level >= len(path):
            problems.append(Problem(f"line {number}", f"level {level} follows {len(path) - 2}"))
            broken = len(path) - 1
        elif tag in _JOINS:
            path[level].pieces += [_JOINS[tag], value]
        else:
            node = Node(number, tag, match[2], [value])
            path[level].children.append(node)
            path[level + 1 :] = [node]
    return root.children, problems
