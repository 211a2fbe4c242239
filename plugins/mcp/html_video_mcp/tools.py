"""Which actions a client gets, and with which parameters."""

import re
from typing import Any

import attrs

from html_video_core import HtmlVideo, schema_of
from html_video_hookspecs import HtmlVideoError

ACTIONS = {
    "read": (
        "doctor",
        "list-engines",
        "list-templates",
        "search-templates",
        "inspect-template",
        "storyboard show",
        "storyboard probe",
    ),
    "edit": ("new", "storyboard create", "storyboard edit", "storyboard undo", "storyboard redo"),
    "look": ("frame", "contact-sheet", "check", "audio-levels", "storyboard cuts"),
    "export": ("render",),
}
PICTURE_ACTIONS = ("frame", "contact-sheet")

# What only the user may decide, and what `vars` does better.
_WITHHELD = {
    "allow_host",
    "capture",
    "workers",
    "var",
    "vars_dir",
    "is_draft",
    "save",
    "cluster",
    "pictures_only",
    "shared_vars",
    "row",
    "row_dir",
    "row_is_text",
}


@attrs.frozen
class Tool:
    action: str
    permission: str
    description: str
    schema: dict[str, Any]


def parse_permissions(text: str) -> set[str]:
    permissions = {word.strip() for word in text.split(",")}
    if unknown := permissions - set(ACTIONS):
        raise HtmlVideoError(
            "invalid-input",
            f"--allow has no {', '.join(map(repr, unknown))}.",
            f"Choose from {', '.join(ACTIONS)}.",
        )
    return permissions


def offered_tools(app: HtmlVideo, permissions: set[str]) -> dict[str, Tool]:
    """By name. Writing a picture to a file is exporting."""
    actions, tools = app.plugins.actions(), {}
    withheld = _WITHHELD if "export" in permissions else _WITHHELD | {"output"}
    for permission, names in ACTIONS.items():
        for name in names if permission in permissions else ():
            if action := actions.get(name):
                schema = schema_of(action.request_type)
                schema["properties"] = {
                    key: value for key, value in schema["properties"].items() if key not in withheld
                }
                if name in PICTURE_ACTIONS and "output" in schema["properties"]:
                    schema["properties"]["output"]["description"] = (
                        "Also save the picture as this PNG."
                    )
                tools[re.sub("[- ]", "_", name)] = Tool(name, permission, action.summary, schema)
    return tools
