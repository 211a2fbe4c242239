"""The storyboard file, and the rules that need no source to be opened."""

import collections
import functools
import json
from pathlib import Path
from typing import Any

from html_video_core import read_document
from html_video_hookspecs import HtmlVideoError

Document = dict[str, Any]

KINDS = ("template", "page", "media")
LISTS = ("scenes", "overlays", "audio")


@functools.cache
def schema() -> dict[str, Any]:
    loaded: dict[str, Any] = json.loads(
        Path(__file__).with_name("storyboard.schema.json").read_bytes()
    )
    return loaded


def read_storyboard(path: Path) -> Document:
    document: Document = read_document(path)
    require_valid(document, path)
    return document


def require_valid(document: Any, path: Path) -> None:
    from html_video_core.variables import schema_problems

    problems = schema_problems(schema(), document)
    if not problems:
        ids = collections.Counter(
            item.get("id") for name in LISTS for item in document.get(name, ())
        )
        problems = [
            f"the id {name} is used {count} times"
            for name, count in ids.items()
            if name and count > 1
        ]
        for layer in (*document["scenes"], *document.get("overlays", ())):
            if sum(kind in layer for kind in KINDS) != 1:
                problems.append(f"{layer['id']} needs exactly one of {', '.join(KINDS)}")
    if problems:
        raise HtmlVideoError.listing(
            "invalid-input",
            [f"{path.name}: {problem}" for problem in problems],
            "Correct the storyboard.",
        )
