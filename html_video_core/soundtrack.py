"""The sound that the user adds with --audio."""

from pathlib import Path

from html_video_hookspecs import AudioCue

from . import limits
from .actions.render import RenderRequest


def added_sound(request: RenderRequest, cwd: Path) -> list[AudioCue]:
    for name in ("audio_at", "audio_start", "audio_duration", "audio_fade_in", "audio_fade_out"):
        limits.require_within(
            f"--{name.replace('_', '-')}", getattr(request, name) or 0, 0, limits.MAX_SECONDS
        )
    limits.require_within("--audio-volume-db", request.audio_volume_db, -96, 24)
    if not request.audio:
        return []

    from .media import require_sound

    return [
        AudioCue(
            require_sound(cwd / path.expanduser(), request.audio_start),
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
