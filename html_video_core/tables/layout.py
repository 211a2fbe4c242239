"""Finds the table in a sheet: under any title, above any notes, between any blank lines."""

import re
import unicodedata
from collections.abc import Collection

import attrs

from .numbers import looks_numeric
from .sheets import Cell, Row, Sheet, table_error

_ROWS_ABOVE_HEADER = 20
_NOTE = re.compile(r"#|\*|```|(sources?|notes?|数据来源|来源|备注|注)\s*[:\uff1a]", re.IGNORECASE)


@attrs.frozen(eq=False)
class Column:
    header: str
    cells: list[Cell]
    row_numbers: list[int]

    @property
    def key(self) -> str:
        return comparable(self.header)

    def place(self, index: int) -> str:
        return f'row {self.row_numbers[index]}, column "{self.header}"'


def comparable(name: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold()) or name.strip()


def find_columns(sheet: Sheet, known_headers: Collection[str], notes: list[str]) -> list[Column]:
    rows = [row for row in sheet.rows if _filled(row)]
    if len(rows) < 2:
        raise table_error(
            "it has no rows under a header.", "Give a header row, then a row for each item."
        )
    start = _header_index(rows, known_headers)
    header = rows[start]
    body = [row for row in rows[start + 1 :] if row.cells != header.cells]
    if _filled(header) > 1:
        # One cell alone is a row with gaps, unless it reads as a note or stands apart at the end.
        closing = len(body)
        while closing and _filled(body[closing - 1]) == 1:
            closing -= 1
        apart = [
            index
            for index in range(max(1, closing), len(body))
            if body[index].number > body[index - 1].number + 1
        ]
        is_double_spaced = closing > 1 and body[closing - 1].number > body[closing - 2].number + 1
        end = apart[0] if apart and not is_double_spaced else len(body)
        remarks = body[end:] + [
            row for row in body[:end] if _filled(row) == 1 and _NOTE.match(_first(row))
        ]
        notes += [
            f'Row {row.number}, "{_first(row)[:60]}", was left out as a note.' for row in remarks
        ]
        left_out = {row.number for row in remarks}
        body = [row for row in body if row.number not in left_out]
    if not body:
        raise table_error("it has no rows under its header.", "Add a row for each item.")

    width = max(index for index, cell in enumerate(header.cells) if cell != "") + 1
    for row in body:
        if any(cell != "" for cell in row.cells[width:]):
            raise table_error(
                f"row {row.number} has more cells than the header in row {header.number}.",
                f'Name every column, and put quotation marks around a value that holds a "{sheet.delimiter or ","}".',
            )
    numbers = [row.number for row in body]
    columns = [
        Column(
            " ".join(as_text(name).split()),
            [row.cells[index] if index < len(row.cells) else "" for row in body],
            numbers,
        )
        for index, name in enumerate(header.cells[:width])
    ]
    columns = [
        column
        for column in columns
        if any(cell != "" for cell in column.cells) or column.key in known_headers
    ]
    if (
        len(columns) > 2
        and not columns[0].header
        and list(map(str, columns[0].cells)) == list(map(str, range(len(body))))
    ):
        del columns[0]  # The index that pandas writes.
    return columns


def as_text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else f"{cell:.15g}"


def _filled(row: Row) -> int:
    return sum(cell != "" for cell in row.cells)


def _first(row: Row) -> str:
    return next(as_text(cell) for cell in row.cells if cell != "")


def _header_index(rows: list[Row], known_headers: Collection[str]) -> int:
    top = rows[: min(_ROWS_ABOVE_HEADER, len(rows) - 1)]
    width = max(map(_filled, rows[: 2 * _ROWS_ABOVE_HEADER]))

    def known(index: int) -> int:
        return sum(comparable(as_text(cell)) in known_headers for cell in top[index].cells)

    def is_words(row: Row) -> bool:
        return not any(map(looks_numeric, row.cells))

    best = max(range(len(top)), key=known)
    if known(best) >= 2:
        return best
    # A header may leave its corner empty. Titles are narrower, or stand apart from a row of words.
    wide = [
        index
        for index, row in enumerate(top)
        if _filled(row) >= max(min(2, width), width - 1) and not _first(row).startswith("# ")
    ]
    for index in wide:
        row, following = rows[index], rows[index + 1]
        has_numbers_below = any(not is_words(each) for each in rows[index + 2 : index + 5])
        stands_apart = following.number > row.number + 1 or _filled(row) < _filled(following)
        if not (
            stands_apart
            and is_words(following)
            and has_numbers_below
            and _filled(following) >= _filled(row)
        ):
            return index
    return wide[-1] if wide else 0
