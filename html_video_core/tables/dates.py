"""Rewrites a column of dates as ISO text, however they are spelled."""

import datetime
import re
from collections.abc import Sequence
from typing import Literal

from .sheets import table_error

DateOrder = Literal["dmy", "mdy"]

# Not the calendar module's names, which follow the process's locale.
_MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
_TIME = (
    r"(?:[T ,]+(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.0+)?)? ?(?P<half>[ap]m)?)?"
)
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_MONTH = r"(?P<month>[a-z]{3,9})\.?"
_SPELLINGS = [
    re.compile(spelling + _TIME, re.IGNORECASE)
    for spelling in [
        r"(?P<year>\d{4})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        r"(?P<year>\d{4})[-/](?P<month>\d\d?)",
        r"(?P<year>\d{4}) ?年 ?(?P<month>\d\d?) ?月(?: ?(?P<day>\d\d?) ?[日号])?",
        r"(?P<month>\d\d?)[-/](?P<year>\d{4})",
        r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})",
        r"(?P<first>\d\d?)(?P<mark>[-/])(?P<second_part>\d\d?)(?P=mark)(?P<year>\d{4}|\d\d)",
        rf"{_WEEKDAY}{_DAY}[- ]{_MONTH},?[- ](?P<year>\d{{4}}|\d\d)",
        rf"{_WEEKDAY}{_MONTH} {_DAY},? (?P<year>\d{{4}})",
        rf"{_MONTH},?[- ](?P<year>\d{{4}})",
    ]
]


def looks_like_dates(texts: Sequence[str]) -> bool:
    return any(texts) and all(_iso(text, "dmy") or _iso(text, "mdy") for text in texts if text)


def iso_dates(texts: Sequence[str], order: DateOrder | None) -> list[str] | None:
    """None unless every one is a date."""
    if not looks_like_dates(texts):
        return None
    orders: list[DateOrder] = [order] if order else ["dmy", "mdy"]
    readings = [[text and _iso(text, each) for text in texts] for each in orders]
    whole = [[date or "" for date in reading] for reading in readings if None not in reading]
    if not whole:
        examples = " and ".join(f'"{texts[reading.index(None)]}"' for reading in readings)
        raise table_error(
            f"the dates do not keep one order of day and month: {examples}.",
            "Write them as 2024-03-15.",
        )
    if whole[0] != whole[-1]:
        doubtful = next(
            text for text, *both in zip(texts, *whole, strict=True) if both[0] != both[1]
        )
        raise table_error(
            f'"{doubtful}" could be day first or month first.',
            "Give --date-order dmy or --date-order mdy.",
        )
    return whole[0]


def _iso(text: str, order: DateOrder) -> str | None:
    match = next(filter(None, (spelling.fullmatch(text) for spelling in _SPELLINGS)), None)
    if match is None:
        return None
    parts = match.groupdict()
    day, month = parts.get("day"), parts.get("month") or ""
    if parts.get("first"):
        day, month = (parts["first"], parts["second_part"])[:: 1 if order == "dmy" else -1]
    named = (number for number, name in enumerate(_MONTHS, 1) if name.startswith(month.lower()))
    year, hour = int(parts["year"]), int(parts["hour"] or 0)
    if len(parts["year"]) == 2:
        year += 2000 if year < 50 else 1900  # As Excel does.
    if parts["half"]:
        hour = hour % 12 + 12 * (parts["half"].lower() == "pm")
    try:
        moment = datetime.datetime(
            year,
            int(month) if month.isdecimal() else next(named, 0),
            int(day or 1),
            hour,
            int(parts["minute"] or 0),
            int(parts["second"] or 0),
        )
    except ValueError:
        return None
    return moment.isoformat()[: 19 if day else 7].removesuffix("T00:00:00")
