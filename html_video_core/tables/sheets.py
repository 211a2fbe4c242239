"""Reads a file as sheets of cells."""

import collections
import csv
import datetime
import io
import re
import warnings
import zipfile
from pathlib import Path
from typing import Any

import attrs

from html_video_hookspecs import HtmlVideoError

from .. import limits
from ..documents import read_bytes, read_text

Cell = str | int | float
"""Trimmed text, empty if the cell is, or a number that a spreadsheet stored as one."""

_DELIMITERS = "\t;,|"


@attrs.frozen
class Row:
    number: int
    """As the user's editor counts."""
    cells: list[Cell]


@attrs.frozen
class Sheet:
    name: str
    rows: list[Row]
    delimiter: str | None = None


def table_error(message: str, fix: str) -> HtmlVideoError:
    return HtmlVideoError("invalid-input", message, fix)


def read_sheets(path: Path) -> list[Sheet]:
    suffix = path.suffix.lower()
    if suffix in (".xlsx", ".xlsm"):
        return _read_workbook(path)
    if suffix in (".xls", ".ods", ".numbers", ".json", ".yaml", ".yml", ".toml"):
        raise table_error(
            f"--data cannot read a {suffix} file.",
            "Save it as CSV or xlsx. Variables go in --vars-file.",
        )
    return [_read_delimited(read_text(path))]


def _read_delimited(text: str) -> Sheet:
    text = re.sub(r"\x1b\[[\d;]*m|[\0\u200b\ufeff]", "", text)  # Pasted from a terminal, or padded.
    declared = re.match(r'"?sep=(.)"?\s*\n', text)
    if declared:
        text = "\n" + text[declared.end() :]
    delimiter = (
        declared[1] if declared else max(_DELIMITERS, key=lambda each: _evenness(text, each))
    )
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    rows: list[Row] = []
    try:
        for cells in reader:
            if (
                any("\n" in cell and delimiter in cell and cell.count("\n") > 1 for cell in cells)
                and text.count('"') % 2
            ):
                raise csv.Error("a quotation mark is never closed")
            rows.append(Row(reader.line_num, [cell.strip() for cell in cells]))
            _require_small(len(rows), len(cells))
    except csv.Error as error:
        raise table_error(
            f"line {rows[-1].number + 1 if rows else 1}: {error}.", "Correct the line."
        ) from None
    return Sheet("", rows, delimiter)


def _evenness(text: str, delimiter: str) -> int:
    """How many of the first lines it splits into the same number of cells."""
    lines = text[:100_000].splitlines()[:50]
    widths = collections.Counter(
        len(cells) for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    )
    return max((count for width, count in widths.items() if width > 1), default=0)


def _read_workbook(path: Path) -> list[Sheet]:
    import openpyxl

    content = io.BytesIO(read_bytes(path))
    try:
        if (
            sum(part.file_size for part in zipfile.ZipFile(content).infolist())
            > limits.MAX_DOCUMENT_BYTES
        ):
            raise table_error(
                f"it unpacks to more than the limit of {limits.MAX_DOCUMENT_BYTES // 2**20} MiB.",
                "Keep only what the video shows.",
            )
        with warnings.catch_warnings(action="ignore"):  # About features that hold no values.
            values, formulas = (
                openpyxl.load_workbook(content, data_only=flag) for flag in (True, False)
            )
    except (zipfile.BadZipFile, KeyError, ValueError, TypeError, SyntaxError, OSError):
        raise table_error(
            "it is not an xlsx file, or has a password.", "Save it again as xlsx or CSV."
        ) from None
    shown = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
    return [Sheet(sheet.title, _sheet_rows(sheet, formulas[sheet.title])) for sheet in shown]


def _sheet_rows(sheet: Any, formulas: Any) -> list[Row]:
    _require_small(sheet.max_row, sheet.max_column)
    rows = [Row(cells[0].row, [_cell(cell) for cell in cells]) for cells in sheet.iter_rows()]
    for cells in formulas.iter_rows():
        for cell in cells:
            stored = sheet[cell.coordinate]
            if cell.data_type == "f" and stored.value is None and stored.data_type == "n":
                raise table_error(
                    f"the formula in {cell.coordinate} has no saved result.",
                    "Open the file in a spreadsheet program and save it.",
                )
    for merged in sheet.merged_cells.ranges:  # A label that spans rows belongs to each.
        label = rows[merged.min_row - 1].cells[merged.min_col - 1]
        for row in (
            rows[merged.min_row : merged.max_row] if merged.min_col == merged.max_col else ()
        ):
            row.cells[merged.min_col - 1] = (
                label if isinstance(label, str) or merged.min_col == 1 else ""
            )
    return rows


def _cell(cell: Any) -> Cell:
    value, style = cell.value, re.sub(r'"[^"]*"|\[[^]]*\]|\\.', "", cell.number_format.lower())
    if isinstance(value, datetime.datetime):
        is_month = "d" not in style and "y" in style and value.day == 1
        return value.isoformat()[: 7 if is_month else 19].removesuffix("T00:00:00")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value).strip()
    return Percent(f"{value * 100:.15g}") if "%" in style else value


class Percent(float):
    """A number that the spreadsheet shows with a percent sign, as it is shown: 12 for 12%."""


def _require_small(rows: int, columns: int) -> None:
    if rows * columns > limits.MAX_TABLE_CELLS:
        raise table_error(
            f"it has more than the limit of {limits.MAX_TABLE_CELLS:,} cells.",
            "Keep only what the video shows.",
        )
