"""A storyboard as a frame source."""

import contextlib
import functools
import itertools
import json
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import attrs

from html_video_core.subtitles import read_subtitles, within
from html_video_hookspecs import (
    AudioCue,
    Caption,
    Context,
    Finding,
    Frame,
    FrameSource,
    HtmlVideoError,
    RenderJob,
    Segment,
    ShownText,
)

from .compositor import compose
from .timeline import Layer, Timeline


class StoryboardSource(FrameSource):
    def __init__(self, timeline: Timeline, job: RenderJob, context: Context) -> None:
        self._timeline, self._job, self._context = timeline, job, context
        self.size, self.fps, self.frame_count = timeline.size, timeline.fps, timeline.frame_count
        if not self.frame_count:
            raise HtmlVideoError(
                "invalid-input",
                f"{job.source.entry} has no scenes.",
                "Add one with `html-video storyboard add`.",
            )
        if job.duration:
            if (
                asked := attrs.evolve(job, fps=self.fps).frames_in(job.duration)
            ) > self.frame_count:
                raise HtmlVideoError(
                    "invalid-input",
                    f"The scenes last only {timeline.seconds(self.frame_count):g} s.",
                    "Leave out --duration.",
                )
            self.frame_count = asked
        subtitles = timeline.document.get("subtitles")
        self._captions = read_subtitles(timeline.path(subtitles)) if subtitles else []
        self._last_frame = 0

    def frames(self, start: int, stop: int) -> Iterator[Frame]:
        frames = (
            frame
            for span, layers in self._stretches(start, stop)
            for frame in self._composed(span, layers)
        )
        if captions := self._captions_in(range(start, stop)):
            from html_video_core.burn_in import burn_in

            return burn_in(frames, captions, self.size, self.fps, self._context)
        return frames

    def segments(self) -> Sequence[Segment]:
        """A key says nothing of where its stretch lies, so an edit that only moves it costs nothing."""
        segments = []
        for span, layers in self._stretches(0, self.frame_count):
            looks = [
                (
                    each.part.key,
                    each.own(span.start),
                    span.start - each.frames.start,
                    each.entrance,
                    each.is_overlay,
                    each.spec.get("effects"),
                    each.spec.get("transition"),
                )
                for each in layers
            ]
            captions = [
                (round(c.start, 6), round(c.end, 6), c.text) for c in self._captions_in(span)
            ]
            files = functools.partial(_files_of, layers)
            segments.append(Segment(span, json.dumps([looks, captions, self._job.alpha]), files))
        return segments

    def audio_cues(self) -> Sequence[AudioCue]:
        from .sound import storyboard_cues

        for layer in self._timeline.layers:
            self._finish(layer)
        return storyboard_cues(self._timeline)

    def files_loaded(self) -> Collection[Path]:
        timeline = self._timeline
        names = [
            *(track["path"] for track in timeline.document.get("audio", ())),
            timeline.document.get("subtitles"),
        ]
        return {
            self._job.source.entry,
            *map(timeline.path, filter(None, names)),
            *_files_of(timeline.layers),
        }

    def findings(self) -> Sequence[Finding]:
        found = [
            attrs.evolve(each, message=f"{layer.id}: {each.message}")
            for layer in self._timeline.layers
            for each in layer.part.findings()
        ]
        late = [
            layer.id
            for layer in self._timeline.overlays
            if layer.frames.start >= self._timeline.frame_count
        ]
        return found + [
            Finding(
                "warning",
                "overlay-unseen",
                f"{name} begins after the last scene has ended.",
                "Move it earlier.",
            )
            for name in late
        ]

    def is_cacheable(self) -> bool:
        return all(layer.part.is_cacheable() for layer in self._timeline.layers)

    def shown_texts(self) -> Sequence[ShownText]:
        """Of the layers that are shown as they are: not in a transition, and with no effects."""
        layers = [layer for layer in self._timeline.layers if self._last_frame in layer.frames]
        in_transition = sum(not layer.is_overlay for layer in layers) > 1
        return [
            attrs.evolve(
                text, key=f"{layer.id} {text.key}", selector=f"{layer.id}: {text.selector}"
            )
            for layer in layers
            if not layer.spec.get("effects") and (layer.is_overlay or not in_transition)
            for text in layer.part.shown_texts() or ()
        ]

    def close(self) -> None:
        with contextlib.ExitStack() as stack:
            for layer in self._timeline.layers:
                stack.callback(layer.part.close)

    def _stretches(self, start: int, stop: int) -> Iterator[tuple[range, list[Layer]]]:
        """Spans in which the same layers show."""
        layers = self._timeline.layers
        edges = {
            edge
            for layer in layers
            for edge in (layer.frames.start, layer.frames.stop)
            if start < edge < stop
        }
        for first, after in itertools.pairwise(sorted({start, stop, *edges})):
            yield range(first, after), [layer for layer in layers if first in layer.frames]

    def _composed(self, span: range, layers: list[Layer]) -> Iterator[Frame]:
        for layer in self._timeline.layers:
            if layer not in layers and self._last_frame in layer.frames and span.start:
                self._finish(layer, wants_sound=self._last_frame == layer.frames[-1])
        streams = [
            self._naming(layer, layer.part.frames(layer.own(span.start), layer.own(span.stop)))
            for layer in layers
        ]
        is_animated = any(
            isinstance(each, list)
            for layer in layers
            for each in layer.spec.get("effects", {}).values()
        )
        can_rest = not is_animated and sum(not layer.is_overlay for layer in layers) == 1
        composed = None
        for number, *frames in zip(span, *streams, strict=True):
            self._last_frame = number
            if composed and can_rest and all(frame.changed_rows == range(0) for frame in frames):
                yield attrs.evolve(composed, changed_rows=range(0))
            else:
                composed = compose(
                    list(zip(layers, frames, strict=True)),
                    number,
                    self._timeline,
                    alpha=self._job.alpha,
                )
                yield composed

    def _finish(self, layer: Layer, *, wants_sound: bool = True) -> None:
        """Its sounds cost nothing while it is open at its end. Then its browser is free for the next."""
        if wants_sound:
            layer.part.audio_cues()
        layer.part.close()

    def _naming(self, layer: Layer, frames: Iterator[Frame]) -> Iterator[Frame]:
        try:
            yield from frames
        except HtmlVideoError as error:
            raise HtmlVideoError(
                error.code, f"{layer.id}: {error.message}", error.fix, diagnostics=error.diagnostics
            ) from None

    def _captions_in(self, span: range) -> list[Caption]:
        return within(
            self._captions, self._timeline.seconds(span.start), self._timeline.seconds(span.stop)
        )


def _files_of(layers: Sequence[Layer]) -> set[Path]:
    return {file for layer in layers for file in layer.part.files_loaded()}
