"""Every quote must match its version of the source at recorded offsets."""

import unicodedata

from regesta.errors import InvalidError, Problem
from regesta.model.grounding import Passage, Quote
from regesta.model.sources import Text
from regesta.model.text import occurrences

_SHOWN = 8


def locate(quote: Quote, text: Text) -> Passage:
    """The passage that a quote names, or a refusal that says why it names none."""
    words = unicodedata.normalize("NFC", quote.quote)
    start = quote.start
    if start is None and quote.end is not None:
        start = quote.end - len(words)
    if start is None:
        start = _only_place(words, text)
    end = start + len(words)
    if start < 0 or text.content[start:end] != words or quote.end not in (None, end):
        found = occurrences(text.content, words)
        elsewhere = f"; they start at {_listed(found)}" if found else ", nor anywhere else in it"
        raise _refusal(words, f"the words are not at those offsets of the text{elsewhere}")
    if not words.strip():
        raise _refusal(words, "it holds no words")
    return Passage(
        source=text.source,
        text=text.id,
        quote=words,
        start=start,
        end=end,
        page=text.page_at(start),
        regions=text.regions(start, end),
    )


def _only_place(words: str, text: Text) -> int:
    found = occurrences(text.content, words)
    if not found:
        raise _refusal(words, "the words are not in the text of the source")
    if len(found) > 1:
        raise _refusal(words, f"the words occur {len(found)} times; give `start`: {_listed(found)}")
    return found[0]


def _listed(offsets: list[int]) -> str:
    return ", ".join(map(str, offsets[:_SHOWN])) + (", …" if len(offsets) > _SHOWN else "")


def _refusal(words: str, why: str) -> InvalidError:
    shown = words if len(words) <= 80 else f"{words[:79]}…"
    return InvalidError(f"The quote “{shown}” was refused.", [Problem("grounding.quote", why)])
