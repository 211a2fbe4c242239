"""Decides which column fills which field of a row, and whether the table is wide or long."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from .dates import looks_like_dates
from .layout import Column, as_text, comparable
from .numbers import is_gap, looks_numeric
from .sheets import table_error

TOTAL = re.compile(r"(grand)?totals?|sum|gesamt|summe|合计|总计|总和")

_SERIES_FIELDS = ("series", "name", "group", "category")
_TIME_HEADER = re.compile(
    r"date|time|year|quarter|month|week|day|period|jahr|datum|日期|时间|年|年份|季度|月|月份|周"
)
_PERIOD = re.compile(
    r"(FY ?)?[12]\d{3}(年|\.0)?|([12]\d{3}[- ]?)?[QH][1-4]([- ]?[12]\d{3})?", re.IGNORECASE
)


@attrs.frozen
class Field:
    name: str
    types: frozenset[str]
    is_required: bool

    @property
    def is_number(self) -> bool:
        return bool(self.types & {"number", "integer"}) and "string" not in self.types


@attrs.frozen
class Matching:
    columns: dict[Field, Column]
    spread: Sequence[Column] = ()
    """In a wide table: the columns whose headers fill `header_field`, and whose cells `value_field`."""
    header_field: Field | None = None
    value_field: Field | None = None

    @property
    def used(self) -> list[Column]:
        return [*self.columns.values(), *self.spread]


def fields_of(row_schema: Mapping[str, Any]) -> list[Field]:
    def types(schema: Any) -> frozenset[str]:
        given = schema.get("type", ["string", "number"]) if isinstance(schema, dict) else []
        return frozenset([given] if isinstance(given, str) else given)

    required = row_schema.get("required", ())
    return [
        Field(name, types(schema), name in required)
        for name, schema in row_schema.get("properties", {}).items()
    ]


def match_columns(
    fields: list[Field], columns: list[Column], chosen: Sequence[tuple[str, str]]
) -> Matching:
    """By the user's word, then by name, then by kind where only one column can be meant."""
    picks: dict[Field, list[Column]] = {}
    for name, header in chosen:
        picks.setdefault(_named_field(name, fields), []).append(_named_column(header, columns))
    for field in fields:
        free = [c for c in columns if not any(c in picked for picked in picks.values())]
        if field not in picks and any(column.key == comparable(field.name) for column in free):
            picks[field] = [_named_column(field.name, free)]
    rest = [c for c in columns if not any(c in picked for picked in picks.values())]

    values = [field for field in fields if field.is_number]
    series = next((f for name in _SERIES_FIELDS for f in fields if f.name == name), None)
    axes = [
        field for field in fields if not field.is_number and field != series and field.is_required
    ]
    if series and len(values) == len(axes) == 1:
        matching = _match_chart(axes[0], series, values[0], picks, rest, columns)
    else:
        matching = _match_by_kind(fields, picks, rest, columns)
    for field, picked in picks.items():
        if len(picked) > 1 and field != matching.value_field:
            raise table_error(
                f"the field {field.name} can take only one column.", "Give it one --column."
            )
    if absent := [
        f.name
        for f in fields
        if f.is_required
        and f not in (*matching.columns, matching.header_field, matching.value_field)
    ]:
        raise table_error(
            f"it is not clear which column is {' or '.join(absent)}. The columns are {_listed(columns)}.",
            f"Say which with --column {absent[0]}=HEADER.",
        )
    _require_header(matching)
    return matching


