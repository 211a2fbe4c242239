"""Reads what a composition's root element declares."""

from html.parser import HTMLParser
from pathlib import Path

import attrs

from html_video_hookspecs import Size


@attrs.frozen
class Composition:
    size: Size | None


def read_composition(page: Path) -> Composition | None:
    """None for a page with no `data-composition-id`."""
    markup = page.read_text("utf-8", errors="replace")
    if "data-composition-id" not in markup:
        return None
    finder = _RootFinder()
    finder.feed(markup)
    if finder.root is None:
        return None
    sides = [
        (finder.root.get(f"data-{side}") or "").strip().removesuffix("px") for side in Size._fields
    ]
    return Composition(Size(*map(int, sides)) if all(map(str.isdecimal, sides)) else None)


class _RootFinder(HTMLParser):
    root: dict[str, str | None] | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if self.root is None and "data-composition-id" in attributes:
            self.root = attributes
