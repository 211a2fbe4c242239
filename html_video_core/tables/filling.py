"""Turns the matched columns into the rows that a template's schema asks for."""

import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import attrs

from html_video_hookspecs import HtmlVideoError

from ..variables import followed
from .dates import DateOrder, iso_dates
from .layout import Column, as_text, comparable, find_columns
from .matching import TOTAL, Field, Matching, fields_of, match_columns
from .numbers import Number, find_decimal_mark, is_gap, read_number
from .sheets import Sheet, read_sheets, table_error

_BOOLEANS = dict.fromkeys(["true", "yes", "1", "是"], True) | dict.fromkeys(
    ["false", "no", "0", "否"], False
)


@attrs.frozen
class TableOptions:
    columns: Sequence[str] = ()
    """FIELD=HEADER"""
    sheet: str | None = None
    decimal: Literal["point", "comma"] | None = None
    date_order: DateOrder | None = None


@attrs.frozen
class Filled:
    rows: dict[str, list[dict[str, Any]]]
    """The table variable."""
    units: dict[str, str]
    """The `prefix` or `suffix` that every value carried, where the schema has such a variable."""
    notes: list[str]
    """All that was reshaped or left out."""


def fill_table(path: Path, schema: dict[str, Any], options: TableOptions) -> Filled:
    properties = {
        name: followed(each, schema) for name, each in schema.get("properties", {}).items()
    }
    name = next((name for name, each in properties.items() if each.get("x-table")), None)
    if name is None:
        raise table_error(
            "This source has no table for --data to fill.",
            "Give its variables with --vars-file or --var.",
        )
    fields = fields_of(followed(properties[name].get("items"), schema))
    try:
        table = _read_one_sheet(read_sheets(path), fields, options)
    except HtmlVideoError as error:
        message = error.message if str(path) in error.message else f"{path}: {error.message}"
        raise HtmlVideoError(
            error.code, message, error.fix, diagnostics=error.diagnostics
        ) from None
    units = {key: unit for key, unit in table.units.items() if key in properties}
    return Filled({name: table.rows}, units, table.notes)


def read_records(path: Path) -> list[dict[str, str]]:
    """The first sheet's rows as text by header, without the empty cells."""
    try:
        columns = find_columns(read_sheets(path)[0], (), [])
    except HtmlVideoError as error:
        raise HtmlVideoError(error.code, f"{path}: {error.message}", error.fix) from None
    headers = [column.header for column in columns]
    if len(set(headers)) < len(headers):
        raise table_error(f"{path}: two columns have the same name.", "Rename one.")
    rows = zip(*(column.cells for column in columns), strict=True)
    return [
        {header: as_text(cell) for header, cell in zip(headers, row, strict=True) if cell != ""}
        for row in rows
    ]


def _read_one_sheet(sheets: list[Sheet], fields: list[Field], options: TableOptions) -> "_Table":
    """The sheet that was named, or else the only one that holds a fitting table."""
    names = ", ".join(sheet.name for sheet in sheets)
    if options.sheet is not None:
        sheets = [sheet for sheet in sheets if comparable(sheet.name) == comparable(options.sheet)]
    tables, errors = {}, []
    for sheet in sheets:
        try:
            tables[sheet.name] = _Table(sheet, fields, options)
        except HtmlVideoError as error:
            errors.append((len(sheet.rows), sheet.name, error))
    if len(tables) == 1:
        [(name, table)] = tables.items()
        table.notes += [f'The sheet "{name}" was read; --sheet picks another.'] * (len(sheets) > 1)
        return table
    if tables or not sheets:
        raise table_error(
            f"its sheets are {names or 'none'}.", "Say which to read with --sheet NAME."
        )
    raise max(errors)[2]


