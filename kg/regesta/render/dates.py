"""Dates in words, by their precision, certainty and calendar. Nothing is converted."""

from dataclasses import replace

from regesta.lexicon.sections.writing import DateWords
from regesta.model.calendars import Calendar
from regesta.model.dates import HistoricalDate
from regesta.model.edtf import Extent, Form, Point, Precision
from regesta.render.pieces import Piece, Word, copied, fill


def when(date: HistoricalDate, words: DateWords) -> list[Piece]:
    """The date as it goes in a sentence: "in March 1750", "between 1750 and 1760"."""
    extent = date.extent
    if extent.form is Form.POINT and extent.start:
        phrase = _moment(extent.start, words)
    else:
        phrase = _range(extent, words)
    return fill(words.julian, date=phrase) if date.calendar is Calendar.JULIAN else phrase


def named(date: HistoricalDate, words: DateWords) -> list[Piece]:
    """The date as a noun, as it follows "a document of"."""
    start, end = date.extent.start, date.extent.end
    if start is None or end is None:
        return when(date, words)
    phrase = _end(start, words)
    if end != start:
        # One "about" covers both ends.
        phrase = _end(replace(start, approximate=start.approximate and not end.approximate), words)
        phrase = [*phrase, Word("–"), *_end(end, words)]
    return fill(words.julian, date=phrase) if date.calendar is Calendar.JULIAN else phrase


def span(dates: list[HistoricalDate], words: DateWords) -> list[Piece]:
    """The years within which all the dates fall; empty if one of them is open."""
    starts = [date.extent.start for date in dates if date.extent.start]
    ends = [date.extent.end for date in dates if date.extent.end]
    if not dates or len(starts) + len(ends) < 2 * len(dates):
        return []
    first = _year_of(min(starts, key=lambda point: (point.first_day, point.last_day)))
    last = _year_of(max(ends, key=lambda point: (point.last_day, point.first_day)))
    if first == last:
        return _moment(first, words)
    return _range(Extent(Form.BETWEEN, first, last), words)


def _year_of(point: Point) -> Point:
    finer = point.precision in (Precision.DAY, Precision.MONTH)
    precision = Precision.YEAR if finer else point.precision
    return Point(point.year, None, None, precision, point.approximate, point.uncertain, 0, 0)


def _moment(point: Point, words: DateWords) -> list[Piece]:
    noun = _noun(point, words)
    era = words.within_era if point.precision in (Precision.DECADE, Precision.CENTURY) else None
    on = words.on_day if point.precision is Precision.DAY else era or words.within
    phrase = fill(on, date=noun)
    if point.approximate:
        phrase = fill(words.about, date=noun, on=phrase)
    return fill(words.uncertain, date=phrase) if point.uncertain else phrase


def _range(extent: Extent, words: DateWords) -> list[Piece]:
    period = extent.form is Form.PERIOD
    start, end = (_end(point, words) if point else None for point in (extent.start, extent.end))
    if start and end:
        return fill(words.period if period else words.between, start=start, end=end)
    if start:
        return fill(words.since if period else words.not_before, date=start)
    return fill(words.until if period else words.not_after, date=end)


def _end(point: Point, words: DateWords) -> list[Piece]:
    phrase = _noun(point, words)
    if point.approximate:
        phrase = fill(words.roughly, date=phrase)
    return fill(words.uncertain, date=phrase) if point.uncertain else phrase


def _noun(point: Point, words: DateWords) -> list[Piece]:
    if point.precision is Precision.CENTURY:
        index = point.year // 100
        ordinal = words.centuries[index] if index < len(words.centuries) else str(index + 1)
        return fill(words.century, ordinal=[Word(ordinal)])
    # EDTF has a year 0, which is 1 BCE.
    year = copied(str(point.year if point.year > 0 else 1 - point.year))
    if point.year <= 0:
        year = fill(words.bce, year=year)
    if point.month is None:
        return fill(words.decade if point.precision is Precision.DECADE else words.year, year=year)
    month = [Word(words.months[point.month - 1])]
    if point.day is None:
        return fill(words.month, month=month, year=year)
    day = [Word(words.first_day)] if point.day == 1 else copied(str(point.day))
    return fill(words.day, day=day, month=month, year=year)
