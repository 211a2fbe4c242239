"""Decodes what was rendered."""

import math
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.video.reformatter import Interpolation
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]

# PyAV's default conversion to RGB is off by as much as 3 of 255.
_ACCURATE = Interpolation.BILINEAR | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT


SAMPLE_RATE = 48_000


def read_frames(path: Path) -> Pixels:
    """Every frame of a video or a folder of images, as an array of frame, row, column and RGBA."""
    if Path(path).is_dir():
        return np.concatenate([read_frames(file) for file in sorted(path.glob("frame_*.png"))])
    with av.open(path) as container:
        stream = container.streams.video[0]
        # FFmpeg's own VP9 decoder ignores transparency.
        decoder: Any = av.CodecContext.create("libvpx-vp9", "r") if stream.name == "vp9" else stream
        frames = (frame for packet in container.demux(stream) for frame in decoder.decode(packet))
        return np.stack(
            [frame.to_ndarray(format="rgba", interpolation=_ACCURATE) for frame in frames]
        )


def read_sound(path: Path) -> NDArray[np.float32]:
    """A file's sound at `SAMPLE_RATE`, as an array of channel and sample."""
    with av.open(path) as container:
        resampler = av.AudioResampler("fltp", "stereo", SAMPLE_RATE)
        frames = [
            out for frame in (*container.decode(audio=0), None) for out in resampler.resample(frame)
        ]
        return np.concatenate([frame.to_ndarray() for frame in frames], axis=1, dtype=np.float32)


def psnr(first: Pixels, second: Pixels) -> float:
    """The peak signal-to-noise ratio of their colours, in dB."""
    error = np.mean(np.square(first[..., :3].astype(np.float32) - second[..., :3]))
    return 10 * math.log10(255**2 / error) if error else math.inf
