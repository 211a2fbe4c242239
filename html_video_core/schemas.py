"""The JSON Schema of an action's parameters, from its request record."""

import types
import typing
from pathlib import Path
from typing import Any, Literal

import attrs

_TYPES = {
    str: "string",
    Path: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    dict: "object",
}


def schema_of(record: type) -> dict[str, Any]:
    fields = attrs.fields(attrs.resolve_types(record))
    return {
        "type": "object",
        "additionalProperties": False,
        "required": [field.name for field in fields if field.default is attrs.NOTHING],
        "properties": {
            field.name: _of_type(field.type)
            | {"description": field.metadata.get("help", ""), **field.metadata.get("schema", {})}
            | (
                {"default": field.default}
                if field.default and field.default is not attrs.NOTHING
                else {}
            )
            for field in fields
        },
    }


def _of_type(kind: Any) -> dict[str, Any]:
    origin: Any = typing.get_origin(kind)
    members = [member for member in typing.get_args(kind) if member is not types.NoneType]
    if origin is Literal:
        return {"type": "string", "enum": members}
    if origin in (tuple, list):
        return {"type": "array", "items": _of_type(members[0])}
    if origin in (types.UnionType, typing.Union):
        return (
            _of_type(members[0]) if len(members) == 1 else {"anyOf": list(map(_of_type, members))}
        )
    return {"type": _TYPES[origin or kind]}
