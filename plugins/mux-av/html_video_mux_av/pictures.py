"""Converts an engine's frames to what an encoder takes."""

import collections
from collections.abc import Iterable, Iterator

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter
from numpy.typing import NDArray

from html_video_hookspecs import Frame, Size

# Each height of band needs a converter of its own, which takes time to set up.
_BAND_ROWS = 64


def encoded_size(size: Size, pixel_format: str) -> Size:
    """4:2:0 stores colour for pairs of pixels, so its sides must be even."""
    return Size(*(side + side % 2 for side in size)) if "420" in pixel_format else size


def convert(frames: Iterable[Frame], size: Size, pixel_format: str) -> Iterator[av.VideoFrame]:
    """Each picture has its own memory, so it can wait in a queue. An unchanged one is repeated."""
    padded = encoded_size(size, pixel_format)
    keeps_alpha = pixel_format.startswith(("yuva", "rgba"))
    colours = (
        {"dst_colorspace": Colorspace.ITU709, "dst_color_range": ColorRange.MPEG}
        if "yuv" in pixel_format
        else {}
    )
    reformatters: dict[int, VideoReformatter] = collections.defaultdict(VideoReformatter)

    def reformat(pixels: NDArray[np.uint8], layout: str) -> av.VideoFrame:
        return reformatters[len(pixels)].reformat(
            av.VideoFrame.from_numpy_buffer(pixels, layout),
            format=pixel_format,
            interpolation=Interpolation.AREA,
            threads=1,
            **colours,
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
            if picture and frame.changed_rows and pixel_format == "yuv420p":
                rows = _whole_bands(frame.changed_rows, padded.height)
                # The converter rounds its last rows in another way, so it is given some to spare.
                band = reformat(pixels[rows.start : rows.stop + 4], layout)
                picture = band if len(rows) == padded.height else _patched(picture, band, rows)
            else:
                picture = reformat(pixels, layout)
        yield picture


def _whole_bands(rows: range, height: int) -> range:
    return range(
        rows.start - rows.start % _BAND_ROWS, min(height, rows.stop + -rows.stop % _BAND_ROWS)
    )


def _patched(picture: av.VideoFrame, band: av.VideoFrame, rows: range) -> av.VideoFrame:
    """A copy of `picture` with `band` in place of those rows."""
    patched = av.VideoFrame(picture.width, picture.height, picture.format.name)
    patched.colorspace, patched.color_range = picture.colorspace, picture.color_range
    for planes in zip(patched.planes, picture.planes, band.planes, strict=True):
        target, old, new = (
            np.ndarray(
                (each.height, each.width), np.uint8, memoryview(each), strides=(each.line_size, 1)
            )
            for each in planes
        )
        top, bottom = (row * len(target) // picture.height for row in (rows.start, rows.stop))
        target[:top], target[bottom:] = old[:top], old[bottom:]
        target[top:bottom] = new[: bottom - top]
    return patched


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
