"""The render action."""

from pathlib import Path
from typing import Literal

import attrs

from html_video_hookspecs import Finding, Quality, option

from ..context import ActionContext
from .source_request import SourceRequest


@attrs.frozen(kw_only=True)
class RenderRequest(SourceRequest):
    output: Path | None = option(
        None, "Where to write. By default, a new file named after the source."
    )
    format: str | None = option(None, "By default, from the output's suffix.", metavar="FORMAT")
    quality: Quality = option("standard", "Trades time and size for fidelity.")
    start: float = option(0, "Render from this time.", metavar="SEC")
    end: float | None = option(None, "Render up to this time.", metavar="SEC")


@attrs.frozen
class RenderResult:
    status: Literal["ok"]
    output_path: Path
    engine: str
    format: str
    width: int
    height: int
    fps: float
    frames: int
    has_audio: bool
    duration_sec: float
    render_wall_clock_sec: float
    file_size_mb: float
    diagnostics: list[Finding]


def render(request: RenderRequest, context: ActionContext) -> RenderResult:
    """Render a template or a page to a video."""
    from ..pipeline import run_render

    return run_render(request, context)
