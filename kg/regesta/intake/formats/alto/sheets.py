"""The pages of an ALTO file, in any version of the schema."""

from pathlib import Path

from regesta.intake.documents.layout import Box, Sheet, WrittenLine, box_around, numbers
from regesta.intake.documents.xml import Element, every, first, parse_xml, place, tag, words
from regesta.intake.reading import Context

# SegmOnto's names, which eScriptorium writes as tags.
_FURNITURE = {"QuireMarksZone", "RunningTitleZone"}
_SIDES = ("HPOS", "VPOS", "WIDTH", "HEIGHT")


def read_sheets(file: Path, context: Context) -> list[Sheet]:
    root = parse_xml(file, context)
    labels = {e.get("ID"): e.get("LABEL", "").partition(":")[0] for e in every(root, "Tags/*")}

    def types(element: Element) -> set[str | None]:
        return {labels.get(key) for key in element.get("TAGREFS", "").split()}

    pages = every(root, "Layout/Page")
    image = words(first(root, "Description/sourceImageInformation/fileName"))
    in_pixels = words(first(root, "Description/MeasurementUnit")) == "pixel"
    sheets = []
    for page in pages:
        zones, label = [], page.get("PRINTED_IMG_NR")
        for block in every(page, ".//TextBlock"):
            lines = [
                WrittenLine(
                    e.get("ID"), _text(e), _box(e, file, context), "HeadingLine" in types(e)
                )
                for e in every(block, "TextLine")
            ]
            if "NumberingZone" in types(block) and not label and len(lines) == 1:
                label = lines[0].text.strip()
            elif types(block) & _FURNITURE:
                context.left_out("catchwords, signatures and running heads")
            else:
                zones.append(lines)
        width, height = _size(page)
        # The file names one image, which cannot be that of several pages.
        sheets.append(Sheet(image * (len(pages) == 1), width, height, zones, label, in_pixels))
    return sheets


def _text(line: Element) -> str:
    text = ""
    for part in line:
        if tag(part) == "String":
            text += " " + part.get("CONTENT", "")
        elif tag(part) == "HYP":
            text = text.removesuffix("-") + "-"
    return text


def _size(page: Element) -> tuple[float | None, float | None]:
    try:
        width, height = numbers([page.get("WIDTH", ""), page.get("HEIGHT", "")])
    except ValueError:
        return None, None
    return (width, height) if min(width, height) > 0 else (None, None)


def _box(line: Element, file: Path, context: Context) -> Box | None:
    sides = [line.get(side, "") for side in _SIDES]
    polygon = first(line, "Shape/Polygon")
    try:
        if all(sides):
            left, top, width, height = numbers(sides)
            return left, top, left + width, top + height
        return None if polygon is None else box_around(polygon.get("POINTS", ""))
    except ValueError:
        context.problem(file, place(line), "its position and size are not numbers")
        return None
