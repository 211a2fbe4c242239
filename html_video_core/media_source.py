"""A video or sound file as a frame source, for the actions that only look."""

import bisect
import math
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import attrs
import av
import numpy as np

from html_video_hookspecs import AudioCue, Frame, FrameSource, HtmlVideoError, Size

from .browser.footage import Clip, UnplayableError
from .media import cannot_play

_TIMESTAMP_GRAIN = 0.0006


class MediaFile(FrameSource):
    def __init__(self, path: Path, fps: Fraction | None = None) -> None:
        try:
            self._clip = Clip(path)
            facts = self._clip.facts()
        except (av.FFmpegError, UnplayableError) as error:
            raise cannot_play(path, error) from None
        times = self._clip.times
        rate = (len(times) - 1) / (times[-1] - times[0]) if len(times) > 1 else 30
        self.size = Size(facts["width"], facts["height"])
        self.fps = fps or (
            Fraction(round(rate))
            if abs(rate - round(rate)) < 0.02 and rate >= 1
            else Fraction(rate).limit_denominator(1001)
        )
        self.frame_count = max(1, math.ceil(self._clip.duration * self.fps - 0.05))

    def frames(self, start: int, stop: int) -> Iterator[Frame]:
        return self.fitted_frames(start, stop, self.size, cover=True)

    def fitted_frames(self, start: int, stop: int, size: Size, *, cover: bool) -> Iterator[Frame]:
        """Scaled to cover that size, or else to fit inside it. Past the end, the last is held."""
        if not self._clip.times:
            raise HtmlVideoError(
                "invalid-input",
                f"{self._clip.path} has no pictures.",
                "For sound, use audio-levels.",
            )
        scale = (max if cover else min)(
            size.width / self.size.width, size.height / self.size.height
        )
        scaled = Size(*(max(1, round(side * scale)) for side in self.size))
        left, top = (scaled.width - size.width) // 2, (scaled.height - size.height) // 2
        last: tuple[int, Frame] | None = None
        for number in range(start, stop):
            index = max(
                0, bisect.bisect(self._clip.times, number / self.fps + _TIMESTAMP_GRAIN) - 1
            )
            if last and last[0] == index:
                yield attrs.evolve(last[1], changed_rows=range(0))
                continue
            picture = self._clip.picture(index, scaled)
            is_opaque = picture.format.name != "rgba" and min(left, top) >= 0
            pixels: Any = picture.to_ndarray(format="bgra" if is_opaque else "rgba")
            if scaled != size:
                pixels = np.pad(
                    pixels, [(max(0, -edge), max(0, -edge) + 1) for edge in (top, left)] + [(0, 0)]
                )
                pixels = pixels[max(0, top) :, max(0, left) :][: size.height, : size.width]
            last = (
                index,
                Frame(
                    np.ascontiguousarray(pixels).data.cast("B"),
                    size.width * 4,
                    "bgr0" if is_opaque else "rgba",
                ),
            )
            yield last[1]

    def audio_cues(self) -> Sequence[AudioCue]:
        return [AudioCue(self._clip.path)] if self._clip.has_sound else []

    def files_loaded(self) -> Collection[Path]:
        return [self._clip.path]

    def close(self) -> None:
        self._clip.close()
