"""An assistant that edits html-video storyboards by looking at them."""

from collections.abc import Iterable

from html_video_hookspecs import Action, hookimpl

from . import commands

html_video_api = 1


@hookimpl
def register_actions() -> Iterable[Action]:
    return [
        Action("assist", commands.assist),
        Action("assist-key", commands.store_key),
        Action("assist-undo", commands.undo),
        Action("assist-replay", commands.replay),
    ]
