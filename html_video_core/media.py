"""Opens sound and video files, which may be a stranger's."""

import math
from pathlib import Path

import av
from av.container import InputContainer

from html_video_hookspecs import HtmlVideoError

# Self-contained formats only. A playlist could name any file or address, and FFmpeg would open it.
_FORMATS = "mov,matroska,ogg,mp3,wav,w64,flac,aac,aiff,caf,avi,mpegts,mpeg,flv,asf,mxf,gif,apng"


def open_media(path: Path) -> InputContainer:
    """Raises `av.FFmpegError` for anything else."""
    options = {"format_whitelist": _FORMATS, "protocol_whitelist": "file"}
    return av.open(f"file:{path}", options=options, metadata_errors="replace")


def cannot_play(path: Path, error: Exception) -> HtmlVideoError:
    reason = error.strerror if isinstance(error, av.FFmpegError) else error
    return HtmlVideoError("invalid-input", f"Cannot play {path}: {reason}.", "Check the file.")


def start_of(container: InputContainer) -> float:
    """The timestamp, in seconds, that a player calls zero."""
    return (container.start_time or 0) / av.time_base


def require_sound(path: Path, start: float) -> Path:
    """The path, if the file has sound at `start` seconds."""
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
            f"Cannot use {path} as sound: {problem}.",
            "Check the file and where it is to start.",
        )
    return path
