"""The `remotion` engine: the Remotion in the user's own project, through its Node API."""

from collections.abc import Iterable
from pathlib import Path

from html_video_hookspecs import (
    Capabilities,
    Check,
    Context,
    Engine,
    Finding,
    FrameSource,
    RenderJob,
    Source,
    hookimpl,
)

from . import project

html_video_api = 1

ENGINE = Engine(
    id="remotion",
    name="Remotion",
    capabilities=Capabilities(
        paradigms=("react",),
        alpha=True,
        audio=True,
        licensing="commercial-restricted",
        best_for=("Existing Remotion projects",),
        weaknesses=("Not run against the real Remotion", "Renders at Remotion's own speed"),
    ),
)


@hookimpl
def describe_engines() -> Iterable[Engine]:
    return [ENGINE]


@hookimpl
def claim_source(path: Path, root: Path) -> Iterable[Source]:
    if entry := project.find_entry(path):
        yield Source(ENGINE.id, entry, root)


@hookimpl
def validate(job: RenderJob) -> Iterable[Finding]:
    if job.source.engine == ENGINE.id:
        yield from project.problems(job.source.entry)
        message = "Remotion needs a company licence for some commercial use."
        yield Finding(
            "warning" if job.commercial else "info",
            "engine-licence",
            message,
            "See https://www.remotion.dev/license",
        )


@hookimpl
def render_frames(job: RenderJob, context: Context) -> FrameSource:
    from .bridge import open_project

    return open_project(job, context)


@hookimpl
def doctor_check() -> Iterable[Check]:
    from html_video_core.node import check_node

    return [check_node()]
