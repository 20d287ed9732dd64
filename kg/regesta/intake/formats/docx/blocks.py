"""A Word document's paragraphs, as they read with every tracked change accepted."""

import re
import zipfile
import zlib
from pathlib import Path

import docx
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn
from lxml import etree

from regesta.errors import InvalidError
from regesta.intake.archives import check_archive
from regesta.intake.documents.details import Stated
from regesta.intake.documents.prose import Block, LineBreak, PageBreak
from regesta.intake.documents.xml import Element, check_depth, every, first, tag, too_deep
from regesta.intake.reading import Context

_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-"}
_LEFT_OUT = {
    **dict.fromkeys(["del", "moveFrom"], "deletions"),
    **dict.fromkeys(["footnoteReference", "endnoteReference"], "notes"),
    **dict.fromkeys(["drawing", "pict", "object", "AlternateContent"], "images and text boxes"),
    **dict.fromkeys(["headerReference", "footerReference"], "running heads and feet"),
    "commentReference": "comments",
    "sym": "symbols from special fonts",
    "altChunk": "embedded documents",
}
# What a damaged package makes python-docx and the libraries under it raise.
_DAMAGE = (OpcError, KeyError, ValueError, AttributeError, EOFError, RuntimeError)


def read_blocks(file: Path, context: Context) -> tuple[list[Block], Stated]:
    name = context.name(file)
    check_archive(file, context.limits)
    try:
        document = docx.Document(str(file))
        body, styles = document.element.body, document.styles.element
    except (*_DAMAGE, etree.XMLSyntaxError, zipfile.BadZipFile, zlib.error) as error:
        if "Excessive depth" in str(error):
            raise too_deep(name, context.limits) from error
        raise InvalidError(f"{name} is damaged, or is not a Word document.") from error
    if body is None:
        raise InvalidError(f"{name} holds no text.")
    check_depth(body, name, context.limits)
    walker = _Walker(body, _heading_levels(styles), context)
    walker.visit(body)
    # Word's own title, date and language describe a template or a typist, not the source.
    return walker.blocks, {}


def _value(element: Element, path: str) -> str | None:
    found = first(element, path)
    return None if found is None else found.get(qn("w:val"), "true")


def _outline_level(element: Element) -> int | None:
    level = _value(element, "pPr/outlineLvl") or ""
    return int(level) + 1 if re.fullmatch("[0-5]", level) else None


def _heading_levels(styles: Element) -> dict[str | None, int]:
    """By style id. Built-in styles keep their English names in every language's Word."""
    own = {style.get(qn("w:styleId")): style for style in every(styles, "style")}
    levels = {}
    for key, style in own.items():
        for each in (style, own.get(_value(style, "basedOn"), style)):
            named = re.fullmatch(r"heading ([1-6])", (_value(each, "name") or "").lower())
            if level := int(named[1]) if named else _outline_level(each):
                levels[key] = level
                break
    return levels


class _Walker:
    def __init__(self, body: Element, levels: dict[str | None, int], context: Context) -> None:
        self.context = context
        self.blocks = [Block()]
        self._levels = levels
        self._page = 0
        self._page_is_new = False
        self._in_row = False
        if any(map(_turns_page, body.iter(qn("w:br"), qn("w:lastRenderedPageBreak")))):
            self._turn_page()

    def visit(self, element: Element) -> None:
        name = tag(element)
        if kind := _LEFT_OUT.get(name) or (name == "r" and _unread(element)):
            self.context.left_out(kind)
        elif name == "t":
            self.blocks[-1].add(element.text or "")
            self._page_is_new &= not element.text
        elif name in _CHARACTERS:
            self.blocks[-1].add(_CHARACTERS[name])
        elif _turns_page(element):
            # Word notes again, as a rendered break, the page that a typed break has just begun.
            if name == "br" or not self._page_is_new:
                self.blocks[-1].add(" " if name == "br" else "")
                self._turn_page()
        elif name in ("br", "cr"):
            self.blocks[-1].parts.append(LineBreak())
        elif name not in ("pPr", "rPr"):
            outer = self._in_row
            self._open(element, name)
            for child in element:
                self.visit(child)
            self._in_row = outer

    def _open(self, element: Element, name: str) -> None:
        if name == "tr":
            self.blocks.append(Block())
            self._in_row = True
        elif name == "tc" and self.blocks[-1].has_text:
            self.blocks[-1].add(" |")
        elif name == "p" and self._in_row:
            self.blocks[-1].add(" ")
        elif name == "p":
            level = _outline_level(element) or self._levels.get(_value(element, "pPr/pStyle"))
            self.blocks.append(Block(level=level))

    def _turn_page(self) -> None:
        self._page += 1
        self._page_is_new = True
        self.blocks[-1].parts.append(PageBreak(str(self._page)))


def _turns_page(element: Element) -> bool:
    name = tag(element)
    return name == "lastRenderedPageBreak" or (name == "br" and element.get(qn("w:type")) == "page")


def _unread(run: Element) -> str | None:
    """Why a run is no part of the reading text, if it is not."""
    for path, kind in (
        ("strike", "deletions"),
        ("dstrike", "deletions"),
        ("vanish", "hidden runs"),
    ):
        if _value(run, f"rPr/{path}") in ("true", "1", "on"):
            return kind
    return None
