"""Reads numbers as people write them, and never guesses between two readings."""

import re
import unicodedata
from collections.abc import Iterable

import attrs

from .sheets import Cell, Percent, table_error

GAPS = frozenset(
    ["", "-", "--", "\u2013", "\u2014", "..", "n/a", "#n/a", "na", "nan", "null", "none"]
)

_CURRENCY = r"(?:[A-Z]{1,2}\$|[$€£¥₹₩₽元]|USD|EUR|GBP|CNY|RMB|JPY|CHF|INR)"
_NUMBER = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+])? ?(?P<prefix>{_CURRENCY})? ?(?P<inner_sign>-)?"
    rf"(?P<digits>\d(?:[\d.,' ]*\d)?\.?|[.,]\d+)(?P<exponent>[eE][-+]?\d{{1,2}})?"
    rf"(?P<end_sign>-)? ?(?P<suffix>%|{_CURRENCY})?(?(open)\))"
)
_LOOKALIKES = str.maketrans("\u2212\u2013\u2019", "--'")


@attrs.frozen
class Number:
    value: int | float
    prefix: str = ""
    suffix: str = ""


def is_gap(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.casefold() in GAPS


def looks_numeric(cell: Cell) -> bool:
    match = _match(cell)
    return not isinstance(cell, str) or bool(match and _marks_that_fit(match["digits"]))


def find_decimal_mark(cells: Iterable[Cell], delimiter: str | None, notes: list[str]) -> str:
    """One for the whole table: a cell such as 2,5 settles what 1,234 means."""
    proofs: dict[str, Cell] = {}
    doubtful = None
    for cell in cells:
        if match := _match(cell):
            marks = _marks_that_fit(match["digits"])
            if len(marks) == 1:
                proofs.setdefault(marks, cell)
            elif marks and re.search("[.,]", match["digits"]):
                doubtful = doubtful or cell
    fix = "Give --decimal point or --decimal comma."
    if len(proofs) == 2:
        raise table_error(
            f'it has a decimal point in "{proofs["."]}" and a decimal comma in "{proofs[","]}".',
            "Write all the numbers one way.",
        )
    if not proofs and doubtful and delimiter == ";":
        raise table_error(f'"{doubtful}" could have a decimal mark or a thousands separator.', fix)
    if not proofs and doubtful and "," in str(doubtful):
        notes.append(
            f'The comma in "{doubtful}" was read as a thousands separator. --decimal comma says otherwise.'
        )
    return next(iter(proofs), ".")


def read_number(cell: Cell, decimal_mark: str) -> Number | None:
    """None if it is not one. 12% is 12."""
    if not isinstance(cell, str):
        return Number(
            int(cell) if cell == int(cell) else float(cell), suffix="%" * isinstance(cell, Percent)
        )
    match = _match(cell)
    if not match or decimal_mark not in _marks_that_fit(match["digits"]):
        return None
    digits = re.sub(rf"[^\d{decimal_mark}]", "", match["digits"]).replace(",", ".")
    is_negative = match["open"] or "-" in (match["sign"], match["inner_sign"], match["end_sign"])
    value = float(digits + (match["exponent"] or "")) * (-1 if is_negative else 1)
    return Number(
        int(value) if value.is_integer() else value, match["prefix"] or "", match["suffix"] or ""
    )


def _match(cell: Cell) -> re.Match[str] | None:
    if not isinstance(cell, str) or len(cell) > 40:
        return None
    return _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell).translate(_LOOKALIKES).lstrip("'"))


def _marks_that_fit(digits: str) -> str:
    """The decimal marks under which these digits are a number. Groups may be Indian, of two."""
    return "".join(
        mark
        for mark, other in (".,", ",.")
        if re.fullmatch(
            rf"(\d*|[1-9]\d{{0,2}}(?:[{other}' ]\d{{2,3}})*[{other}' ]\d{{3}})([{mark}]\d*)?",
            digits,
        )
    )
