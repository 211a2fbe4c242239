"""The `revideo` engine: Revideo projects, drawn in html-video's browser."""

from collections.abc import Iterable
from pathlib import Path

from html_video_canvas_driver import Upstream
from html_video_hookspecs import (
    Check,
    Context,
    Engine,
    Finding,
    FrameSource,
    RenderJob,
    Source,
    TemplateFolder,
    hookimpl,
)

html_video_api = 1

_HERE = Path(__file__).parent

UPSTREAM = Upstream("revideo", "Revideo", "@revideo", "0.11.0", _HERE / "page.js")


@hookimpl
def describe_engines() -> Iterable[Engine]:
    return [UPSTREAM.describe()]


@hookimpl
def claim_source(path: Path) -> Iterable[Source]:
    return UPSTREAM.claim(path)


@hookimpl
def validate(job: RenderJob) -> Iterable[Finding]:
    return UPSTREAM.problems(job)


@hookimpl
def render_frames(job: RenderJob, context: Context) -> FrameSource:
    return UPSTREAM.open(job, context)


@hookimpl
def doctor_check(context: Context) -> Iterable[Check]:
    return UPSTREAM.checks(context)


@hookimpl
def discover_templates() -> Iterable[TemplateFolder]:
    return TemplateFolder.under(_HERE / "templates")
