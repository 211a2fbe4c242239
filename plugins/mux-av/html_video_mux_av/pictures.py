"""Converts an engine's frames to what an encoder takes."""

from collections.abc import Iterable, Iterator

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter
from numpy.typing import NDArray

from html_video_hookspecs import Frame, Size


def encoded_size(size: Size, pixel_format: str) -> Size:
    """4:2:0 stores colour for pairs of pixels, so its sides must be even."""
    return Size(*(side + side % 2 for side in size)) if "420" in pixel_format else size


def convert(frames: Iterable[Frame], size: Size, pixel_format: str) -> Iterator[av.VideoFrame]:
    """Each picture has its own memory, so it can wait in a queue. An unchanged one is repeated."""
    reformatter, padded = VideoReformatter(), encoded_size(size, pixel_format)
    keeps_alpha = pixel_format.startswith(("yuva", "rgba"))
    colours = (
        {"dst_colorspace": Colorspace.ITU709, "dst_color_range": ColorRange.MPEG}
        if "yuv" in pixel_format
        else {}
    )
    picture = None
    for frame in frames:
        if picture is None or frame.changed_rows is None or frame.changed_rows:
            pixels: NDArray[np.uint8] = np.ndarray(
                (size.height, size.width, 4), np.uint8, frame.buffer, strides=(frame.stride, 4, 1)
            )
            layout = frame.pixel_format.replace("0", "a")
            if padded != size or keeps_alpha or layout == pixel_format:
                padding = ((0, padded.height - size.height), (0, padded.width - size.width), (0, 0))
                pixels = np.pad(pixels, padding, mode="edge")
            if keeps_alpha and frame.pixel_format == "bgr0":
                pixels[..., 3] = 255
            if pixel_format.startswith("yuva"):
                _bleed_colours(pixels)
            source = av.VideoFrame.from_numpy_buffer(pixels, layout)
            picture = reformatter.reformat(
                source, format=pixel_format, interpolation=Interpolation.AREA, threads=1, **colours
            )
        yield picture


def _bleed_colours(pixels: NDArray[np.uint8]) -> None:
    """Give clear pixels their neighbours' colour. As black, they would darken every edge."""
    rows = np.flatnonzero(pixels[..., 3].any(axis=1))
    if not rows.size:
        return
    words = pixels[max(0, rows[0] - 4) : rows[-1] + 5].view("<u4")[..., 0]
    colour_bits = np.uint32(0xFFFFFF)
    for plane in (words.T, words):
        for step in (1, 2):
            for target, source in ((plane[step:], plane[:-step]), (plane[:-step], plane[step:])):
                np.copyto(target, source & colour_bits, where=target == 0)