class _Table:
    def __init__(self, sheet: Sheet, fields: list[Field], options: TableOptions) -> None:
        self.notes: list[str] = []
        self.units: dict[str, str] = {}
        self._options = options
        self._problems: list[str] = []
        chosen = [_pair(text) for text in options.columns]
        known = {
            comparable(name)
            for name in [*(f.name for f in fields), *(header for _, header in chosen)]
        }
        columns = find_columns(sheet, known, self.notes)
        matching = match_columns(fields, columns, chosen)

        measures = [
            *(c for field, c in matching.columns.items() if field.is_number),
            *matching.spread,
        ]
        self._decimal_mark = {"point": ".", "comma": ","}.get(
            options.decimal or ""
        ) or find_decimal_mark(
            (cell for column in measures for cell in column.cells), sheet.delimiter, self.notes
        )
        self._takes_units_per_row = {"prefix", "suffix"} <= {field.name for field in fields}
        self.rows = self._read_rows(self._without_totals(matching, measures))
        if self._problems:
            raise HtmlVideoError.listing("invalid-input", self._problems, "Correct those cells.")
        self._describe(matching, columns)

    def _read_rows(self, matching: Matching) -> list[dict[str, Any]]:
        cells = {
            field.name: self._read_column(field, [column])
            for field, column in matching.columns.items()
        }
        rows = [
            dict(zip(cells, values, strict=True)) for values in zip(*cells.values(), strict=True)
        ]
        if matching.header_field and matching.value_field:
            headers = Column(
                "the header",
                [column.header for column in matching.spread],
                [1] * len(matching.spread),
            )
            steps = self._read_column(matching.header_field, [headers])
            values = iter(self._read_column(matching.value_field, matching.spread))
            rows = [
                {**row, matching.header_field.name: step, matching.value_field.name: next(values)}
                for step in steps
                for row in rows
            ]
            rows = [row for row in rows if row[matching.value_field.name] is not _ABSENT]
        return [self._finished(row) for row in rows]

    def _finished(self, row: dict[str, Any]) -> dict[str, Any]:
        finished = {
            key: cell.value if isinstance(cell, Number) else cell
            for key, cell in row.items()
            if cell is not _ABSENT
        }
        if self._takes_units_per_row and isinstance(number := row.get("value"), Number):
            units = {"prefix": number.prefix, "suffix": number.suffix}
            return {key: unit for key, unit in units.items() if unit} | finished
        return finished

    def _read_column(self, field: Field, columns: Sequence[Column]) -> list[Any]:
        if field.is_number:
            numbers = [
                self._read_number(field, column, index, len(columns) > 1)
                for column in columns
                for index in range(len(column.cells))
            ]
            self._note_units(field, [number for number in numbers if isinstance(number, Number)])
            return numbers
        [column] = columns
        texts = list(map(as_text, column.cells))
        self._problems += [
            f"{column.place(i)}: is empty"
            for i, text in enumerate(texts)
            if field.is_required and not text
        ]
        cells: list[Any] = texts
        if field.types == {"boolean"}:
            cells = [_BOOLEANS.get(text.casefold(), text) for text in texts]
        elif dates := iso_dates(texts, self._options.date_order):
            cells = dates
            self.notes += [f'Dates such as "{texts[0]}" were read as {dates[0]}.'] * (
                dates != texts
            )
        elif "date" in column.key and all(
            re.fullmatch(r"[2-6]\d{4}(\.\d+)?", text) for text in texts
        ):
            self._problems.append(
                f"{column.place(0)}: {texts[0]} is a spreadsheet's day number, so format the column as dates"
            )
        elif field.types & {"number", "integer"} and all(
            re.fullmatch(r"\d{4}\.0", text) for text in texts
        ):
            cells = [int(float(text)) for text in texts]  # Years, by way of a data frame.
        elif field.types & {"number", "integer"} and all(map(_is_plain_number, texts)):
            cells = [float(text) if "." in text else int(text) for text in texts]
        return [_ABSENT if cell == "" else cell for cell in cells]

    def _read_number(self, field: Field, column: Column, index: int, is_wide: bool) -> Any:
        cell = column.cells[index]
        if not is_gap(cell):
            if number := read_number(cell, self._decimal_mark):
                return number
        elif "null" in field.types:
            return None
        elif is_wide or not field.is_required:
            return _ABSENT
        self._problems.append(f'{column.place(index)}: expected a number, got "{cell}"')
        return None

    def _note_units(self, field: Field, numbers: list[Number]) -> None:
        units = {(number.prefix, number.suffix) for number in numbers if number.value}
        marked = units - {("", "")}
        if self._takes_units_per_row or not marked:
            return
        # Accountants put a currency sign on the first row alone. No one does that with a percent sign.
        if len(marked) > 1 or (len(units) > 1 and ("", "%") in marked):
            listed = " and ".join(sorted("".join(unit) or "no unit" for unit in units))
            self._problems.append(f"the values of {field.name} mix {listed}")
        elif field.name == "value":
            [(prefix, suffix)] = marked
            self.units = {
                key: unit for key, unit in {"prefix": prefix, "suffix": suffix}.items() if unit
            }

    def _without_totals(self, matching: Matching, measures: list[Column]) -> Matching:
        """A last row or column that is called a total, and is one, is not one more item."""

        def adds_up(cells: Sequence[Any]) -> bool:
            *parts, total = (
                number.value if (number := read_number(cell, self._decimal_mark)) else 0
                for cell in cells
            )
            return len(parts) > 1 and math.isclose(sum(parts), total, rel_tol=0.005)

        spread = matching.spread
        if (
            spread
            and TOTAL.fullmatch(spread[-1].key)
            and all(map(adds_up, zip(*(c.cells for c in spread), strict=True)))
        ):
            self.notes.append(f'The column "{spread[-1].header}" was left out as a total.')
            matching = attrs.evolve(matching, spread=spread[:-1])
        labels = [column.cells[-1] for column in matching.columns.values()]
        if not (
            measures
            and any(TOTAL.fullmatch(comparable(as_text(label))) for label in labels)
            and all(adds_up(c.cells) for c in measures)
        ):
            return matching
        self.notes.append(f"Row {measures[0].row_numbers[-1]} was left out as a total.")

        def shorter(column: Column) -> Column:
            return attrs.evolve(column, cells=column.cells[:-1])

        return attrs.evolve(
            matching,
            columns={f: shorter(c) for f, c in matching.columns.items()},
            spread=list(map(shorter, matching.spread)),
        )

    def _describe(self, matching: Matching, columns: list[Column]) -> None:
        sources = [
            f'{field.name} from "{c.header}"'
            for field, c in matching.columns.items()
            if c.key != comparable(field.name)
        ]
        if matching.header_field and matching.value_field:
            span = f'"{matching.spread[0].header}" to "{matching.spread[-1].header}"'
            sources.append(
                f"{matching.header_field.name} from the headers {span}, and {matching.value_field.name} from under them"
            )
        if sources:
            self.notes.append(f"{len(self.rows)} rows were read, with {'; '.join(sources)}.")
        if unused := [f'"{column.header}"' for column in columns if column not in matching.used]:
            self.notes.append(f"Columns that were not used: {', '.join(unused)}.")
        if gaps := sum(row.get("value", 0) is None for row in self.rows):
            self.notes.append(f"Rows with no value, shown as gaps: {gaps}.")


_ABSENT = object()


def _is_plain_number(text: str) -> bool:
    """Not 007 or 3.10, which are names."""
    return bool(re.fullmatch(r"-?(0|[1-9]\d{0,14})(\.\d*[1-9])?", text))


def _pair(text: str) -> tuple[str, str]:
    field, equals, header = text.partition("=")
    if not equals:
        raise table_error(f'--column "{text}" has no "=".', "Write FIELD=HEADER.")
    return field.strip(), header.strip()
