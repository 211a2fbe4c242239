"""Turns `data-composition-variables` into a JSON Schema."""

import json
from collections.abc import Sequence
from typing import Any

_TYPES: dict[str, dict[str, Any]] = {
    "string": {"type": "string"},
    "color": {"type": "string"},
    "enum": {"type": "string"},
    "number": {"type": "number"},
    "boolean": {"type": "boolean"},
    "font": {"type": ["string", "object"], "required": ["name", "source"]},
    "image": {"type": ["string", "object"], "required": ["url"], "format": "file"},
}
_KEYWORDS = {
    "label": "title",
    "description": "description",
    "default": "default",
    "min": "minimum",
    "max": "maximum",
    "maxLength": "maxLength",
}


def schema_of(declarations: Sequence[str]) -> dict[str, Any]:
    """Raises ValueError for a declaration that cannot be read."""
    try:
        entries = [entry for text in declarations for entry in json.loads(text)]
        properties = {entry["id"]: _property(entry) for entry in entries}
    except KeyError as error:
        raise ValueError(f"a variable lacks {error}") from None
    except (TypeError, AttributeError):
        raise ValueError("it is not a list of variables") from None
    if not properties:
        return {}
    return {"type": "object", "properties": properties, "additionalProperties": False}


def overrides(values: dict[str, Any], schema: dict[str, Any]) -> dict[str, Any]:
    """The runtime knows the defaults, and ranks them below the page's own CSS properties."""
    properties = schema.get("properties", {})
    return {
        name: value
        for name, value in values.items()
        if value != properties.get(name, {}).get("default")
    }


def _property(entry: dict[str, Any]) -> dict[str, Any]:
    kind = entry.get("type")
    schema = _TYPES.get(str(kind), {}) | {
        keyword: entry[key] for key, keyword in _KEYWORDS.items() if key in entry
    }
    if kind == "enum":
        schema["enum"] = [
            option["value"] if isinstance(option, dict) else option for option in entry["options"]
        ]
    if kind == "image":  # Its default is an address in the page, which the runtime resolves.
        schema.pop("default", None)
    return schema
