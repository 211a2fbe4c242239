"""The work that the core hands to engines and muxers."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal

import attrs

from .errors import Finding
from .frames import AudioCue, Frame, Size
from .manifest import Template
from .offers import Format

Quality = Literal["draft", "standard", "high", "lossless"]


@attrs.frozen
class Source:
    """Something to render, and the engine that renders it."""

    engine: str
    entry: Path
    root: Path
    """The folder that it may read."""
    template: Template | None = None
    """Set if it has a manifest. It is then a stranger's code, and otherwise the user's own."""
    schema: dict[str, Any] = attrs.Factory(dict)
    """The JSON Schema of its variables."""


@attrs.frozen
class RenderJob:
    source: Source
    variables: dict[str, Any] = attrs.Factory(dict)
    """Valid, with defaults applied. A `format: file` value is an absolute `Path` or a URL."""
    size: Size | None = None
    """None leaves it to the source."""
    fps: Fraction = Fraction(30)
    fps_is_default: bool = False
    """No one asked for it, so a source with a rate of its own may use that."""
    duration: float | None = None
    """Seconds. None leaves it to the source."""
    alpha: bool = False
    lossy: bool = False
    """The encoder will lose more than a JPEG of the highest quality does, so one may be used."""
    composition: str | None = None
    """Which of a project's several videos."""
    commercial: bool = False
    named_urls: frozenset[str] = frozenset()
    """The URLs in the variables that the user gave."""
    allow_missing_assets: bool = False
    use_cache: bool = True
    created_at: float = attrs.Factory(time.time)

    def frames_in(self, seconds: float) -> int:
        """How many frames show a time before `seconds`."""
        rounding_noise = 1e-4
        return math.ceil(seconds * self.fps - rounding_noise)


@attrs.frozen
class Caption:
    start: float
    end: float
    text: str


@attrs.frozen
class MuxJob:
    frames: Iterator[Frame]
    frame_count: int
    size: Size
    fps: Fraction
    format: Format
    quality: Quality
    path: Path
    """Where to write, in a private folder that the muxer may also use for scratch files."""
    audio_cues: Callable[[], Sequence[AudioCue]] = tuple
    """Call it after the last frame. A cue may begin before zero."""
    captions: Sequence[Caption] = ()
    """For a subtitle track."""
    segments: Sequence[Path] = ()
    """Files that this muxer wrote with these settings, to be joined in place of `frames`."""


@attrs.frozen
class Muxed:
    """The facts of the written file, as read back from it."""

    size: Size
    frame_count: int
    has_audio: bool = False
    findings: Sequence[Finding] = ()
