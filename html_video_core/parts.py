"""A source that another source opens, such as a storyboard's scene. It starts only when it must."""

import shutil
import tempfile
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import attrs

from html_video_hookspecs import (
    MANIFEST_NAME,
    AudioCue,
    Finding,
    Frame,
    FrameSource,
    Part,
    ShownText,
    Size,
)

from . import engines, sources
from .actions.source_request import SourceRequest
from .caching import RenderCache, describe_job, digest
from .context import ActionContext
from .records import to_json
from .scratch import Scratch


class LazyPart(Part):
    """Its length and its sounds come from the cache where they can, with no browser."""

    def __init__(
        self,
        request: SourceRequest,
        context: ActionContext,
        *,
        alpha: bool,
        lossy: bool,
        end: float | None,
    ) -> None:
        self._context = context = sources.context_for(request, context)
        source = sources.find_source(request, context)
        self._plugin, engine = engines.require_engine(context.app.plugins, source.engine)
        job, findings = sources.build_job(request, source, context)
        self._job = job = attrs.evolve(job, alpha=alpha, lossy=lossy and not alpha)
        self._findings = findings + engines.validate_job(job, engine, context)
        self._files = {source.entry, *filter(None, [request.data and context.cwd / request.data])}
        self._files |= {source.template.folder / MANIFEST_NAME} if source.template else set()
        self._is_cacheable = engine.capabilities.cacheable
        self._cache = RenderCache.for_job(job, engine, context)
        self._source: FrameSource | None = None
        self._next_frame = 0
        self._cues: list[AudioCue] | None = None
        self.key = describe_job(job, engine, context)
        self.size, self.fps, count = self._facts()
        self.frame_count = count if end is None else min(count, job.frames_in(end))

    def frames(self, start: int, stop: int) -> Iterator[Frame]:
        if start < self._next_frame:
            self.close()
        self._next_frame = stop
        return self._context.app.plugins.iterate(
            self._plugin, "render_frames", self._open().frames(start, stop)
        )

    def audio_cues(self) -> Sequence[AudioCue]:
        key = digest("sound", self.key, self.frame_count)
        if self._cues is None and (facts := self._recall(key)):
            self._cues = [AudioCue(**cue | {"path": Path(cue["path"])}) for cue in facts["cues"]]
        if self._cues is None:
            if self._source is None or self._next_frame < self.frame_count:
                list(self.frames(self.frame_count - 1, self.frame_count))
            cues = self._open().audio_cues()
            self._cues = [attrs.evolve(cue, path=self._lasting(cue.path)) for cue in cues]
            if self._cues == list(cues):
                self._remember(key, {"cues": to_json(self._cues)})
        return self._cues

    def files_loaded(self) -> Collection[Path]:
        return self._files | set(self._source.files_loaded() if self._source else ())

    def findings(self) -> Sequence[Finding]:
        return list(
            dict.fromkeys([*self._findings, *(self._source.findings() if self._source else ())])
        )

    def is_cacheable(self) -> bool:
        return self._is_cacheable and (self._source is None or self._source.is_cacheable())

    def shown_texts(self) -> Sequence[ShownText] | None:
        return self._open().shown_texts()

    def close(self) -> None:
        """It opens again if more is asked of it."""
        self._files, self._findings = set(self.files_loaded()), list(self.findings())
        self._is_cacheable = self.is_cacheable()
        source, self._source, self._next_frame = self._source, None, 0
        if source:
            source.close()

    def _open(self) -> FrameSource:
        if self._source is None:
            self._source = self._context.app.plugins.call(
                self._plugin, "render_frames", job=self._job, context=self._context
            )
        assert self._source
        return self._source

    def _facts(self) -> tuple[Size, Fraction, int]:
        job, key = self._job, digest("facts", self.key)
        if job.size and job.duration and not job.fps_is_default:
            return job.size, job.fps, job.frames_in(job.duration)
        if not (facts := self._recall(key)):
            try:
                source = self._open()
                facts = {
                    "size": list(source.size),
                    "fps": str(source.fps),
                    "count": source.frame_count,
                }
                self._remember(key, facts)
            finally:
                self.close()
        return Size(*facts["size"]), Fraction(facts["fps"]), facts["count"]

    def _recall(self, key: str) -> dict[str, Any] | None:
        entry = self._cache.get(key) if self._cache and self._is_cacheable else None
        self._files |= set(entry.files if entry else ())
        return entry.facts if entry else None

    def _remember(self, key: str, facts: dict[str, Any]) -> None:
        if self._cache and self.is_cacheable():
            self._cache.put(key, facts, self.files_loaded(), self._job.created_at)

    def _lasting(self, sound: Path) -> Path:
        """A sound that the source made, and did not load, would go when the source closes."""
        if sound in self.files_loaded():
            return sound
        return Path(shutil.copy(sound, tempfile.mkdtemp(dir=self._context.shared(Scratch).path)))
