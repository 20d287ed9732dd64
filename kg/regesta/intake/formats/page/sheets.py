"""The page of a PAGE file, in any version of the schema."""

import re
from pathlib import Path

from regesta.intake.documents.layout import Box, Sheet, WrittenLine, box_around
from regesta.intake.documents.xml import Element, every, first, parse_xml, place, tag, words
from regesta.intake.reading import Context

_TYPE = re.compile(r"structure\s*\{[^}]*type:\s*([\w-]+)")
# PAGE's own types, and SegmOnto's.
_FURNITURE = {"catch-word", "signature-mark", "QuireMarksZone", "RunningTitleZone"}
_NUMBERING = {"page-number", "NumberingZone"}


def read_sheets(file: Path, context: Context) -> list[Sheet]:
    return [_sheet(page, file, context) for page in every(parse_xml(file, context), "Page")]


def _sheet(page: Element, file: Path, context: Context) -> Sheet:
    order = {key: rank for rank, key in enumerate(_reading_order(first(page, "ReadingOrder")))}
    regions = sorted(
        every(page, ".//TextRegion") + every(page, ".//TableCell"),
        key=lambda region: order.get(region.get("id", ""), len(order)),
    )
    zones, label = [], None
    for region in regions:
        # A region that was transcribed as a whole counts as one line.
        whole = [region] if _text(region) and first(region, "TextRegion") is None else []
        own = every(region, "TextLine") or whole
        lines = [
            WrittenLine(e.get("id"), _text(e), _box(e, file, context), _type(e) == "HeadingLine")
            for e in own
        ]
        if _type(region) in _NUMBERING and not label and len(lines) == 1:
            label = lines[0].text
        elif _type(region) in _FURNITURE:
            context.left_out("catchwords, signatures and running heads")
        else:
            zones.append(lines)
    width, height = (_whole(page.get(name)) for name in ("imageWidth", "imageHeight"))
    return Sheet(page.get("imageFilename", ""), width, height, zones, label)


def _reading_order(group: Element | None) -> list[str]:
    if group is None:
        return []
    members = sorted(group, key=lambda member: _whole(member.get("index")) or 0)
    own = [key] if (key := group.get("regionRef")) else []
    return own + [key for member in members for key in _reading_order(member)]


def _type(element: Element) -> str | None:
    custom = _TYPE.search(element.get("custom", ""))
    return element.get("type") or (custom[1] if custom else None)


def _text(element: Element) -> str:
    """The reading with the lowest index, which the schema makes the main one."""
    readings = sorted(every(element, "TextEquiv"), key=lambda e: _whole(e.get("index")) or 0)
    if readings and (text := words(first(readings[0], "Unicode"))):
        return text
    return " ".join(_text(word) for word in element if tag(word) == "Word")


def _box(line: Element, file: Path, context: Context) -> Box | None:
    if (coords := first(line, "Coords")) is None:
        return None
    points = coords.get("points") or " ".join(f"{p.get('x')},{p.get('y')}" for p in coords)
    try:
        return box_around(points)
    except ValueError:
        context.problem(file, place(coords), "its points are not pairs of numbers")
        return None


def _whole(text: str | None) -> int | None:
    return int(text) if text and re.fullmatch(r"[0-9]{1,9}", text) else None
