"""The date that an element's attributes give."""

import re

from regesta.intake.documents.xml import Element, words
from regesta.model.calendars import Calendar
from regesta.model.dates import HistoricalDate

_NAMES = ("when", "notBefore", "notAfter", "from", "to")
_VALUE = re.compile(r"(-?)(\d{1,4})((?:-\d\d){0,2})(?:T.*|Z|[+-]\d\d:\d\d)?")


def dated(element: Element) -> HistoricalDate | None:
    """None where no attribute names a year. Raises ValueError for a date that cannot be."""
    julian = "julian" in element.get("datingMethod", "").lower()
    # The date as the source gives it is preferred to the editor's conversion.
    for suffix in ("-custom",) * julian + ("", "-iso"):
        given = {name: value for name in _NAMES if (value := element.get(name + suffix))}
        if not given or any(value.startswith("--") for value in given.values()):
            continue
        values = {
            name: "/".join(_point(part, iso=suffix == "-iso") for part in value.split("/"))
            for name, value in given.items()
        }
        edtf = _edtf(values)
        if "when" in values and "/" not in edtf:
            edtf += _qualifier(element)
        calendar = Calendar.JULIAN if suffix == "-custom" else Calendar.GREGORIAN
        return HistoricalDate(edtf=edtf, calendar=calendar, text=words(element) or None)
    return None


def _point(value: str, *, iso: bool) -> str:
    if iso and value in ("", ".."):
        return ".."  # The open end of an interval.
    if not (match := _VALUE.fullmatch(value.strip())):
        raise ValueError(f"{value!r} is not a date such as 1750 or 1750-03-04")
    if iso and len(match[2]) in (2, 3):
        return match[2].ljust(4, "X")  # ISO 8601 writes a century as 17, and a decade as 175.
    year = int(match[2])
    if match[1] and not iso:
        year -= 1  # TEI's -0044 is 44 BCE: its W3C dates have no year 0, as ISO's have.
    return f"{'-' if match[1] and year else ''}{year:04d}{match[3]}"


def _edtf(values: dict[str, str]) -> str:
    if "when" in values:
        return values["when"]
    if "from" in values or "to" in values:
        return f"{values.get('from', '..')}/{values.get('to', '..')}"
    early, late = values.get("notBefore", ""), values.get("notAfter", "")
    if early == late:
        return early
    year = early.removesuffix("-01-01")
    return year if late == f"{year}-12-31" else f"[{early}..{late}]"


def _qualifier(element: Element) -> str:
    uncertain = element.get("cert") in ("low", "medium")
    approximate = element.get("precision") in ("low", "medium")
    return ["", "?", "~", "%"][uncertain + 2 * approximate]
