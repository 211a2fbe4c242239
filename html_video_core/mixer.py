"""Mixes audio cues block by block, so that memory does not grow with length."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

import av
import av.filter
import numpy as np
from numpy.typing import NDArray

from html_video_hookspecs import AudioCue

from .media import open_media, start_of

RATE = 48_000

_BLOCK = RATE // 4
_STEREO = f"aformat=sample_fmts=fltp:sample_rates={RATE}:channel_layouts=stereo"
# It leaves quieter sound alone, and a little room for a lossy codec's overshoot.
_LIMITER = "alimiter=limit=0.95:level=false:latency=true"

Samples = NDArray[np.float32]


def mix(cues: Sequence[AudioCue], seconds: float) -> Iterator[av.AudioFrame]:
    """Exactly `seconds` of stereo, timed from zero."""
    position = 0
    for frame in filtered(summed(cues, round(seconds * RATE)), [_LIMITER, _STEREO]):
        frame.pts, frame.time_base = position, Fraction(1, RATE)
        position += frame.samples
        yield frame


def summed(cues: Sequence[AudioCue], length: int) -> Iterator[av.AudioFrame]:
    waiting = sorted(cues, key=lambda cue: cue.at, reverse=True)
    voices: list[_Voice] = []
    for first in range(0, length, _BLOCK):
        block = np.zeros((2, min(_BLOCK, length - first)), np.float32)
        while waiting and waiting[-1].at * RATE < first + block.shape[1]:
            voices.append(_Voice(waiting.pop(), length))
        voices = [voice for voice in voices if voice.add_to(block, first)]
        frame = av.AudioFrame.from_ndarray(block, "fltp", "stereo")
        frame.rate, frame.pts, frame.time_base = RATE, first, Fraction(1, RATE)
        yield frame


class _Voice:
    """One cue. Positions are samples on the video's timeline."""

    def __init__(self, cue: AudioCue, video_length: int) -> None:
        self._cue = cue
        self._begin = self._position = round(cue.at * RATE)
        self._end = (
            video_length if cue.duration is None else self._begin + round(cue.duration * RATE)
        )
        if cue.fade_out and not cue.loop:
            self._end = min(self._end, self._begin + sum(part.shape[1] for part in _decoded(cue)))
        self._parts = _looped(cue) if cue.loop else _decoded(cue)
        self._held: Samples = np.zeros((2, 0), np.float32)
        self._gain_times, self._gains = np.array(cue.gain, float).T

    def add_to(self, block: Samples, first: int) -> bool:
        """Returns whether there is more to come."""
        stop = min(first + block.shape[1], self._end)
        while self._position < stop and self._end > first:
            if not self._held.size:
                if (part := next(self._parts, None)) is None:
                    return False
                self._held = part
            count = min(
                self._held.shape[1], (first if self._position < first else stop) - self._position
            )
            if (at := self._position - first) >= 0:
                block[:, at : at + count] += self._held[:, :count] * self._envelope(count)
            self._held, self._position = self._held[:, count:], self._position + count
        return stop < self._end

    def _envelope(self, count: int) -> NDArray[np.float64]:
        times = (np.arange(count) + self._position - self._begin) / RATE
        gain: NDArray[np.float64] = np.interp(times, self._gain_times, self._gains)
        if self._cue.fade_in:
            gain *= np.minimum(1, times / self._cue.fade_in)
        if self._cue.fade_out:
            gain *= np.minimum(1, ((self._end - self._begin) / RATE - times) / self._cue.fade_out)
        return gain


def _looped(cue: AudioCue) -> Iterator[Samples]:
    while (first := next(lap := _decoded(cue), None)) is not None:
        yield from itertools.chain([first], lap)


def _decoded(cue: AudioCue) -> Iterator[Samples]:
    """From the top of the file: a seek is inexact in many formats, and decoding sound is quick."""
    with open_media(cue.path) as container:
        stream = container.streams.audio[0]
        filters = [
            f"asetpts=PTS-{start_of(container)}/TB",
            # Silence fills a late start and any gap, so that the sound stays with its pictures.
            f"aresample={RATE}:async=1:first_pts=0",
            # A browser plays mono at full level on both sides. FFmpeg would lower it.
            *(["pan=stereo|c0=c0|c1=c0"] if stream.channels == 1 else []),
            f"atrim=start_sample={round(cue.start * RATE)}",
            *_speed_filters(cue),
            _STEREO,
        ]
        for frame in filtered(container.decode(stream), filters):
            yield frame.to_ndarray().astype(np.float32, copy=False)


def _speed_filters(cue: AudioCue) -> list[str]:
    if cue.rate == 1:
        return []
    if not cue.keep_pitch:
        return [f"asetrate={round(RATE * cue.rate)}"]
    steps = math.ceil(abs(math.log2(cue.rate)))  # One atempo halves or doubles at most.
    return [f"atempo={cue.rate ** (1 / steps)}"] * steps


def filtered(frames: Iterable[av.AudioFrame], filters: Sequence[str]) -> Iterator[av.AudioFrame]:
    graph = None
    for frame in itertools.chain(frames, [None]):
        if graph is None:
            if frame is None:
                return
            graph = av.filter.Graph()
            source = graph.add_abuffer(
                sample_rate=frame.rate,
                format=frame.format.name,
                layout=frame.layout.name,
                time_base=frame.time_base,
            )
            nodes = [graph.add(*description.split("=", 1)) for description in filters]
            graph.link_nodes(source, *nodes, graph.add("abuffersink")).configure()
        graph.push(frame)
        while True:
            try:
                ready = graph.pull()
            except (av.BlockingIOError, av.EOFError):
                break
            assert isinstance(ready, av.AudioFrame)
            yield ready
