"""Reads what a composition's page declares."""

from fractions import Fraction
from html.parser import HTMLParser
from pathlib import Path

import attrs

from html_video_hookspecs import Size


@attrs.frozen
class Composition:
    size: Size | None
    fps: Fraction | None
    declarations: list[str]
    """The text of each `data-composition-variables`."""


def read_composition(page: Path) -> Composition | None:
    """None for a page with no `data-composition-id`."""
    markup = page.read_text("utf-8", errors="replace")
    if "data-composition-id" not in markup:
        return None
    finder = _Finder()
    finder.feed(markup)
    if finder.root is None:
        return None
    sides = [finder.root.get(f"data-{side}", "").removesuffix("px") for side in Size._fields]
    size = Size(*map(int, sides)) if all(map(str.isdecimal, sides)) else None
    return Composition(size, _rate(finder.root.get("data-fps", "")), finder.declarations)


def _rate(text: str) -> Fraction | None:
    try:
        rate = Fraction(text)
    except (ValueError, ZeroDivisionError):
        return None
    return rate if 1 <= rate <= 240 else None


class _Finder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.root: dict[str, str] | None = None
        self.declarations: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: (value or "").strip() for name, value in attrs}
        if self.root is None and "data-composition-id" in attributes:
            self.root = attributes
        if declaration := attributes.get("data-composition-variables"):
            self.declarations.append(declaration)
