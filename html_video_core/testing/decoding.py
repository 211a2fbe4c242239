"""Decodes what was rendered."""

import math
from pathlib import Path

import av
import numpy as np
from av.video.reformatter import Interpolation
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]

# PyAV's default conversion to RGB is off by as much as 3 of 255.
_ACCURATE = Interpolation.BILINEAR | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT


def read_frames(path: Path) -> Pixels:
    """Every frame of a video, as an array of frame, row, column and RGBA."""
    with av.open(path) as container:
        frames = container.decode(video=0)
        return np.stack(
            [frame.to_ndarray(format="rgba", interpolation=_ACCURATE) for frame in frames]
        )


def psnr(first: Pixels, second: Pixels) -> float:
    """The peak signal-to-noise ratio of their colours, in dB."""
    error = np.mean(np.square(first[..., :3].astype(np.float32) - second[..., :3]))
    return 10 * math.log10(255**2 / error) if error else math.inf
