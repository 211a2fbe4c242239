"""Generates footage whose cuts and pauses are known, with motion and flashes that are not cuts."""

import itertools

import attrs
import av
import numpy as np
from PIL import Image

FPS, RATE = 30, 16_000
WIDTH, HEIGHT = 160, 90

_KINDS = ("still", "pan", "flash", "fast", "whip", "fading flash", "on threes")


@attrs.frozen
class Truth:
    cuts: list[float]
    pauses: list[tuple[float, float]]
    distractions: int


def write_footage(path, seconds, seed=0):
    chance = np.random.default_rng(seed)
    total, starts = seconds * FPS, [0]
    while (following := starts[-1] + int(chance.integers(FPS, 7 * FPS))) < total - FPS:
        starts.append(following)
    kinds = [kind for _ in starts for kind in chance.permutation(_KINDS)][: len(starts)]
    samples, pauses = _speech(seconds, chance)
    with av.open(path, "w") as container:
        options = {"preset": "ultrafast", "threads": "1"}
        video = container.add_stream("libx264", FPS, options, width=WIDTH, height=HEIGHT)
        audio = container.add_stream("aac", RATE, {"aac_coder": "fast"}, layout="mono")
        for kind, (first, stop) in zip(kinds, itertools.pairwise([*starts, total]), strict=True):
            for picture in _shot(kind, stop - first, chance):
                container.mux(video.encode(av.VideoFrame.from_ndarray(picture, "rgb24")))
            part = samples[None, first * RATE // FPS : stop * RATE // FPS]
            sound = av.AudioFrame.from_ndarray(part, "fltp", "mono")
            sound.rate, sound.pts = RATE, first * RATE // FPS
            container.mux(audio.encode(sound))
        container.mux(video.encode(None) + audio.encode(None))
    distractions = sum(kind not in ("still", "pan") for kind in kinds)
    return Truth([first / FPS for first in starts[1:]], pauses, distractions)


def pauses_in(pieces):
    """A pause that a cut divides is one pause."""
    runs = (
        list(run) for is_pause, run in itertools.groupby(pieces, lambda p: p.is_pause) if is_pause
    )
    return [(run[0].start_sec, run[-1].start_sec + run[-1].duration_sec) for run in runs]


def _shot(kind, count, chance):
    """A camera's view of a scene with large shapes and fine detail."""

    def layer(cells, low, high):
        noise = chance.integers(low, high, (cells, 8 * cells, 3), np.uint8)
        return np.asarray(Image.fromarray(noise).resize((8 * HEIGHT, HEIGHT), Image.BICUBIC))

    scene = np.clip(
        layer(2, 0, 130) + layer(9, 0, 60).astype(int) + chance.integers(0, 90, 3), 0, 255
    )
    scene = np.hstack([scene, scene[:, ::-1]]).astype(np.uint8)
    frames, middle = np.arange(count), count // 2
    speeds = {
        "still": 0 * frames,
        "fast": np.where(frames > count // 3, 16, 0),  # It sets off at once, three widths a second.
        "whip": np.where(abs(frames - middle) < 3, 50, 0),
        "on threes": np.where(frames % 3 == 0, 18, 0),
    }.get(kind, 0 * frames + 1)
    flash = {"flash": [1] * chance.integers(1, 4), "fading flash": [1, 0.6, 0.3, 0.1]}.get(kind, [])
    for number, left in enumerate(np.cumsum(speeds)):
        picture = scene.take(range(left, left + WIDTH), axis=1, mode="wrap")
        if 0 <= number - middle < len(flash):
            picture = (picture + (255 - picture) * flash[number - middle]).astype(np.uint8)
        yield picture


def _speech(seconds, chance):
    """Syllables of a voiced tone over room noise, with breaths too short to be pauses."""
    times = np.arange(seconds * RATE) / RATE
    voice = 0.3 * np.sin(2 * np.pi * 180 * times) * (0.55 + 0.45 * np.sin(2 * np.pi * 4 * times))
    pauses, at = [], 0.0
    while (at := at + chance.uniform(1.5, 6)) < seconds - 3:
        length = chance.choice([0.2, chance.uniform(0.6, 2)], p=[0.3, 0.7])
        voice[round(at * RATE) : round((at + length) * RATE)] = 0
        pauses += [(at, at + length)] if length > 0.2 else []
        at += length
    return (voice + chance.normal(0, 0.0003, len(times))).astype(np.float32), pauses
