"""Writes the file, and reads it back."""

from pathlib import Path

import av

from html_video_hookspecs import Context, Finding, HtmlVideoError, Muxed, MuxJob, Size

from .encoding import encode_png_sequence, encode_video
from .pictures import convert
from .recipes import Recipe


def write(job: MuxJob, recipe: Recipe, context: Context) -> Muxed:
    pictures = convert(job.frames, job.size, recipe.pixel_format_at(job.quality))
    if recipe.codec == "gif":
        from .palette import with_palette

        pictures = with_palette(job, context)
    if recipe.codec == "png":
        encode_png_sequence(pictures, job, recipe)
    elif not job.segments:
        encode_video(pictures, job, recipe, job.path)

    findings = []
    cues = job.audio_cues()
    if cues and not recipe.audio_codec:
        findings.append(
            Finding(
                "info",
                "sound-left-out",
                f"The source has sound, which {job.format.id} cannot hold.",
            )
        )
    elif cues or job.captions or job.segments:
        from .tracks import add_tracks

        pieces = job.segments or [job.path.rename(job.path.with_name(f"silent{job.path.suffix}~"))]
        add_tracks(pieces, cues, job, recipe, context)
    try:
        size, count, has_audio = _read_back(job.path)
    except (av.FFmpegError, IndexError, StopIteration) as error:
        raise HtmlVideoError(
            "output-corrupt",
            f"The written file cannot be read back: {error}",
            "Check the disk, and render again.",
        ) from None
    if size != job.size:
        message = (
            f"{job.size} was padded to {size} by repeating its edge, since players need even sides."
        )
        findings.append(Finding("warning", "padded", message, "Give an even --resolution."))
    return Muxed(size, count, has_audio, findings)


def _read_back(path: Path) -> tuple[Size, int, bool]:
    """Counts every frame and decodes the first."""
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    # From a file object, so that a % in the name is not read as a pattern.
    with files[0].open("rb") as file, av.open(file, "r") as container:
        first = next(container.decode(video=0))
    with files[0].open("rb") as file, av.open(file, "r") as container:
        count = sum(bool(packet.size) for packet in container.demux(container.streams.video[0]))
        return Size(first.width, first.height), count * len(files), bool(container.streams.audio)
