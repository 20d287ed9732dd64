"""Markdown as HTML, without losing what a transcriber typed and Markdown takes for markup."""

import re
from collections.abc import Sequence
from typing import Any

from lxml.html.defs import tags as html_tags
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.attrs import attrs_plugin
from mdit_py_plugins.footnote import footnote_plugin

from regesta.intake.documents.xml import too_deep
from regesta.intake.reading import Context

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(?=[\w-]+:)(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
_FIELD = re.compile(r"^([\w-]+):[ \t]*(.*)$", re.MULTILINE)
_TAG = re.compile(r"</?([A-Za-z][\w-]*)[^<>]*>")


def split_front_matter(text: str) -> tuple[dict[str, str], str]:
    """The `key: value` lines between rules at the top of a file, and the rest of the file."""
    if not (match := _FRONT_MATTER.match(text)):
        return {}, text
    # A YAML parser would turn 1750-03-04 into a date, and the language `no` into False.
    fields = {key: value.strip().strip("\"'") for key, value in _FIELD.findall(match[1])}
    return fields, text[match.end() :]


def as_html(text: str, name: str, context: Context) -> str:
    depth = min(context.limits.nesting, 256)
    parser = MarkdownIt("commonmark", {"maxNesting": depth + 1}).enable(["table", "strikethrough"])
    parser.use(footnote_plugin, move_to_end=False).use(attrs_plugin, after=("image",))
    parser.disable("code")  # An indented paragraph is still a paragraph.
    found: dict[str, Any] = {}
    try:
        tokens = parser.parse(text, found)
    except RecursionError:
        raise too_deep(name, context.limits) from None
    if any(token.level >= depth for token in tokens):
        raise too_deep(name, context.limits)
    context.left_out("link definitions", len(found.get("references", ())))
    return str(parser.renderer.render(_kept(tokens, context), parser.options, found))


def _kept(tokens: Sequence[Token], context: Context) -> list[Token]:
    kept, in_note = [], 0
    for token in tokens:
        if token.type.startswith("footnote_reference_"):
            in_note += token.nesting
            context.left_out("notes", int(token.nesting > 0))
        elif not in_note:
            if token.type == "list_item_open" and token.info:
                token.attrSet("data-written", token.info + token.markup)
            for part in (token, *(token.children or ())):
                if part.type in ("html_inline", "html_block"):
                    part.content = _TAG.sub(_escaped_unless_html, part.content)
            kept.append(token)
    return kept


def _escaped_unless_html(match: re.Match[str]) -> str:
    """Editors put supplied or doubtful words in angle brackets."""
    return match[0] if match[1].lower() in html_tags else f"&lt;{match[0][1:]}"
