"""A video or sound file as a frame source, for the actions that only look."""

import bisect
import math
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from pathlib import Path

import av

from html_video_hookspecs import AudioCue, Frame, FrameSource, HtmlVideoError, Size

from .browser.footage import Clip, UnplayableError

_TIMESTAMP_GRAIN = 0.0006


class MediaFile(FrameSource):
    def __init__(self, path: Path) -> None:
        try:
            self._clip = Clip(path)
            facts = self._clip.facts()
        except (av.FFmpegError, UnplayableError) as error:
            reason = error.strerror if isinstance(error, av.FFmpegError) else error
            raise HtmlVideoError(
                "invalid-input", f"Cannot play {path}: {reason}.", "Check the file."
            ) from None
        times = self._clip.times
        rate = (len(times) - 1) / (times[-1] - times[0]) if len(times) > 1 else 30
        self.size = Size(facts["width"], facts["height"])
        self.fps = (
            Fraction(round(rate))
            if abs(rate - round(rate)) < 0.02 and rate >= 1
            else Fraction(rate).limit_denominator(1001)
        )
        self.frame_count = max(1, math.ceil(self._clip.duration * self.fps - 0.05))

    def frames(self, start: int, stop: int) -> Iterator[Frame]:
        if not self._clip.times:
            raise HtmlVideoError(
                "invalid-input",
                f"{self._clip.path} has no pictures.",
                "For sound, use audio-levels.",
            )
        for number in range(start, stop):
            index = max(
                0, bisect.bisect(self._clip.times, number / self.fps + _TIMESTAMP_GRAIN) - 1
            )
            plane = self._clip.picture(index).reformat(format="rgba").planes[0]
            yield Frame(memoryview(plane), plane.line_size, "rgba")

    def audio_cues(self) -> Sequence[AudioCue]:
        return [AudioCue(self._clip.path)] if self._clip.has_sound else []

    def files_loaded(self) -> Collection[Path]:
        return [self._clip.path]

    def close(self) -> None:
        self._clip.close()
