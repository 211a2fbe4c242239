"""Writes the file, and reads it back."""

import av

from html_video_hookspecs import Context, Finding, HtmlVideoError, Muxed, MuxJob, Size

from .encoding import encode_video
from .recipes import Recipe


def write(job: MuxJob, recipe: Recipe, context: Context) -> Muxed:
    encode_video(job, recipe, job.path)
    context.check()
    try:
        return _read_back(job)
    except (av.FFmpegError, IndexError, StopIteration) as error:
        raise HtmlVideoError(
            "output-corrupt",
            f"The written file cannot be read back: {error}",
            "Check the disk, and render again.",
        ) from None


def _read_back(job: MuxJob) -> Muxed:
    """Counts every frame and decodes the first."""
    with av.open(job.path) as container:
        count = sum(bool(packet.size) for packet in container.demux(container.streams.video[0]))
        has_audio = bool(container.streams.audio)
    with av.open(job.path) as container:
        first = next(container.decode(video=0))
    size = Size(first.width, first.height)
    findings = []
    if size != job.size:
        message = (
            f"{job.size} was padded to {size} by repeating its edge, since players need even sides."
        )
        findings.append(Finding("warning", "padded", message, "Give an even --resolution."))
    return Muxed(size, count, has_audio, findings)
