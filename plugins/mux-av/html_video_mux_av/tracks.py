"""Joins encoded video, and adds sound and subtitles. The cues are known only after the last frame."""

import heapq
import html
import itertools
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
from av.container import OutputContainer
from av.subtitles.stream import SubtitleStream

from html_video_core.mixer import RATE, mix
from html_video_hookspecs import AudioCue, Caption, Context, HtmlVideoError, MuxJob

from .recipes import Recipe

_BIT_RATES = {"draft": 96_000, "standard": 192_000, "high": 256_000, "lossless": 320_000}
_MILLISECOND = Fraction(1, 1000)
_MOST_REORDERED = 2

# mov_text takes its default style from an ASS header, and will not open without one.
_SUBTITLE_HEADER = b"""[Script Info]
ScriptType: v4.00+

[V4+ Styles]
Format: Name, Fontname, Fontsize, PrimaryColour, BackColour, Alignment
Style: Default,Arial,16,&Hffffff,&H0,2
"""


def add_tracks(
    pieces: Sequence[Path], cues: Sequence[AudioCue], job: MuxJob, recipe: Recipe, context: Context
) -> None:
    with (
        av.open(f"file:{pieces[0]}") as first,
        av.open(
            f"file:{job.path}", "w", recipe.container, container_options=recipe.container_options
        ) as output,
    ):
        tracks = [_joined(pieces, first, output, job.fps)]
        if cues and recipe.audio_codec:
            stream = output.add_stream(
                recipe.audio_codec, RATE, layout="stereo", bit_rate=_BIT_RATES[job.quality]
            )
            tracks.append(_encoded(stream, mix(cues, float(job.frame_count / job.fps))))
        if job.captions and recipe.subtitle_codec:
            stream = output.add_stream(recipe.subtitle_codec, time_base=_MILLISECOND)
            assert isinstance(stream, SubtitleStream)
            stream.codec_context.subtitle_header = _SUBTITLE_HEADER
            tracks.append(_subtitled(stream, job.captions, recipe.subtitle_codec))
        for packet in heapq.merge(*tracks, key=lambda packet: packet.dts * packet.time_base):
            context.check()
            output.mux(packet)


def _joined(
    pieces: Sequence[Path], first: Any, output: OutputContainer, fps: Fraction
) -> Iterator[Any]:
    original = first.streams.video[0]
    stream = output.add_stream_from_template(original, opaque=True)
    stream.metadata.update(original.metadata)
    # A very short piece has fewer frames to reorder, so decoding times are counted afresh.
    delay = _MOST_REORDERED if original.name == "h264" else 0

    def packets() -> Iterator[Any]:
        count = 0
        for piece in pieces:
            with av.open(f"file:{piece}") as source:
                video: Any = source.streams.video[0]
                if video.codec_context.extradata != original.codec_context.extradata:
                    raise HtmlVideoError(
                        "output-corrupt",
                        "The segments were encoded differently.",
                        "Use one version of PyAV everywhere, or --no-cache.",
                    )
                offset = count
                for packet in filter(lambda each: each.size, source.demux(video)):
                    shown = offset + round(packet.pts * packet.time_base * fps)
                    packet.stream, packet.time_base = stream, 1 / fps
                    packet.pts, packet.dts, packet.duration = shown, count - delay, 1
                    count += 1
                    yield packet

    return packets()


def _encoded(stream: Any, frames: Iterator[av.AudioFrame]) -> Iterator[Any]:
    """The next block is mixed while this one is encoded."""
    with ThreadPoolExecutor(1, "mixer") as mixer:
        upcoming = mixer.submit(next, frames, None)
        while (frame := upcoming.result()) is not None:
            upcoming = mixer.submit(next, frames, None)
            yield from stream.encode(frame)
    yield from stream.encode(None)


def _subtitled(stream: Any, captions: Sequence[Caption], codec: str) -> Iterator[Any]:
    """One packet for each stretch with the same text, since a track shows one at a time."""
    changes = sorted({round(time * 1000) for cue in captions for time in (cue.start, cue.end)})
    for start, end in itertools.pairwise(changes):
        middle = (start + end) / 2000
        if text := "\n".join(cue.text for cue in captions if cue.start <= middle < cue.end):
            content = text.encode()[:0xFFFF]
            is_sized = codec == "mov_text"
            packet = av.Packet(
                len(content).to_bytes(2) + content
                if is_sized
                else html.escape(text, quote=False).encode()
            )
            packet.stream, packet.time_base, packet.is_keyframe = stream, _MILLISECOND, True
            packet.pts, packet.dts, packet.duration = start, start, end - start
            yield packet
