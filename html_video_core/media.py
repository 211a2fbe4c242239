"""Opens sound and video files, which may be a stranger's."""

from pathlib import Path

import av
from av.container import InputContainer

# Self-contained formats only. A playlist could name any file or address, and FFmpeg would open it.
_FORMATS = "mov,matroska,ogg,mp3,wav,w64,flac,aac,aiff,caf,avi,mpegts,mpeg,flv,asf,mxf,gif,apng"


def open_media(path: Path) -> InputContainer:
    """Raises `av.FFmpegError` for anything else."""
    options = {"format_whitelist": _FORMATS, "protocol_whitelist": "file"}
    return av.open(f"file:{path}", options=options, metadata_errors="replace")


def start_of(container: InputContainer) -> float:
    """The timestamp, in seconds, that a player calls zero."""
    return (container.start_time or 0) / av.time_base
