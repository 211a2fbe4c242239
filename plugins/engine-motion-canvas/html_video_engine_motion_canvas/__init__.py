"""Renders Motion Canvas projects with html-video."""

from collections.abc import Iterable

from html_video_hookspecs import Capabilities, Engine, hookimpl

html_video_api = 1


@hookimpl
def describe_engines() -> Iterable[Engine]:
    return [
        Engine(
            id="motion-canvas",
            name="Motion Canvas",
            capabilities=Capabilities(licensing="free-osi"),
        )
    ]
