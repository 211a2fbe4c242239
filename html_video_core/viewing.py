"""Opens a source for the actions that only look at it."""

import contextlib
from collections.abc import Iterator

import attrs

from html_video_hookspecs import Finding, FrameSource, RenderJob, Source

from . import engines, sources
from .actions.source_request import SourceRequest
from .context import ActionContext

_MEDIA_SUFFIXES = [
    ".mp4",
    ".m4v",
    ".mov",
    ".webm",
    ".mkv",
    ".avi",
    ".gif",
    ".apng",
    ".mp3",
    ".wav",
    ".m4a",
    ".aac",
    ".ogg",
    ".opus",
    ".flac",
    ".aiff",
]


@attrs.frozen
class View:
    job: RenderJob
    frames: FrameSource
    early_findings: list[Finding]
    has_alpha: bool

    @property
    def duration(self) -> float:
        return float(self.frames.frame_count / self.frames.fps)

    def findings(self) -> list[Finding]:
        return [*self.early_findings, *self.frames.findings()]


@contextlib.contextmanager
def open_view(request: SourceRequest, context: ActionContext) -> Iterator[View]:
    context = sources.context_for(request, context)
    if request.source and not request.template and request.source.suffix.lower() in _MEDIA_SUFFIXES:
        from .media_source import MediaFile

        path = (context.cwd / request.source.expanduser()).resolve()
        with MediaFile(path) as media:
            yield View(RenderJob(Source("", path, path.parent)), media, [], has_alpha=True)
        return
    plugins = context.app.plugins
    source = sources.find_source(request, context)
    plugin, engine = engines.require_engine(plugins, source.engine)
    if not (request.vars_file or request.var or request.vars or request.data):
        request = attrs.evolve(request, example=True)
    job, findings = sources.build_job(request, source, context)
    job = attrs.evolve(job, alpha=bool(source.template and source.template.manifest.output.alpha))
    findings += engines.validate_job(job, engine, context)
    with plugins.call(plugin, "render_frames", job=job, context=context) as frames:
        yield View(job, frames, findings, job.alpha)
