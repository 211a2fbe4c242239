"""Proposes where to cut footage: at its shot changes, and around its pauses."""

import bisect
import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

import attrs

from html_video_hookspecs import Context, HtmlVideoError, option

# A pause's edge this near to a shot change is that change, or a few stray frames would lie between.
_SAME_MOMENT = 0.05
# audio-levels rounds a silence inwards, by this much on average.
_ROUNDING = 0.0125


@attrs.frozen(kw_only=True)
class CutsRequest:
    media: Path = option(attrs.NOTHING, "A video or sound file.", cli="argument")
    start: float = option(0, "From this time.", metavar="SEC")
    end: float | None = option(None, "Up to this time.", metavar="SEC")
    min_pause: float = option(0.5, "The shortest pause, from 0.3.", metavar="SEC")
    threshold: float = option(
        5, "How much the picture must jump, from 1 to 50. Lower finds more.", metavar="PERCENT"
    )


@attrs.frozen
class Piece:
    start_sec: float
    duration_sec: float
    shot: int
    is_pause: bool


@attrs.frozen
class Cuts:
    duration_sec: float
    width: int
    height: int
    fps: float | None
    has_audio: bool
    shot_changes: list[float]
    pieces: list[Piece]
    status: Literal["ok"] = "ok"


def cuts(request: CutsRequest, context: Context) -> Cuts:
    """Divide footage into pieces at its shot changes and pauses, for a rough cut."""
    import av

    from html_video_core.media import cannot_play

    from .shots import shot_changes

    facts = context.call("storyboard probe", media=request.media)
    start = request.start
    end = facts.duration_sec if request.end is None else min(request.end, facts.duration_sec)
    if not (0 <= start < end and request.min_pause >= 0.3 and 1 <= request.threshold <= 50):
        raise HtmlVideoError(
            "invalid-input",
            "--start, --end, --min-pause or --threshold is out of range.",
            f"Give a stretch of 0 to {facts.duration_sec:g} s, a pause of 0.3 s or more, and a threshold of 1 to 50.",
        )
    path = context.cwd / request.media
    try:
        silences = context.call("audio-levels", source=path).silences if facts.has_audio else []
        found = (
            shot_changes(path, facts.fps, start, end, request.threshold, context)
            if facts.fps
            else ()
        )
        changes = [round(time, 3) for time in found]
    except av.FFmpegError as error:
        raise cannot_play(path, error) from None

    def settled(time: float, outwards: float) -> float:
        near = (at for at in (start, end, *changes) if abs(at - time - outwards) <= _SAME_MOMENT)
        on_a_frame = round(time * facts.fps) / facts.fps if facts.fps else time
        return min(end, max(start, next(near, round(on_a_frame, 3))))

    pauses = [
        (settled(silence.start_sec, -_ROUNDING), settled(silence.end_sec, _ROUNDING))
        for silence in silences
        if silence.end_sec - silence.start_sec + 2 * _ROUNDING >= request.min_pause
    ]
    pieces = list(_pieces(start, end, changes, pauses))
    shape = facts.width, facts.height, facts.fps
    return Cuts(facts.duration_sec, *shape, facts.has_audio, changes, pieces)


def _pieces(
    start: float, end: float, changes: Sequence[float], pauses: Sequence[tuple[float, float]]
) -> Iterator[Piece]:
    points = sorted({start, end, *changes, *itertools.chain(*pauses)})
    for first, last in itertools.pairwise(points):
        is_pause = any(begins <= first < ends for begins, ends in pauses)
        yield Piece(first, round(last - first, 3), bisect.bisect(changes, first) + 1, is_pause)
