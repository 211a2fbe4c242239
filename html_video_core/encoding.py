"""Gets a span of a source into a file: in one piece, or in segments that can be cached or sent away."""

import contextlib
import math
from collections.abc import Generator, Iterator
from pathlib import Path

import attrs

from html_video_hookspecs import (
    AudioCue,
    Caption,
    Finding,
    Frame,
    FrameSource,
    HtmlVideoError,
    Muxed,
    MuxJob,
    Segment,
)

from . import subtitles
from .actions.render import RenderRequest
from .caching import RenderCache, digest
from .context import ActionContext
from .planning import RenderPlan
from .progress import ProgressMeter
from .records import to_json

# An interrupted render loses this much at most.
_SEGMENT_FRAMES = 600
_CLUSTER_SEGMENT_FRAMES = 150


@attrs.define
class Encoding:
    request: RenderRequest
    plan: RenderPlan
    source: FrameSource
    span: range
    meter: ProgressMeter
    cache: RenderCache | None
    context: ActionContext
    files: set[Path] = attrs.Factory(set)
    """What cached segments were made from."""
    findings: list[Finding] = attrs.Factory(list)
    _reached: int = 0

    def write(self, path: Path) -> Muxed:
        self.meter.begin(len(self.span))
        segments = self._segments()
        if len(segments) == 1 and not self.request.cluster:
            return self._mux(self.span, path, frames=True, tracks=True)
        paths = {
            segment.frames: path.with_name(f"segment-{segment.frames.start}{path.suffix}")
            for segment in segments
        }
        if self.request.cluster:
            self._encode_on_cluster(paths)
        else:
            for segment in segments:
                self._encode_segment(segment, paths[segment.frames])
        return self._mux(self.span, path, tracks=True, segments=list(paths.values()))

    def _segments(self) -> list[Segment]:
        """The source's own, or else even ones, cut to the span."""
        if not self.plan.format.joinable or not (self.cache or self.request.cluster):
            return [Segment(self.span, "", tuple)]
        length = _CLUSTER_SEGMENT_FRAMES if self.request.cluster else _SEGMENT_FRAMES
        whole = self.source.segments() or [
            Segment(range(self.source.frame_count), self.plan.key, self.source.files_loaded)
        ]
        return [
            attrs.evolve(
                segment,
                frames=frames,
                key=digest(segment.key, frames.start - segment.frames.start, len(frames)),
            )
            for segment in whole
            for first in range(segment.frames.start, segment.frames.stop, length)
            if (
                frames := range(
                    max(first, self.span.start),
                    min(first + length, segment.frames.stop, self.span.stop),
                )
            )
        ]

    def _encode_segment(self, segment: Segment, path: Path) -> None:
        burned = self._captions(segment.frames) if self.request.subtitle_mode == "burn" else []
        key = digest(
            "segment", segment.key, self.plan.format.id, self.request.quality, to_json(burned)
        )
        if self.cache and (entry := self.cache.get(key, path)):
            self.files.update(entry.files)
            self.findings += [Finding(**found) for found in entry.facts["findings"]]
            self.meter.advance(len(segment.frames))
            return
        known = set(self.source.findings()) if self.source.segments() else set()
        self._mux(segment.frames, path, frames=True)
        if self.cache and self.source.is_cacheable():
            findings = [found for found in self.source.findings() if found not in known]
            self.cache.put(
                key,
                {"findings": to_json(findings)},
                segment.files(),
                self.plan.job.created_at,
                path,
            )

    def _encode_on_cluster(self, paths: dict[range, Path]) -> None:
        from .cluster import render_segments

        self._audio_cues()  # It plays the source through: only then is it known which files it needs.
        for frames, findings in render_segments(
            self.request, self.plan, self.source, paths, self.context
        ):
            self.findings += findings
            self.meter.advance(len(frames))

    def _mux(
        self,
        span: range,
        path: Path,
        *,
        frames: bool = False,
        tracks: bool = False,
        segments: list[Path] | None = None,
    ) -> Muxed:
        source, has_tracks = self.source, tracks and not self.request.pictures_only
        with contextlib.closing(self._frames(span if frames else range(0))) as pictures:
            job = MuxJob(
                frames=pictures,
                frame_count=len(span),
                size=source.size,
                fps=source.fps,
                format=self.plan.format,
                quality=self.request.quality,
                path=path,
                audio_cues=self._audio_cues if has_tracks else tuple,
                captions=self._captions(span)
                if has_tracks and self.request.subtitle_mode == "track"
                else (),
                segments=segments or (),
            )
            muxed: Muxed = self.context.app.plugins.call(
                self.plan.mux_plugin, "mux", job=job, context=self.context
            )
        _verify(job, muxed)
        return muxed

    def _frames(self, span: range) -> Generator[Frame]:
        source, plugins = self.source, self.context.app.plugins
        if not span:
            return
        frames: Iterator[Frame] = plugins.iterate(
            self.plan.engine_plugin, "render_frames", source.frames(span.start, span.stop)
        )
        with contextlib.ExitStack() as stack:
            if self.request.subtitle_mode == "burn" and (captions := self._captions(span)):
                from .burn_in import burn_in

                frames = stack.enter_context(
                    contextlib.closing(
                        burn_in(frames, captions, source.size, source.fps, self.context)
                    )
                )
            for frame in frames:
                self.context.check()
                yield frame
                self.meter.advance(1)
        self._reached = span.stop

    def _captions(self, span: range) -> list[Caption]:
        return subtitles.within(
            self.plan.captions,
            float(span.start / self.source.fps),
            float(span.stop / self.source.fps),
        )

    def _play_through(self) -> None:
        if self._reached < self.span.stop:
            list(self.source.frames(self.span.stop - 1, self.span.stop))
            self._reached = self.span.stop

    def _audio_cues(self) -> list[AudioCue]:
        """Timed from the span's first frame. A fade at the video's end stays at the video's end."""
        source = self.source
        if not source.segments():  # One with segments of its own knows its sounds at any time.
            self._play_through()
        begins, length = float(self.span.start / source.fps), float(source.frame_count / source.fps)
        return [
            attrs.evolve(
                cue,
                at=cue.at - begins,
                duration=min(length - cue.at, math.inf if cue.duration is None else cue.duration),
            )
            for cue in (*source.audio_cues(), *self.plan.added_sound)
            if cue.at < self.span.stop / source.fps
        ]


def _verify(job: MuxJob, muxed: Muxed) -> None:
    padding = [written - asked for written, asked in zip(muxed.size, job.size, strict=True)]
    if not job.path.exists() or muxed.frame_count != job.frame_count or set(padding) - {0, 1}:
        raise HtmlVideoError(
            "output-corrupt",
            f"The file came out as {muxed.frame_count} frames of {muxed.size}, "
            f"not {job.frame_count} of {job.size}, and was not kept.",
            "Render again. If it repeats, report it to the engine's or muxer's author.",
        )
