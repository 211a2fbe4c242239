"""Converts an engine's frames to what an encoder takes."""

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter

from html_video_hookspecs import Frame, Size


def encoded_size(size: Size, pixel_format: str) -> Size:
    """4:2:0 stores colour for pairs of pixels, so its sides must be even."""
    return Size(*(side + side % 2 for side in size)) if "420" in pixel_format else size


class Converter:
    """Each picture has its own memory, so it can wait in the encoder's queue."""

    def __init__(self, size: Size, pixel_format: str) -> None:
        self._size = size
        self._padded = encoded_size(size, pixel_format)
        self._pixel_format = pixel_format
        self._reformatter = VideoReformatter()
        self._last: av.VideoFrame | None = None

    def convert(self, frame: Frame) -> av.VideoFrame:
        if self._last is None or frame.changed_rows is None or frame.changed_rows:
            self._last = self._convert(frame)
        return self._last

    def _convert(self, frame: Frame) -> av.VideoFrame:
        width, height = self._size
        pixels = np.ndarray(
            (height, width, 4), np.uint8, frame.buffer, strides=(frame.stride, 4, 1)
        )
        if self._padded != self._size:
            padding = ((0, self._padded.height - height), (0, self._padded.width - width), (0, 0))
            pixels = np.pad(pixels, padding, mode="edge")
        picture = av.VideoFrame.from_numpy_buffer(pixels, frame.pixel_format.replace("0", "a"))
        return self._reformatter.reformat(
            picture,
            format=self._pixel_format,
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            interpolation=Interpolation.AREA,
            threads=1,
        )
