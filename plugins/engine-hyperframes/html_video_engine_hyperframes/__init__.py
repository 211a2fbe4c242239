"""The `hyperframes` engine: the upstream runtime, on html-video's capture."""

from collections.abc import Iterable
from pathlib import Path

from html_video_core import find_page
from html_video_hookspecs import (
    Capabilities,
    Check,
    Context,
    Engine,
    FrameSource,
    RenderJob,
    Source,
    hookimpl,
)

from . import runtime

html_video_api = 1

ENGINE = Engine(
    id="hyperframes",
    name="Hyperframes",
    version=runtime.VERSION,
    capabilities=Capabilities(
        paradigms=("html-css", "gsap-timeline"),
        alpha=True,
        audio=True,
        parallel=True,
        licensing="free-osi",
        best_for=("Existing Hyperframes compositions", "Clips laid out on a timeline"),
        weaknesses=("Animation must be on a timeline that can be sought",),
    ),
)


@hookimpl
def describe_engines() -> Iterable[Engine]:
    return [ENGINE]


@hookimpl
def claim_source(path: Path, root: Path) -> Iterable[Source]:
    from .composition import read_composition

    if (page := find_page(path)) and read_composition(page):
        yield Source(ENGINE.id, page, root)


@hookimpl
def render_frames(job: RenderJob, context: Context) -> FrameSource:
    from html_video_core.browser import PageOptions, open_page

    from .composition import read_composition

    composition = read_composition(job.source.entry)
    if composition is None:  # Many templates name this engine, and are plain pages.
        return open_page(job, context)
    scripts = [Path(__file__).with_name("driver.js"), runtime.script_for(job.source, context)]
    return open_page(job, context, PageOptions(scripts, composition.size, refresh_rate=0))


@hookimpl
def doctor_check(context: Context) -> Iterable[Check]:
    return [runtime.check(context)]
