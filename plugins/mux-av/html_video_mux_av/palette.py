"""Reduces a video to 256 colours of its own, the same in every frame so that nothing flickers."""

import contextlib
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import av
import av.filter

from html_video_hookspecs import Context, MuxJob

from .pictures import convert

_TIME_BASE = Fraction(1)
_PALETTE_SAMPLES = 60


def with_palette(job: MuxJob, context: Context) -> Iterator[av.VideoFrame]:
    """The palette needs every frame first, so they wait on disk, losslessly, and not in memory."""
    spool = f"file:{job.path.with_name('spool.nut')}"
    size: dict[str, Any] = {"width": job.size.width, "height": job.size.height}
    survey = av.filter.Graph()
    survey.link_nodes(
        survey.add_buffer(format="gbrp", time_base=_TIME_BASE, **size),
        survey.add("palettegen", "stats_mode=full"),
        survey.add("buffersink"),
    ).configure()

    repeats: list[int] = []
    with av.open(spool, "w") as container:
        stream = container.add_stream("utvideo", 1, pix_fmt="gbrp", **size)
        last, surveyed = None, -job.frame_count
        for number, picture in enumerate(convert(job.frames, job.size, "gbrp")):
            is_new = picture is not last
            if is_new:
                last, picture.pts, picture.time_base = picture, len(repeats), _TIME_BASE
                container.mux(stream.encode(picture))
                repeats.append(0)
            repeats[-1] += 1
            # Counting colours is slow. A sample misses little, if it has each picture that is held.
            if number - surveyed >= job.frame_count / _PALETTE_SAMPLES or repeats[-1] == 2:
                survey.push(picture)
                with contextlib.suppress(BlockingIOError):  # Until pulled, a graph only hoards.
                    survey.pull()
                surveyed = number
        container.mux(stream.encode(None))
    survey.push(None)
    palette = survey.pull()
    assert isinstance(palette, av.VideoFrame)

    mapping = av.filter.Graph()
    pictures = mapping.add_buffer(format="gbrp", time_base=_TIME_BASE, **size)
    colours = mapping.add_buffer(
        template=None, width=16, height=16, format=palette.format, time_base=_TIME_BASE
    )
    # An ordered dither stays put between frames, so only what moves is stored again.
    mapper = mapping.add("paletteuse", "dither=bayer:bayer_scale=4:diff_mode=rectangle")
    pictures.link_to(mapper, 0, 0)
    colours.link_to(mapper, 0, 1)
    mapper.link_to(mapping.add("buffersink"))
    mapping.configure()
    palette.pts = 0
    colours.push(palette)
    colours.push(None)
    with av.open(spool) as container:
        for number, (picture, count) in enumerate(
            zip(container.decode(video=0), repeats, strict=True)
        ):
            context.check()
            picture.pts, picture.time_base = number, _TIME_BASE
            pictures.push(picture)
            mapped = mapping.vpull()
            for _ in range(count):
                yield mapped
