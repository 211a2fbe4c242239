"""Places the scenes' sounds and the tracks on the video's timeline, and ducks music under speech."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

import attrs
import numpy as np

from html_video_core.media import require_sound
from html_video_core.mixer import RATE, summed
from html_video_hookspecs import AudioCue

from .timeline import Layer, Timeline

Curve = Sequence[tuple[float, float]]

_CUT_FADE = 0.005  # Too short to hear, and long enough not to click.
_DUCK_DB = 12
_SPEECH_LEVEL = 0.01
_STEP = 0.05
_ATTACK, _RELEASE = 0.15, 0.5


def storyboard_cues(timeline: Timeline) -> list[AudioCue]:
    cues = [cue for layer in timeline.layers for cue in _layer_cues(layer, timeline)]
    tracks = [
        (track.get("duck"), _track_cue(track, timeline))
        for track in timeline.document.get("audio", ())
    ]
    cues += [cue for duck, cue in tracks if not duck]
    if ducked := [(_DUCK_DB if duck is True else abs(duck), cue) for duck, cue in tracks if duck]:
        speech = _speech(cues, timeline.seconds(timeline.frame_count))
        cues += [_shaped(cue, _ducking(speech, _gain(-depth))) for depth, cue in ducked]
    return cues


def _gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def _shaped(cue: AudioCue, curve: Curve) -> AudioCue:
    """Its gain times a curve that is on the video's timeline."""
    own, given = np.array(cue.gain, float), np.array(curve, float) - [cue.at, 0]
    times = np.union1d(own[:, 0], given[:, 0])
    gains = np.interp(times, *own.T) * np.interp(times, *given.T)
    return attrs.evolve(cue, gain=list(zip(times.tolist(), gains.tolist(), strict=True)))


def _layer_cues(layer: Layer, timeline: Timeline) -> Iterator[AudioCue]:
    begins, ends = timeline.seconds(layer.frames.start), timeline.seconds(layer.frames.stop)
    fade_in = fade_out = _CUT_FADE
    for before, after in itertools.pairwise(timeline.scenes):
        # The two halves of a split play on as one.
        runs_on = (
            before.part.key == after.part.key and before.own(after.frames.start) == after.skipped
        )
        overlap = timeline.seconds(after.entrance) or (1e-9 if runs_on else _CUT_FADE)
        fade_in, fade_out = (
            (overlap if after is layer else fade_in),
            (overlap if before is layer else fade_out),
        )
    level = _gain(layer.spec.get("volume_db", 0))
    edge = 0.5 / RATE
    window = [
        (begins - edge, 0),
        (begins - edge + fade_in, level),
        (max(begins + fade_in, ends - fade_out) - edge, level),
        (ends - edge, 0),
    ]
    for cue in layer.part.audio_cues():
        at = cue.at + begins - timeline.seconds(layer.skipped)
        duration = min(ends - at, math.inf if cue.duration is None else cue.duration)
        if duration > 0 and at + duration > begins:
            yield _shaped(attrs.evolve(cue, at=at, duration=duration), window)


def _track_cue(track: dict[str, Any], timeline: Timeline) -> AudioCue:
    at = track.get("at", 0)
    return AudioCue(
        require_sound(timeline.path(track["path"]), track.get("start", 0)),
        at=at,
        start=track.get("start", 0),
        duration=max(
            0, min(track.get("duration", math.inf), timeline.seconds(timeline.frame_count) - at)
        ),
        loop=track.get("loop", False),
        gain=((0, _gain(track.get("volume_db", 0))),),
        fade_in=max(_CUT_FADE, track.get("fade_in", 0)),
        fade_out=max(_CUT_FADE, track.get("fade_out", 0)),
    )


def _speech(cues: Sequence[AudioCue], seconds: float) -> list[list[float]]:
    """When the other sounds are heard, with pauses too short to come back up in closed."""
    spans: list[list[float]] = []
    step, at = round(_STEP * RATE), 0.0
    for frame in summed(cues, round(seconds * RATE)):
        samples = frame.to_ndarray()
        for first in range(0, samples.shape[1], step):
            if np.sqrt(np.mean(np.square(samples[:, first : first + step]))) > _SPEECH_LEVEL:
                if spans and at - spans[-1][1] <= _ATTACK + _RELEASE + _STEP:
                    spans[-1][1] = at + _STEP
                else:
                    spans.append([at, at + _STEP])
            at += _STEP
    return spans


def _ducking(speech: list[list[float]], low: float) -> Curve:
    points = [
        point
        for start, end in speech
        for point in ((start - _ATTACK, 1), (start, low), (end, low), (end + _RELEASE, 1))
    ]
    return points or [(0, 1)]