def _match_chart(
    axis: Field,
    series: Field,
    value: Field,
    picks: dict[Field, list[Column]],
    rest: list[Column],
    columns: list[Column],
) -> Matching:
    """Rows of a step, a series and a value: these can also be written wide."""
    keys = [column for column in rest if _is_key(column, columns)]
    if not keys and axis not in picks and series not in picks and len(rest) > (value not in picks):
        keys = rest[:1]
    measures = picks.get(value) or [
        column for column in rest if column not in keys and _is_numeric(column)
    ]
    matched = {field: picked[0] for field, picked in picks.items() if field != value}
    free = [field for field in (axis, series) if field not in matched]

    times = [column for column in keys if _is_time(column)]
    if len(measures) > 1 and len(free) - len(keys) < 1:  # The other words are remarks.
        steps = [*times, *filter(None, [matched.get(axis)])]
        if len(steps) == 1 and len(set(steps[0].cells)) == len(steps[0].cells):
            keys = times
    if len(measures) > 1 and len(free) - len(keys) == 1:
        headers_are_steps = _are_steps([column.header for column in measures])
        header_field = free[0] if len(free) == 1 else axis if headers_are_steps else series
        matched |= dict(zip([field for field in free if field != header_field], keys, strict=True))
        return Matching(matched, measures, header_field, value)
    if len(measures) == 1:
        matched[value] = measures[0]
    if axis in free and len(candidates := times or keys) == 1:
        matched[axis] = candidates[0]
    others = [column for column in keys if column is not matched.get(axis)]
    has_repeats = axis in matched and len(set(matched[axis].cells)) < len(matched[axis].cells)
    if (
        series in free
        and (series.is_required or has_repeats)
        and len(others) == 1
        and axis in matched
    ):
        matched[series] = others[0]
    elif series in free and has_repeats and others:
        raise table_error(
            f"it is not clear which column is {series.name}: {_listed(others)}.",
            f"Say which with --column {series.name}=HEADER.",
        )
    return Matching(matched)


def _match_by_kind(
    fields: list[Field], picks: dict[Field, list[Column]], rest: list[Column], columns: list[Column]
) -> Matching:
    matched = {field: picked[0] for field, picked in picks.items()}
    for is_number in (True, False):
        wanted = [
            f for f in fields if f.is_required and f not in matched and f.is_number == is_number
        ]
        fitting = [column for column in rest if _is_key(column, columns) != is_number]
        if len(wanted) == len(fitting) == 1:
            matched[wanted[0]] = fitting[0]
    return Matching(matched)


def _is_numeric(column: Column) -> bool:
    """Mostly: one mistyped cell must be reported, and not make its column vanish."""
    cells = [cell for cell in column.cells if not is_gap(cell)]
    return 2 * sum(map(looks_numeric, cells)) >= len(cells) > 0


def _is_key(column: Column, columns: list[Column]) -> bool:
    is_years = _is_time(column) and (
        column is columns[0] or bool(_TIME_HEADER.fullmatch(column.key))
    )
    return not _is_numeric(column) or is_years


def _is_time(column: Column) -> bool:
    return bool(_TIME_HEADER.fullmatch(column.key)) or _are_steps(list(map(as_text, column.cells)))


def _are_steps(texts: list[str]) -> bool:
    texts = texts[:-1] if len(texts) > 1 and TOTAL.fullmatch(comparable(texts[-1])) else texts
    months = [f"{text} 2000" for text in texts]
    return all(map(_PERIOD.fullmatch, texts)) or looks_like_dates(texts) or looks_like_dates(months)


def _require_header(matching: Matching) -> None:
    """Without one, the first row would be lost."""
    headers = [
        column.header
        for field, column in matching.columns.items()
        if field.is_number and not _PERIOD.fullmatch(column.header)
    ]
    spread = [column.header for column in matching.spread]
    if spread and not _are_steps(spread) and spread != [str(n) for n in range(1, len(spread) + 1)]:
        headers += spread
    first_keys = [
        column.header
        for field, column in matching.columns.items()
        if not field.is_number and column.header
    ]
    if (headers and all(map(looks_numeric, headers))) or (first_keys and _are_steps(first_keys)):
        raise table_error(
            "its first row holds data, and not the names of the columns.", "Add a header row."
        )


def _named_field(name: str, fields: list[Field]) -> Field:
    for field in fields:
        if comparable(field.name) == comparable(name):
            return field
    raise table_error(
        f"a row has no field {name}.",
        f"With --column, name one of {', '.join(f.name for f in fields)}.",
    )


def _named_column(header: str, columns: list[Column]) -> Column:
    found = [c for c in columns if c.header == header] or [
        c for c in columns if c.key == comparable(header)
    ]
    if len(found) != 1:
        raise table_error(
            f'it has {len(found) or "no"} columns named "{header}". The columns are {_listed(columns)}.',
            "Name exactly one.",
        )
    return found[0]


def _listed(columns: list[Column]) -> str:
    return ", ".join(f'"{column.header}"' for column in columns[:30])
