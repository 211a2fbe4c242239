"""Actions that look at a source without rendering all of it."""

from pathlib import Path
from typing import Literal

import attrs

from html_video_hookspecs import Finding, option

from ..context import ActionContext
from .source_request import SourceRequest


@attrs.frozen(kw_only=True)
class PictureRequest(SourceRequest):
    output: Path | None = option(None, "The PNG to write. By default, a new file.")
    save: bool = option(True, "Write a file, and do not only return the picture.", cli="hidden")


@attrs.frozen(kw_only=True)
class FrameRequest(PictureRequest):
    at: float | str = option(
        0, "The moment, in seconds or as a share of the length.", metavar="SEC|N%"
    )


@attrs.frozen
class FrameResult:
    output_path: Path | None
    png: bytes = attrs.field(repr=False, metadata={"json": False})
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


@attrs.frozen(kw_only=True)
class SheetRequest(PictureRequest):
    count: int = option(12, "How many moments.", metavar="N")
    start: float = option(0, "From this time.", metavar="SEC")
    end: float | None = option(None, "Up to this time.", metavar="SEC")


@attrs.frozen
class SheetResult:
    output_path: Path | None
    png: bytes = attrs.field(repr=False, metadata={"json": False})
    times: list[float]
    duration_sec: float
    diagnostics: list[Finding]
    status: Literal["ok"] = "ok"


def contact_sheet(request: SheetRequest, context: ActionContext) -> SheetResult:
    """Save evenly spaced frames as one picture, each with its time."""
    from ..stills import save_contact_sheet

    return save_contact_sheet(request, context)


@attrs.frozen
class Level:
    time_sec: float
    peak_db: float
    loudness_lufs: float


@attrs.frozen
class Silence:
    start_sec: float
    end_sec: float


@attrs.frozen
class Levels:
    has_audio: bool
    duration_sec: float
    peak_db: float
    loudness_lufs: float
    silences: list[Silence]
    levels: list[Level]
    diagnostics: list[Finding]
    status: Literal["ok"] = "ok"


def audio_levels(request: SourceRequest, context: ActionContext) -> Levels:
    """Measure the peaks, loudness and silences of the sound."""
    from ..loudness import measure_levels

    return measure_levels(request, context)


@attrs.frozen
class CheckFinding:
    severity: Literal["error", "warning"]
    code: str
    message: str
    time_sec: float
    selector: str | None
    fix: str | None


@attrs.frozen
class CheckResult:
    status: Literal["ok", "warning", "error"]
    findings: list[CheckFinding]
    samples: int
    text_checked: bool
    """False where only the pixels could be examined."""


def check(request: SourceRequest, context: ActionContext) -> CheckResult:
    """Find text that is cut off, faint, small or hurried, blank stretches and page errors."""
    from ..checking import check_source

    return check_source(request, context)
