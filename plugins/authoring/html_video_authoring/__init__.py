"""Commands for the authors of templates, packs and engines."""

from collections.abc import Iterable

from html_video_hookspecs import Action, hookimpl

from .linting import lint_pack
from .scaffolding import new

html_video_api = 1


@hookimpl
def register_actions() -> Iterable[Action]:
    return [Action("new", new), Action("lint-pack", lint_pack)]
