"""Finds the hard cuts in a video, and tells them from fast motion and flashes."""

import collections
import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path

import attrs
import av
import numpy as np
from av.video.reformatter import Interpolation, VideoReformatter
from numpy.typing import NDArray

from html_video_core.media import open_media, start_of
from html_video_hookspecs import Context, Progress

# Small enough that grain and slight motion average out.
_WIDTH, _HEIGHT = 48, 27
_MOTION_SECONDS = 0.4
_FLASH_SECONDS = 0.2
_SLIGHT = 1
_FARTHEST_PAN = 0.4  # Of the picture, in one frame.

Pixels = NDArray[np.int16]


@attrs.frozen
class _Sample:
    time: float
    pixels: Pixels
    change: float
    """How far it is from the frame before, in percent of the whole range."""


def shot_changes(
    path: Path, fps: float, start: float, end: float, threshold: float, context: Context
) -> Iterator[float]:
    """When each new shot's first frame shows."""
    reach, flash = max(3, round(_MOTION_SECONDS * fps)), max(2, round(_FLASH_SECONDS * fps))
    window: collections.deque[_Sample | None] = collections.deque(
        [None] * (2 * reach + 1), maxlen=2 * reach + 1
    )
    samples = _samples(path, start - _MOTION_SECONDS, end + _MOTION_SECONDS, context)
    for sample in itertools.chain(samples, [None] * reach):
        window.append(sample)
        middle = window[reach]
        if middle and start < middle.time < end and middle.change >= threshold:
            around = list(window)
            before, after = list(filter(None, around[:reach])), list(filter(None, around[reach:]))
            stands_out = middle.change - _motion([*before, *after[1:]]) >= threshold
            if stands_out and _least_change(before[-flash:], after[:flash]) >= middle.change / 2:
                yield middle.time


def _motion(neighbours: Sequence[_Sample]) -> float:
    """The third greatest change nearby, since a flash or other cuts may account for two."""
    return sorted([0.0, 0.0, 0.0, *(sample.change for sample in neighbours)])[-3]


def _least_change(before: Sequence[_Sample], after: Sequence[_Sample]) -> float:
    """After a flash the picture comes back, and after a cut it does not."""
    pairs = itertools.product(before, after)
    return min(_difference(one.pixels, other.pixels) for one, other in pairs)


def _difference(one: Pixels, other: Pixels) -> float:
    return float(np.abs(one - other).mean()) / 2.56


def _change(one: Pixels, other: Pixels) -> float:
    """Their difference, less what a pan or a tilt explains."""
    plain = _difference(one, other)
    if plain < _SLIGHT:
        return plain
    for _ in range(2):  # Across, and then down.
        one, other = _aligned(one.swapaxes(0, 1), other.swapaxes(0, 1))
    return min(plain, _difference(one, other))


def _aligned(one: Pixels, other: Pixels) -> tuple[Pixels, Pixels]:
    """The rows that the two have in common, once slid to where their rows' colours agree best."""
    count, reach = len(one), round(len(one) * _FARTHEST_PAN)
    distances = np.abs(one.mean(axis=1)[:, None] - other.mean(axis=1)).sum(axis=2)
    shift = min(range(-reach, reach + 1), key=lambda by: distances.trace(by) / (count - abs(by)))
    return one[max(0, -shift) : count - max(0, shift)], other[max(0, shift) : count + min(0, shift)]


def _samples(path: Path, start: float, end: float, context: Context) -> Iterator[_Sample]:
    shrinker, last = VideoReformatter(), None
    with open_media(path) as container:
        stream, zero = container.streams.best("video"), start_of(container)
        assert isinstance(stream, av.VideoStream)
        stream.thread_type = "AUTO"
        if start > 0:
            container.seek(round((zero + start) * av.time_base))
        reported = -1
        for frame in container.decode(stream):
            context.check()
            stamp = (frame.dts or 0) if frame.pts is None else frame.pts
            time = float(stamp * (stream.time_base or 0)) - zero
            if time > end:
                return
            if (percent := int(100 * (time - start) / (end - start))) > reported:
                context.report(Progress("rendering", reported := percent))
            small = shrinker.reformat(
                frame, _WIDTH, _HEIGHT, "rgb24", interpolation=Interpolation.AREA, threads=1
            )
            pixels = small.to_ndarray().astype(np.int16)
            yield _Sample(time, pixels, 0 if last is None else _change(last, pixels))
            last = pixels
