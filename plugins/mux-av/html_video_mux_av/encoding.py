"""Encodes the frames, on a thread of its own so that capture goes on meanwhile."""

import collections
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import av
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc

from html_video_hookspecs import MuxJob

from .pictures import Converter, encoded_size
from .recipes import Recipe

_QUEUED_PICTURES = 4


def encode_video(job: MuxJob, recipe: Recipe, path: Path) -> None:
    pixel_format = recipe.pixel_format_at(job.quality)
    converter = Converter(job.size, pixel_format)
    with (
        av.open(
            path, "w", recipe.container, container_options=recipe.container_options
        ) as container,
        ThreadPoolExecutor(1, "encoder") as encoder,
    ):
        stream = container.add_stream(recipe.codec, job.fps, recipe.options[job.quality])
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height = encoded_size(job.size, pixel_format)
        stream.pix_fmt = pixel_format
        stream.thread_type = "FRAME"
        codec = stream.codec_context
        codec.colorspace, codec.color_range = Colorspace.ITU709, ColorRange.MPEG
        codec.color_primaries, codec.color_trc = ColorPrimaries.BT709, ColorTrc.BT709

        def encode(picture: av.VideoFrame, number: int) -> None:
            picture.pts, picture.time_base = number, 1 / job.fps
            container.mux(stream.encode(picture))

        queue: collections.deque[Future[None]] = collections.deque()
        for number, frame in enumerate(job.frames):
            queue.append(encoder.submit(encode, converter.convert(frame), number))
            if len(queue) > _QUEUED_PICTURES:
                queue.popleft().result()
        for queued in queue:
            queued.result()
        container.mux(stream.encode(None))
