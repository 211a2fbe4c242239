"""Peaks, loudness and silences of a source's sound."""

import itertools
import math
from collections.abc import Iterator

import av
import numpy as np
from numpy.typing import NDArray

from .actions.looking import Level, Levels, Silence
from .actions.source_request import SourceRequest
from .context import ActionContext
from .media_source import MediaFile
from .mixer import RATE, filtered, mix, summed
from .viewing import open_view

_STEP = 0.025
_SILENT_DB = -50
_SHORTEST_SILENCE = 0.3
_MOST_LEVELS = 120
_FLOOR_DB = -120
# ITU-R BS.1770's weighting, for how loud each pitch seems.
_K_WEIGHTING = [
    "highshelf=f=1500:g=4:t=q:w=0.7071",
    "highpass=f=38:t=q:w=0.5",
    "aformat=sample_fmts=fltp",
]


def measure_levels(request: SourceRequest, context: ActionContext) -> Levels:
    with open_view(request, context) as view:
        source = view.frames
        is_file = isinstance(source, MediaFile)
        if not is_file:  # Its sounds are known only once it has played through.
            list(source.frames(source.frame_count - 1, source.frame_count))
        cues = source.audio_cues()
        peaks: list[float] = []
        powers: list[float] = []

        def noting_peaks() -> Iterator[av.AudioFrame]:
            # A file is measured as it is, and a source as it would be rendered.
            sound = (
                summed(cues, round(view.duration * RATE)) if is_file else mix(cues, view.duration)
            )
            for frame in filtered(sound, [f"asetnsamples=n={round(_STEP * RATE)}:p=0"]):
                context.check()
                peaks.append(float(np.abs(frame.to_ndarray()).max()))
                yield frame

        for frame in filtered(noting_peaks(), _K_WEIGHTING):
            powers.append(float(np.square(frame.to_ndarray()).mean(axis=1).sum()))

        group = 4 * math.ceil(len(peaks) / 4 / _MOST_LEVELS)
        levels = [
            Level(
                round(at * _STEP, 3),
                _decibels(max(peaks[at : at + group]) ** 2),
                _lufs(np.mean(powers[at : at + group])),
            )
            for at in range(0, len(peaks), group)
        ]
        return Levels(
            has_audio=bool(cues),
            duration_sec=round(view.duration, 3),
            peak_db=_decibels(max(peaks) ** 2),
            loudness_lufs=_integrated(np.array(powers)),
            silences=list(_silences(peaks, view.duration)),
            levels=levels,
            diagnostics=view.findings(),
        )


def _decibels(power: float) -> float:
    return round(max(_FLOOR_DB, 10 * math.log10(power or 1e-30)), 1)


def _lufs(power: float | np.floating) -> float:
    return _decibels(float(power) * 10 ** (-0.0691))


def _integrated(powers: NDArray[np.float64]) -> float:
    """Over blocks of 0.4 s, leaving out silence and what is 10 dB below the rest."""
    width = min(len(powers), round(0.4 / _STEP))
    blocks = np.convolve(powers, np.ones(width) / width, "valid")
    blocks = blocks[blocks > 10 ** (-6.93)]
    return _lufs(blocks[blocks > blocks.mean() / 10].mean() if blocks.size else 0)


def _silences(peaks: list[float], duration: float) -> Iterator[Silence]:
    at = 0
    for is_silent, run in itertools.groupby(peaks, key=lambda peak: peak < 10 ** (_SILENT_DB / 20)):
        start, at = at, at + len(list(run))
        if is_silent and (at - start) * _STEP >= _SHORTEST_SILENCE - 1e-9:
            yield Silence(round(start * _STEP, 3), round(min(duration, at * _STEP), 3))
