"""A project as a frame source."""

import contextlib
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import attrs

from html_video_core.browser import PageOptions, open_page
from html_video_core.scratch import Scratch
from html_video_hookspecs import (
    AudioCue,
    Context,
    Finding,
    Frame,
    FrameSource,
    HtmlVideoError,
    RenderJob,
    Size,
)

from .bundling import bundle
from .upstream import Upstream

_USUAL_SIZE = Size(1920, 1080)


class ProjectSource(FrameSource):
    def __init__(self, upstream: Upstream, job: RenderJob, context: Context) -> None:
        self._context = context
        self._own_format: dict[str, Any] = {}
        with contextlib.ExitStack() as stack:
            scratch = stack.enter_context(Scratch()).path.resolve()
            self._bundle = bundle(upstream, job, scratch, context)
            self._page = stack.enter_context(self._open_in_own_format(job))
            self._held = stack.pop_all()
        self.size, self.fps = self._page.size, self._page.fps
        self.frame_count = self._page.frame_count

    def frames(self, start: int, stop: int) -> Iterator[Frame]:
        with self._naming_sources():
            yield from self._page.frames(start, stop)

    def audio_cues(self) -> Sequence[AudioCue]:
        return self._page.audio_cues()

    def files_loaded(self) -> Collection[Path]:
        scratch = self._bundle.page.parent
        served = (file for file in self._page.files_loaded() if not file.is_relative_to(scratch))
        return {*self._bundle.inputs, *served}

    def findings(self) -> Sequence[Finding]:
        return self._page.findings()

    def close(self) -> None:
        self._held.close()

    def _open_in_own_format(self, job: RenderJob) -> FrameSource:
        """A project's size and rate can be computed by its code, so only its page can tell them."""
        page = self._open(job, job.size or _USUAL_SIZE, job.fps)
        own = self._own_format
        if not own:
            page.close()
            message = f"{job.source.entry} had not finished loading when the video began."
            raise HtmlVideoError("render-failed", message, "Remove its top-level await.")
        size = job.size or Size(round(own["width"]), round(own["height"]))
        fps = Fraction(own["fps"]).limit_denominator(1001) if job.fps_is_default else job.fps
        if (size, fps) == (page.size, page.fps):
            return page
        page.close()
        return self._open(job, size, fps)

    def _open(self, job: RenderJob, size: Size, fps: Fraction) -> FrameSource:
        page = self._bundle.page
        options = PageOptions(
            layout=size,
            refresh_rate=0,
            folders=[job.source.root / "public", page.parent],
            listeners={"project-format": self._own_format.update},
        )
        source = attrs.evolve(job.source, entry=page)
        with self._naming_sources():
            return open_page(
                attrs.evolve(job, source=source, size=size, fps=fps), self._context, options
            )

    @contextlib.contextmanager
    def _naming_sources(self) -> Iterator[None]:
        try:
            yield
        except HtmlVideoError as error:
            error.message = self._bundle.name_sources(error.message)
            raise
