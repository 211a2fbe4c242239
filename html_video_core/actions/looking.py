"""Actions that look at a source without rendering all of it."""

from pathlib import Path
from typing import Literal

import attrs

from html_video_hookspecs import Finding, option

from ..context import ActionContext
from .source_request import SourceRequest


@attrs.frozen(kw_only=True)
class FrameRequest(SourceRequest):
    at: float | str = option(
        0, "The moment, in seconds or as a share of the length.", metavar="SEC|N%"
    )
    output: Path | None = option(None, "The PNG to write. By default, a new file.")


@attrs.frozen
class FrameResult:
    output_path: Path
    time_sec: float
    duration_sec: float
    width: int
    height: int
    diagnostics: list[Finding]
    status: Literal["ok"] = "ok"


def frame(request: FrameRequest, context: ActionContext) -> FrameResult:
    """Save one frame as a picture."""
    from ..stills import save_frame

    return save_frame(request, context)
