"""The render action."""

from pathlib import Path
from typing import Any, Literal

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
    workers: int | None = option(
        None, "Browsers at once. By default, by cores and memory.", metavar="N"
    )
    batch: Path | None = option(
        None, "Render one video for each row of a CSV, JSON or JSON Lines file."
    )
    cluster: str | None = option(None, "Render on the cluster at this address.", metavar="ADDRESS")
    pictures_only: bool = option(False, "Leave out sound and subtitle tracks.", cli="hidden")
    audio: tuple[Path, ...] = option((), "A sound or video file to mix in.")
    audio_at: float = option(0, "When --audio begins in the video.", metavar="SEC")
    audio_start: float = option(0, "How much of its beginning to skip.", metavar="SEC")
    audio_duration: float | None = option(None, "How long it plays.", metavar="SEC")
    audio_volume_db: float = option(0, "Its gain; -6 is half.", metavar="DB")
    audio_fade_in: float = option(0, "Fade it in over this long.", metavar="SEC")
    audio_fade_out: float = option(0, "Fade it out over this long.", metavar="SEC")
    audio_loop: bool = option(False, "Repeat it.")
    subtitles: Path | None = option(None, "An SRT or WebVTT file.")
    subtitle_mode: Literal["burn", "track", "sidecar"] = option(
        "burn", "In the picture, in the file, or beside it."
    )


@attrs.frozen
class RenderResult:
    status: Literal["ok"]
    output_path: Path
    subtitles_path: Path | None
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
    cached: bool
    diagnostics: list[Finding]
    inputs: list[Path] = attrs.field(repr=False, metadata={"json": False})
    extras: dict[str, Any] = attrs.field(factory=dict, metadata={"inline": True})
    """What extensions add."""


@attrs.frozen
class BatchResult:
    status: Literal["ok", "error"]
    output_path: Path
    """The folder of the videos."""
    engine: str
    rendered: int
    skipped: int
    failed: int
    duration_sec: float
    render_wall_clock_sec: float
    results: list[dict[str, Any]]
    extras: dict[str, Any] = attrs.field(factory=dict, metadata={"inline": True})


def render(request: RenderRequest, context: ActionContext) -> RenderResult | BatchResult:
    """Render a template, a page, a project or a storyboard to a video."""
    if request.batch:
        from ..batch import run_batch

        return run_batch(request, request.batch, context)

    from ..pipeline import run_render

    return run_render(request, context)
