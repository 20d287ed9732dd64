"""Lines that have a place on a page's image, as PAGE XML and ALTO both give them."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import TypeAlias

from regesta.intake.documents.builder import TranscriptBuilder
from regesta.intake.reading import Context
from regesta.model.drafts import Attachment, SourceDraft
from regesta.model.sources import Region

Box: TypeAlias = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_IMAGES = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".jp2", ".webp")
# Leader dots make a line an entry of a register, which does not continue the line above.
_LEADER = re.compile(r"\.{4}|…{2}")


@dataclass(frozen=True)
class WrittenLine:
    id: str | None
    text: str
    box: Box | None
    is_heading: bool = False


@dataclass(frozen=True)
class Sheet:
    image: str
    """The image's name or path, as the file gives it."""
    width: float | None
    height: float | None
    zones: Sequence[Sequence[WrittenLine]]
    """Its paragraphs and other zones, in reading order."""
    label: str | None = None
    in_pixels: bool = True


def numbers(texts: Sequence[str]) -> list[float]:
    """Coordinates. Raises ValueError if one is not a number."""
    values = [float(text) for text in texts]
    if not all(map(math.isfinite, values)):
        raise ValueError(texts)
    return values


def box_around(points: str) -> Box | None:
    """The rectangle around a polygon given as `x,y x,y` or `x y x y`."""
    values = numbers(points.replace(",", " ").split())
    xs, ys = values[0::2], values[1::2]
    return (min(xs), min(ys), max(xs), max(ys)) if ys else None


def source_of(sheets: Sequence[Sheet], file: Path, context: Context) -> Iterator[SourceDraft]:
    """The file's one source, or none if it has no writing, like a cover."""
    if not any(line.text.strip() for sheet in sheets for zone in sheet.zones for line in zone):
        context.left_out("pages with no text", len(sheets))
        return
    builder = TranscriptBuilder()
    images: dict[str, Attachment] = {}
    keys: Counter[str] = Counter()
    for sheet in sheets:
        image = _image(sheet, file, context, alone=len(sheets) == 1)
        if image:
            images[image.sha256] = image
        size, scale = _measures(sheet, image)
        page = builder.page(sheet.label, image=image.sha256 if image else None, **size)
        for zone in sheet.zones:
            builder.paragraph()
            for line in _top_down(zone, context):
                if not line.text.strip():
                    context.left_out("lines with no text")
                    continue
                key = line.id or "line"
                keys[key] += 1
                key += f"-{keys[key]}" if keys[key] > 1 or not line.id else ""
                _add(builder, key, line, _region(line.box, scale, page), context)
    context.took("lines", keys.total())
    context.took("page images", len(images))
    context.took("words rejoined at a line's end", builder.rejoined)
    yield SourceDraft(
        key=context.key(file), transcript=builder.finish(), images=tuple(images.values())
    )


def _top_down(zone: Sequence[WrittenLine], context: Context) -> Sequence[WrittenLine]:
    """A zone's lines in the file's order, unless it is one column with a stray line or two."""
    boxes = [line.box for line in zone if line.box]
    strays = sum(lower[3] < upper[1] for upper, lower in pairwise(boxes))
    if len(boxes) < len(zone) or not 0 < strays <= len(zone) / 5:
        return zone
    order = sorted(range(len(zone)), key=lambda index: boxes[index][1] + boxes[index][3])
    for upper, lower in pairwise(boxes[index] for index in order):
        if (lower[1] + lower[3]) / 2 < upper[3]:
            return zone  # Lines stand side by side, so their height does not give their order.
    context.took("zones whose lines were put in order")
    return [zone[index] for index in order]


def _add(
    builder: TranscriptBuilder, key: str, line: WrittenLine, at: Region | None, context: Context
) -> None:
    if line.is_heading or _LEADER.search(line.text):
        builder.paragraph()
    builder.line(key, line.text, at)
    builder.wrap()
    if line.is_heading:
        builder.paragraph()
    context.left_out("places of lines that have none in pixels", int(at is None))


def _image(sheet: Sheet, file: Path, context: Context, *, alone: bool) -> Attachment | None:
    """The page's image, looked for among the files that were given and nowhere else."""
    names = [sheet.image] if sheet.image.lower().endswith(_IMAGES) else []
    names += [file.stem + suffix for suffix in _IMAGES if alone]
    for name in names:
        found = context.find(name, file)
        # Exports put images beside the XML or a folder away. One further off is another book's.
        if found and (file.parent.parent in found.parents or found.parent in file.parents):
            return context.attach(found)
    context.left_out("page images that were not among the files given")
    return None


def _measures(
    sheet: Sheet, image: Attachment | None
) -> tuple[dict[str, int], tuple[float, float] | None]:
    """The page's size in pixels, and what to multiply the file's coordinates by."""
    stated = (sheet.width, sheet.height) if sheet.width and sheet.height else None
    actual = _pixels(image.path) if image else None
    if actual and stated:
        # The image may be a smaller copy of the one on which the lines were drawn.
        scale = actual[0] / stated[0], actual[1] / stated[1]
        return {"width": actual[0], "height": actual[1]}, scale
    if not sheet.in_pixels:
        return {}, None
    size = actual or stated
    return {"width": math.ceil(size[0]), "height": math.ceil(size[1])} if size else {}, (1, 1)


def _pixels(file: Path) -> tuple[int, int] | None:
    from PIL import Image

    try:
        with Image.open(file) as image:  # Reads the header alone.
            return image.size
    except (OSError, ValueError, Image.DecompressionBombError):
        return None


def _region(box: Box | None, scale: tuple[float, float] | None, page: int) -> Region | None:
    if not (box and scale):
        return None
    left, top, right, bottom = (max(0, round(at * scale[i % 2])) for i, at in enumerate(box))
    if right <= left or bottom <= top:
        return None
    return Region(page=page, x=left, y=top, width=right - left, height=bottom - top)
