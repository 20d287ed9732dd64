"""Plain text, with note numbers in square brackets."""

import re
from collections.abc import Sequence

from regesta.model.entries import Entry, Headword, Locus, Segment, Sentence
from regesta.render.formats.layout import ranges
from regesta.render.index import index_line

# A source's control characters must not reach a terminal, nor its line breaks start a new block.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


class Text:
    def text(self, text: str) -> str:
        return _UNPRINTABLE.sub(" ", text)

    def segment(self, segment: Segment) -> str:
        return self.text(segment.text)

    def source(self, label: str, locus: Locus) -> str:
        return self.text(label)

    def quote(self, quote: str, locus: Locus) -> str:
        return self.text(quote)

    def marks(self, numbers: Sequence[int]) -> str:
        return "".join(f"[{a}]" if a == b else f"[{a}–{b}]" for a, b in ranges(numbers))

    def sentence(self, content: str, sentence: Sentence) -> str:
        return content

    def headword(self, headword: Headword) -> str:
        return self.text(index_line(headword))

    def heading(self, content: str, level: int) -> str:
        return f"{content}\n{'=-'[level - 1] * min(len(content), 79)}"

    def paragraph(self, content: str, lead: str | None = None) -> str:
        return f"{lead}. — {content}" if lead else content

    def items(self, items: Sequence[str]) -> str:
        return "\n".join(f"- {item}" for item in items)

    def notes(self, heading: str | None, notes: Sequence[tuple[int, str]]) -> str:
        lines = "\n".join(f"[{number}] {note}" for number, note in notes)
        return f"{self.heading(heading, 2)}\n\n{lines}" if heading else lines

    def whole(self, parts: Sequence[str], entry: Entry) -> str:
        return "\n\n".join(part for part in parts if part) + "\n"
