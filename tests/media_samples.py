"""Makes clips and sounds whose content says what time it is."""

from fractions import Fraction

import av
import numpy as np

from html_video_core.testing import SAMPLE_RATE

BITS = 8


def numbered_picture(number, width=320, height=180):
    """Its top half spells the number in black and white bars. Below is red, then blue."""
    picture = np.zeros((height, width, 4), np.uint8)
    bits = (number >> (np.arange(width) * BITS // width)) & 1
    picture[: height // 2, :, :3] = bits[:, None] * 255
    picture[height // 2 :, : width // 2, 0] = picture[height // 2 :, width // 2 :, 2] = 200
    picture[..., 3] = 255
    return picture


def number_shown(frame):
    width = frame.shape[1]
    return sum(
        int(frame[20, (2 * bit + 1) * width // (2 * BITS), 1] > 127) << bit for bit in range(BITS)
    )


def write_clip(
    path,
    times,
    codec="libx264",
    pixel_format="yuv420p",
    picture=numbered_picture,
    sound=None,
    rotation=0,
):
    """`times` is when each picture begins; the last is when the clip ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unit = Fraction(1, 600)
    stamps = [round(time / unit) for time in times]
    lengths = dict(zip(stamps, np.diff(stamps).tolist(), strict=False))
    with av.open(path, "w") as container:
        options = {
            "g": "12",
            "bf": "0" if len(set(lengths.values())) > 1 else "2",
            "x265-params": "log-level=none",
            "auto-alt-ref": "0",
        }
        stream = container.add_stream(
            codec, 30, options, width=320, height=180, pix_fmt=pixel_format, time_base=unit
        )
        stream.codec_context.time_base = unit
        if rotation:
            stream.set_display_rotation(rotation)
        audio = (
            container.add_stream(
                "aac", SAMPLE_RATE, {"aac_pns": "0"}, layout="mono", bit_rate=128_000
            )
            if sound is not None
            else None
        )
        frames = [av.VideoFrame.from_ndarray(picture(n), "rgba") for n in range(len(lengths))]
        for frame, stamp in zip(frames, stamps, strict=False):
            frame.pts, frame.time_base = stamp, unit
        for frame in [*frames, None]:
            for packet in stream.encode(frame):
                packet.duration = lengths[packet.pts]
                container.mux(packet)
        if audio:
            _encode_sound(container, audio, sound)
    return path


def steady(count, rate):
    return [Fraction(n, rate) for n in range(count + 1)]


def tone(seconds, hertz=440, level=0.5):
    return level * np.sin(2 * np.pi * hertz * np.arange(round(seconds * SAMPLE_RATE)) / SAMPLE_RATE)


def silence(seconds):
    return np.zeros(round(seconds * SAMPLE_RATE))


def write_sound(path, *parts, rate=SAMPLE_RATE):
    path.parent.mkdir(parents=True, exist_ok=True)
    codec = {".wav": "pcm_s16le", ".mp3": "libmp3lame", ".m4a": "aac", ".ogg": "libopus"}[
        path.suffix
    ]
    with av.open(path, "w") as container:
        _encode_sound(
            container, container.add_stream(codec, rate, layout="mono"), np.concatenate(parts)
        )
    return path


def _encode_sound(container, stream, samples):
    frame = av.AudioFrame.from_ndarray(samples.astype(np.float32)[None], "fltp", "mono")
    frame.rate, frame.pts, frame.time_base = SAMPLE_RATE, 0, Fraction(1, SAMPLE_RATE)
    container.mux(stream.encode(frame) + stream.encode(None))


def level(sound, start, end, hertz=440, channel=0):
    """The amplitude of one pitch in a stretch of decoded sound."""
    part = sound[channel, round(start * SAMPLE_RATE) : round(end * SAMPLE_RATE)]
    wave = np.exp(2j * np.pi * hertz * np.arange(len(part)) / SAMPLE_RATE)
    return 2 * abs(part @ wave) / len(part)


def onset(sound, after=0):
    first = round(after * SAMPLE_RATE)
    return (first + np.argmax(np.abs(sound[0, first:]) > 0.15)) / SAMPLE_RATE
