"""Encodes pictures, on a thread of its own so that capture goes on meanwhile."""

import collections
import os
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import av
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc

from html_video_hookspecs import MuxJob

from .pictures import encoded_size
from .recipes import Recipe

_QUEUED_PICTURES = 8


def encode_video(
    pictures: Iterable[av.VideoFrame], job: MuxJob, recipe: Recipe, path: Path
) -> None:
    pixel_format = recipe.pixel_format_at(job.quality)
    with av.open(
        f"file:{path}", "w", recipe.container, container_options=recipe.container_options
    ) as container:
        stream = container.add_stream(recipe.codec, job.fps, dict(recipe.options[job.quality]))
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height = encoded_size(job.size, pixel_format)
        stream.pix_fmt = pixel_format
        stream.thread_type = "FRAME"
        if "yuv" in pixel_format:
            codec = stream.codec_context
            codec.colorspace, codec.color_range = Colorspace.ITU709, ColorRange.MPEG
            codec.color_primaries, codec.color_trc = ColorPrimaries.BT709, ColorTrc.BT709

        def encode(picture: av.VideoFrame | None, number: int = 0) -> None:
            if picture:
                picture.pts, picture.time_base = number, 1 / job.fps
            for packet in stream.encode(picture):
                packet.duration = 1  # Without it, some formats cut the last frame short.
                container.mux(packet)

        _in_background(encode, pictures)
        encode(None)


def encode_png_sequence(pictures: Iterable[av.VideoFrame], job: MuxJob, recipe: Recipe) -> None:
    job.path.mkdir()
    encoder = av.CodecContext.create("png", "w")
    assert isinstance(encoder, av.VideoCodecContext)
    encoder.width, encoder.height = job.size
    encoder.pix_fmt, encoder.thread_count = recipe.pixel_format, 1
    encoder.options = dict(recipe.options[job.quality])
    last: tuple[av.VideoFrame | None, bytes] = (None, b"")

    def encode(picture: av.VideoFrame, number: int) -> None:
        nonlocal last
        if picture is not last[0]:
            last = picture, b"".join(map(bytes, encoder.encode(picture)))
        (job.path / f"frame_{number:06}.png").write_bytes(last[1])

    _in_background(encode, pictures)


def _in_background(
    encode: Callable[[av.VideoFrame, int], None], pictures: Iterable[av.VideoFrame]
) -> None:
    queue: collections.deque[Future[None]] = collections.deque()
    with ThreadPoolExecutor(1, "encoder", _give_way) as encoder:
        for number, picture in enumerate(pictures):
            queue.append(encoder.submit(encode, picture, number))
            if len(queue) > _QUEUED_PICTURES:
                queue.popleft().result()
        for queued in queue:
            queued.result()


def _give_way() -> None:
    """Each stage of drawing waits for the last, so encoding should take only the time between."""
    if sys.platform == "linux":  # Elsewhere it would slow the whole process, and not this thread.
        os.nice(5)
