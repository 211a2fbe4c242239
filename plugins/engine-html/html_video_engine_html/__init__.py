"""The `html` engine: any web page, as it is, on a virtual clock."""

from collections.abc import Iterable
from pathlib import Path

from html_video_core import find_page
from html_video_hookspecs import (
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

ENGINE = Engine(
    id="html",
    name="HTML",
    capabilities=Capabilities(
        paradigms=("html-css", "web-animations", "svg", "canvas", "webgl"),
        alpha=True,
        audio=True,
        parallel=True,
        cacheable=True,
        licensing="free-osi",
        best_for=("Ordinary animated pages", "Charts, titles and other templates"),
        weaknesses=("WebGL is drawn without a GPU",),
    ),
)


@hookimpl
def describe_engines() -> Iterable[Engine]:
    return [ENGINE]


@hookimpl(trylast=True)  # Any engine that recognises the page as its own comes first.
def claim_source(path: Path, root: Path) -> Iterable[Source]:
    if page := find_page(path):
        yield Source(ENGINE.id, page, root)


@hookimpl
def validate(job: RenderJob) -> Iterable[Finding]:
    if job.source.engine == ENGINE.id and find_page(job.source.entry) != job.source.entry:
        yield Finding(
            "error",
            "not-a-page",
            f"{job.source.entry} is not an HTML or SVG file.",
            "Name the page itself.",
        )


@hookimpl
def render_frames(job: RenderJob, context: Context) -> FrameSource:
    from html_video_core.browser import open_page

    return open_page(job, context)
