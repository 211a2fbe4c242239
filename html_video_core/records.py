"""Turns plain data into attrs records, strictly, and records back into plain data."""

import functools
import json
import math
import types
import typing
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import attrs

from html_video_hookspecs import ErrorCode, HtmlVideoError

if TYPE_CHECKING:
    import cattrs

Record = TypeVar("Record")

_SCALARS: dict[type, tuple[str, tuple[type, ...]]] = {
    str: ("text", (str,)),
    bool: ("true or false", (bool,)),
    int: ("a whole number", (int,)),
    float: ("a number", (int, float)),
}


def shown(value: object) -> str:
    """A value as a message quotes it."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 60 else text[:57] + "..."


def from_json(
    data: object,
    record: type[Record],
    *,
    code: ErrorCode,
    fix: str,
    origin: str = "",
    allow_unknown: bool = False,
) -> Record:
    """Build a record, or raise one error that lists every problem with its path."""
    import cattrs

    prefix = f"{origin}: " if origin else ""
    if not isinstance(data, Mapping):
        raise HtmlVideoError(code, f"{prefix}expected keys and values, got {shown(data)}", fix)
    try:
        return _converter(allow_unknown).structure(data, record)
    except cattrs.BaseValidationError as error:
        problems = []
        for line in cattrs.transform_error(error, format_exception=_explain):
            problem, _, path = line.rpartition(" @ $")
            problems.append(prefix + (f"{path.lstrip('.')}: {problem}" if path else problem))
        raise HtmlVideoError.listing(code, problems, fix) from None


def to_json(value: Any) -> Any:
    """Plain data from a result. A field's metadata can leave it out or merge it into the top."""
    if attrs.has(type(value)):
        document = {}
        for field in attrs.fields(type(value)):
            if field.metadata.get("inline"):
                document.update(to_json(getattr(value, field.name)))
            elif field.metadata.get("json", True):
                document[field.name] = to_json(getattr(value, field.name))
        return document
    if isinstance(value, Mapping):
        return {str(key): to_json(item) for key, item in value.items()}
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return to_json(value._asdict())
    if isinstance(value, list | tuple):
        return [to_json(item) for item in value]
    return str(value) if isinstance(value, Path) else value


def _explain(error: BaseException, _expected: object) -> str:
    if isinstance(error, KeyError):
        return "is required"
    if unknown := getattr(error, "extra_fields", None):
        return f"unknown key {', '.join(sorted(map(str, unknown)))}"
    return str(error)


def _is_a(kind: object, origin: object) -> bool:
    return typing.get_origin(kind) is origin


def _expect(is_right: bool, expected: str, value: object) -> None:
    if not is_right:
        raise ValueError(f"expected {expected}, got {shown(value)}")


@functools.cache
def _converter(allow_unknown: bool) -> "cattrs.Converter":
    """By itself cattrs would take "no" for true, and "abc" for a list of three letters."""
    import cattrs

    converter = cattrs.Converter(forbid_extra_keys=not allow_unknown)

    def scalar(value: Any, kind: type) -> Any:
        name, accepted = _SCALARS[kind]
        _expect(
            type(value) in accepted and (kind is not float or math.isfinite(value)), name, value
        )
        return value

    def choice(value: Any, kind: Any) -> Any:
        choices = typing.get_args(kind)
        _expect(value in choices, " or ".join(map(shown, choices)), value)
        return value

    def text_or_number(value: Any, _kind: Any) -> Any:
        _expect(value is None or type(value) in (str, int, float), "text or a number", value)
        return value

    def guarded(kind: Any) -> Any:
        is_list = _is_a(kind, tuple)
        structure = (
            cattrs.cols.homogenous_tuple_structure_factory(kind, converter)
            if is_list
            else converter.gen_structure_attrs_fromdict(kind)
        )

        def check_then_structure(value: Any, _kind: Any) -> Any:
            if is_list:
                _expect(isinstance(value, list | tuple), "a list", value)
            else:
                _expect(isinstance(value, Mapping), "keys and values", value)
            return structure(value, kind)

        return check_then_structure

    for kind in _SCALARS:
        converter.register_structure_hook(kind, scalar)

    def free_form(value: Any, kind: Any) -> Any:
        if _is_a(kind, list):
            _expect(
                isinstance(value, list) and all(isinstance(each, dict) for each in value),
                "a list of objects",
                value,
            )
        else:
            _expect(isinstance(value, dict), "keys and values", value)
        return value

    converter.register_structure_hook_func(
        lambda kind: kind in (dict[str, Any], list[dict[str, Any]]), free_form
    )
    converter.register_structure_hook_func(lambda kind: _is_a(kind, Literal), choice)
    converter.register_structure_hook_func(
        lambda kind: isinstance(kind, types.UnionType) and {str, float} <= set(kind.__args__),
        text_or_number,
    )
    converter.register_structure_hook_factory(
        lambda kind: attrs.has(kind) or _is_a(kind, tuple), guarded
    )
    return converter
