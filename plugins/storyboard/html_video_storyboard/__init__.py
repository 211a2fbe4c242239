"""Storyboards: an engine that opens other sources, and the actions that edit its files."""

from collections.abc import Iterable
from pathlib import Path

from html_video_hookspecs import (
    Action,
    Capabilities,
    Context,
    Engine,
    Finding,
    FrameSource,
    RenderJob,
    Source,
    hookimpl,
)

html_video_api = 1

SUFFIX = ".storyboard.json"

ENGINE = Engine(
    id="storyboard",
    name="Storyboard",
    capabilities=Capabilities(
        paradigms=("timeline",),
        alpha=True,
        audio=True,
        cacheable=True,
        licensing="free-osi",
        best_for=("Several scenes, with footage, overlays and music",),
    ),
)


@hookimpl
def describe_engines() -> Iterable[Engine]:
    return [ENGINE]


@hookimpl
def claim_source(path: Path, root: Path) -> Iterable[Source]:
    if path.name.lower().endswith(SUFFIX):
        yield Source(ENGINE.id, path, root)


@hookimpl
def validate(job: RenderJob) -> Iterable[Finding]:
    if job.source.engine == ENGINE.id and job.source.template:  # Its scenes could name any file.
        yield Finding(
            "error",
            "template-invalid",
            "A template cannot be a storyboard.",
            "Render the storyboard's own file.",
        )


@hookimpl
def render_frames(job: RenderJob, context: Context) -> FrameSource:
    from .document import read_storyboard
    from .source import StoryboardSource
    from .timeline import Timeline

    return StoryboardSource(Timeline(read_storyboard(job.source.entry), job, context), job, context)


@hookimpl
def register_actions() -> Iterable[Action]:
    from .commands import ACTIONS

    return ACTIONS
