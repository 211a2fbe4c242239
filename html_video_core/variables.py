"""Gathers a source's variables, applies their defaults and checks them against its schema."""

import copy
import difflib
import functools
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import attrs
import jsonschema
import referencing
import referencing.exceptions

from html_video_hookspecs import HtmlVideoError, Source

from .confinement import require_inside
from .records import shown

URL = re.compile(r"(https?://|data:)", re.IGNORECASE)

_TYPE_NAMES = {
    "string": "text",
    "number": "a number",
    "integer": "a whole number",
    "boolean": "true or false",
    "array": "a list",
    "object": "keys and values",
    "null": "null",
}

Schema = dict[str, Any]


@attrs.frozen
class Layer:
    """Variables from one place. Relative file paths among them start at `base`."""

    values: dict[str, Any]
    base: Path
    from_user: bool = True


def parse_assignments(assignments: Iterable[str], schema: Schema) -> dict[str, Any]:
    """`KEY=VALUE` texts as variables, each of the type that the schema gives it."""
    values = {}
    for assignment in assignments:
        key, equals, text = assignment.partition("=")
        if not equals or not key.strip():
            raise HtmlVideoError(
                "invalid-input", f'--var "{assignment}" has no name or no "=".', "Write KEY=VALUE."
            )
        key = key.strip()
        values[key] = _typed(text, _member_schema(schema, key, schema), schema)
    return values


def resolve_variables(
    source: Source, layers: Iterable[Layer], confined_to: Path | None = None
) -> dict[str, Any]:
    """Later layers win, key by key. Raises one error that lists every problem with its path."""
    schema = source.schema
    merged: dict[str, Any] = {}
    origins: dict[str, Layer] = {}
    for layer in layers:
        merged |= layer.values
        origins |= dict.fromkeys(layer.values, layer)
    problems: list[str] = []
    own = Layer({}, source.root, from_user=False)

    def locate(name: str, path: tuple[str | int, ...], is_default: bool) -> str | Path:
        if not name or URL.match(name):
            return name
        layer = own if is_default else origins[str(path[0])]
        file = (layer.base / Path(name).expanduser()).resolve()
        require_inside(file, confined_to if layer.from_user else None)
        if not layer.from_user and not file.is_relative_to(source.root):
            problems.append(f"{_spell(path)}: {name} is outside the template's folder")
        elif not file.is_file():
            problems.append(f"{_spell(path)}: there is no file {file}")
        return file

    _require_valid_schema(json.dumps(schema))
    try:
        problems += schema_problems(schema, _complete(merged, schema, lambda name, *_: name))
    except (referencing.exceptions.Unresolvable, RecursionError) as error:
        raise HtmlVideoError(
            "template-invalid",
            f"inputs.schema has a $ref that cannot be followed: {error}",
            "Refer only to the schema's own $defs.",
        ) from None
    variables: dict[str, Any] = _complete(merged, schema, locate)
    if problems:
        fix = "Correct the variables."
        if source.template:
            fix += f" `html-video inspect-template {source.template.manifest.id}` describes them"
            fix += "." if merged else ", and --example renders a sample."
        raise HtmlVideoError.listing("template-invalid", problems, fix)
    return variables


def flatten(source: Source, layers: Iterable[Layer], base: Path) -> dict[str, Any]:
    """The layers as one whose file paths start at `base`, unchecked and with no defaults."""

    def rebased(layer: Layer, name: str, *_: object) -> str:
        if not name or URL.match(name) or (layer.from_user and layer.base == base):
            return name
        file = (layer.base / Path(name).expanduser()).resolve()
        if not layer.from_user and not file.is_relative_to(source.root):
            return ""
        return (file.relative_to(base) if file.is_relative_to(base) else file).as_posix()

    merged: dict[str, Any] = {}
    for layer in layers:
        locate = functools.partial(rebased, layer)
        merged |= _complete(layer.values, source.schema, locate, with_defaults=False)
    return merged


def schema_problems(schema: Schema, value: Any) -> list[str]:
    """Each with its path."""
    # An empty registry, so that a schema's $ref cannot make us fetch anything.
    validator = jsonschema.Draft202012Validator(schema, registry=referencing.Registry())
    return [problem for error in validator.iter_errors(value) for problem in _explain(error)]


def urls_in(value: Any) -> Iterator[str]:
    if isinstance(value, str) and value.lower().startswith(("http://", "https://")):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from urls_in(item)


