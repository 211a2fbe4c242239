"""The sound that the user adds with --audio."""

import math
from pathlib import Path

from html_video_hookspecs import AudioCue, HtmlVideoError

from . import limits
from .actions.render import RenderRequest


def added_sound(request: RenderRequest, cwd: Path) -> list[AudioCue]:
    for name in ("audio_at", "audio_start", "audio_duration", "audio_fade_in", "audio_fade_out"):
        limits.require_within(
            f"--{name.replace('_', '-')}", getattr(request, name) or 0, 0, limits.MAX_SECONDS
        )
    limits.require_within("--audio-volume-db", request.audio_volume_db, -96, 24)
    return [
        AudioCue(
            _with_sound(cwd / path.expanduser(), request.audio_start),
            at=request.audio_at,
            start=request.audio_start,
            duration=request.audio_duration,
            loop=request.audio_loop,
            gain=((0, 10 ** (request.audio_volume_db / 20)),),
            fade_in=request.audio_fade_in,
            fade_out=request.audio_fade_out,
        )
        for path in request.audio
    ]


def _with_sound(path: Path, start: float) -> Path:
    import av

    from .media import open_media

    try:
        with open_media(path) as container:
            length = container.duration / av.time_base if container.duration else math.inf
            problem = None if container.streams.audio else "it has no sound"
            problem = problem or (f"it is only {length:g} s long" if start >= length else None)
    except av.FFmpegError as error:
        problem = "it is not a sound or video file" if path.is_file() else str(error.strerror)
    if problem:
        raise HtmlVideoError(
            "invalid-input",
            f"Cannot use {path} for --audio: {problem}.",
            "Check the file and --audio-start.",
        )
    return path
