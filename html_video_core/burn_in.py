"""Draws subtitles over the frames of any engine. The browser sets each text once."""

from collections.abc import Generator, Iterable, Sequence
from fractions import Fraction
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from html_video_hookspecs import Caption, Context, Frame, RenderJob, Size, Source

from .browser import open_page

_PAGE = Path(__file__).parent / "browser/captions/index.html"


def burn_in(
    frames: Iterable[Frame],
    captions: Sequence[Caption],
    size: Size,
    fps: Fraction,
    context: Context,
) -> Generator[Frame]:
    job = RenderJob(Source("html", _PAGE, _PAGE.parent), size=size, fps=fps, alpha=True)
    spans = [(range(job.frames_in(c.start), job.frames_in(c.end)), c.text) for c in captions]
    changes = sorted({edge for span, _ in spans for edge in (span.start, span.stop)})
    texts = ["\n".join(text for span, text in spans if change in span) for change in changes]
    job = RenderJob(
        job.source, {"texts": texts}, size, Fraction(30), duration=1 + len(texts) / 30, alpha=True
    )
    with open_page(job, context) as page:
        pictures, starts = page.frames(0, len(texts)), frozenset(changes)
        overlay = None
        for number, frame in enumerate(frames):
            if number in starts:
                overlay = _Overlay(_pixels(next(pictures), size))
            blended = overlay.over(frame, size) if overlay else frame
            rows = None if number in starts else frame.changed_rows
            yield Frame(blended.buffer, blended.stride, blended.pixel_format, rows)


def _pixels(frame: Frame, size: Size) -> NDArray[np.uint8]:
    return np.ndarray(
        (size.height, size.width, 4), np.uint8, frame.buffer, strides=(frame.stride, 4, 1)
    )


class _Overlay:
    def __init__(self, rgba: NDArray[np.uint8]) -> None:
        rows, columns = (np.flatnonzero(rgba[..., 3].any(axis)) for axis in (1, 0))
        self._box = (
            np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
            if rows.size
            else np.s_[:0, :0]
        )
        self._alpha = rgba[self._box][..., 3:] / np.float32(255)
        self._colour = rgba[self._box][..., :3] * self._alpha

    def over(self, frame: Frame, size: Size) -> Frame:
        if not self._alpha.size:
            return frame
        pixels = _pixels(frame, size).copy()
        area = pixels[self._box]
        colour = self._colour if frame.pixel_format == "rgba" else self._colour[..., ::-1]
        below = (1 - self._alpha) * (
            1 if frame.pixel_format == "bgr0" else area[..., 3:] / np.float32(255)
        )
        alpha = self._alpha + below
        area[..., :3] = (colour + area[..., :3] * below) / np.maximum(alpha, 1e-6) + 0.5
        area[..., 3:] = alpha * 255 + 0.5
        return Frame(pixels.data.cast("B"), size.width * 4, frame.pixel_format)
