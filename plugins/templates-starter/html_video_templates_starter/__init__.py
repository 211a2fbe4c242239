"""The starter templates, and the kit that they are built from."""

from collections.abc import Iterable
from pathlib import Path

from html_video_hookspecs import Library, TemplateFolder, hookimpl

html_video_api = 1

_HERE = Path(__file__).parent


@hookimpl
def discover_templates() -> Iterable[TemplateFolder]:
    return TemplateFolder.under(_HERE / "templates")


@hookimpl
def share_libraries() -> Iterable[Library]:
    return [Library("starter", _HERE / "kit")]
