"""Opens a source for the actions that only look at it."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

import attrs
from PIL import Image

from html_video_hookspecs import Finding, Frame, FrameSource, RenderJob, Size, Source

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

    def picture_of(self, frame: Frame) -> Image.Image:
        picture = picture_of(frame, self.frames.size)
        return picture if self.has_alpha or picture.mode == "RGB" else picture.convert("RGB")


def picture_of(frame: Frame, size: Size) -> Image.Image:
    layout = frame.pixel_format.upper().replace("0", "X")
    mode = "RGBA" if "A" in layout else "RGB"
    return Image.frombytes(mode, size, bytes(frame.buffer), "raw", layout, frame.stride)


def media_file_of(request: SourceRequest, context: ActionContext) -> Path | None:
    """The source, if it is a video or a sound and so needs no engine."""
    if request.source and not request.template and request.source.suffix.lower() in _MEDIA_SUFFIXES:
        return (context.cwd / request.source.expanduser()).resolve()
    return None


@contextlib.contextmanager
def open_view(request: SourceRequest, context: ActionContext) -> Iterator[View]:
    context = sources.context_for(request, context)
    if path := media_file_of(request, context):
        from .media_source import MediaFile

        with MediaFile(path) as media:
            yield View(RenderJob(Source("", path, path.parent)), media, [], has_alpha=True)
        return
    plugins = context.app.plugins
    source = sources.find_source(request, context)
    plugin, engine = engines.require_engine(plugins, source.engine)
    if not request.has_variables:
        request = attrs.evolve(request, example=True)
    job, findings = sources.build_job(request, source, context)
    job = attrs.evolve(job, alpha=bool(source.template and source.template.manifest.output.alpha))
    findings += engines.validate_job(job, engine, context)
    with plugins.call(plugin, "render_frames", job=job, context=context) as frames:
        yield View(job, frames, findings, job.alpha)