@functools.cache  # A batch asks for each of its rows.
def _require_valid_schema(text: str) -> None:
    checker = jsonschema.Draft202012Validator(
        jsonschema.Draft202012Validator.META_SCHEMA,
        format_checker=jsonschema.FormatChecker(["regex"]),
    )
    problems = [
        f"{_spell(('inputs', 'schema', *error.absolute_path))}: {error.message}"
        for error in checker.iter_errors(json.loads(text))
    ]
    if problems:
        raise HtmlVideoError.listing("template-invalid", problems, "Correct the manifest's schema.")


def followed(schema: Any, root: Schema) -> Schema:
    """A schema with what its `$ref` into `$defs` names, as far as defaults and files go."""
    if not isinstance(schema, dict):
        return {}
    name = str(schema.get("$ref", "")).removeprefix("#/$defs/")
    target = root.get("$defs", {}).get(name)
    return {**target, **schema} if isinstance(target, dict) else schema


def _member_schema(schema: Schema, key: str, root: Schema) -> Schema:
    return followed(schema.get("properties", {}).get(key, schema.get("additionalProperties")), root)


def _typed(text: str, schema: Schema, root: Schema) -> Any:
    branches = [
        schema,
        *(followed(b, root) for b in schema.get("anyOf") or schema.get("oneOf", [])),
    ]
    kinds = {kind for branch in branches for kind in _listed(branch.get("type", []))}
    if text in schema.get("enum", ()) or ("string" in kinds and kinds <= {"string", "null"}):
        return text
    try:
        value = json.loads(text.lower() if kinds == {"boolean"} else text, parse_constant=float)
    except (ValueError, RecursionError):
        return text
    if isinstance(value, float) and not math.isfinite(value):
        return text
    # Where text would do too, a number that JSON would respell (1.10, 1e3) was meant as text.
    if isinstance(value, int | float) and (not kinds or "string" in kinds):
        return value if json.dumps(value) == text else text
    return value


def _listed(kinds: str | list[str]) -> list[str]:
    return [kinds] if isinstance(kinds, str) else kinds


def _complete(
    values: Any,
    root: Schema,
    locate: Callable[[str, tuple[str | int, ...], bool], str | Path],
    *,
    with_defaults: bool = True,
) -> Any:
    """A copy with the schema's defaults filled in, and each `format: file` put through `locate`."""

    def walk(value: Any, schema: Schema, path: tuple[str | int, ...], is_default: bool) -> Any:
        if isinstance(value, dict):
            defaults = _defaults_lacking(value, schema, root) if with_defaults else {}
            return {
                key: walk(
                    item,
                    _member_schema(schema, key, root),
                    (*path, key),
                    is_default or key in defaults,
                )
                for key, item in (value | defaults).items()
            }
        if isinstance(value, list | tuple):
            items = followed(schema.get("items"), root)
            return [
                walk(item, items, (*path, index), is_default) for index, item in enumerate(value)
            ]
        if isinstance(value, str | Path):
            is_file = schema.get("format") == "file"
            return locate(str(value), path, is_default) if is_file else str(value)
        return value

    return walk(values, root, (), False)


def _defaults_lacking(value: dict[str, Any], schema: Schema, root: Schema) -> dict[str, Any]:
    members = {key: _member_schema(schema, key, root) for key in schema.get("properties", {})}
    return {
        key: copy.deepcopy(member["default"])
        for key, member in members.items()
        if "default" in member and key not in value
    }


def _spell(path: Iterable[str | int]) -> str:
    spelled = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path)
    return spelled.removeprefix(".") or "variables"


def _explain(error: jsonschema.ValidationError) -> Iterator[str]:
    path, got = tuple(error.absolute_path), shown(error.instance)
    rule: Any = error.validator_value
    given: Any = error.instance
    schema: Any = error.schema
    if error.validator == "required":
        yield from (f"{_spell((*path, key))}: is required" for key in rule if key not in given)
    elif error.validator == "additionalProperties" and "patternProperties" not in schema:
        known = list(schema.get("properties", {}))
        for key in (key for key in given if key not in known):
            close = difflib.get_close_matches(key.lower(), known, n=1)
            advice = f"did you mean {close[0]}?" if close else f"expected {', '.join(known)}"
            yield f"{_spell((*path, key))}: unknown key ({advice})"
    elif error.validator == "type":
        expected = " or ".join(_TYPE_NAMES[kind] for kind in _listed(rule))
        yield f"{_spell(path)}: expected {expected}, got {got}"
    elif error.validator == "enum":
        yield f"{_spell(path)}: expected {' or '.join(map(shown, rule))}, got {got}"
    else:
        limit = (
            f" ({error.validator} is {rule})"
            if str(error.validator).endswith(("Items", "Length"))
            else ""
        )
        yield f"{_spell(path)}: {error.message.replace(repr(given), got)}{limit}"
