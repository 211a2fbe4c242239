"""Brings in a second copy of a source once the first proves slow and leaves a core idle.

A browser draws one frame in stages that do not overlap, so a heavy page keeps one core busy.
"""

import time
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor

from html_video_hookspecs import Frame, FrameSource

from .capacity import idle_seconds

_SLOW_FRAME_SECONDS = 0.035
_SECONDS_WORTH_A_START = 4
_IDLE_CORES = 0.6
_SECONDS_BETWEEN_LOOKS = 0.4
_FEWEST_FRAMES = 6


class Reinforcement:
    """`second` is the other copy, on `thread`. It has joined once `alone` returns early."""

    def __init__(self, open_another: Callable[[], FrameSource], frames_left: int) -> None:
        self.thread = ThreadPoolExecutor(1, "worker")
        self.second: Future[FrameSource] | None = None
        self.has_joined = False
        self._open_another = open_another
        self._frames_left = frames_left
        self._catching_up: Future[float] | None = None
        self._second_at = 0

    def alone(self, first: FrameSource, start: int, stop: int) -> Generator[Frame, None, int]:
        """The first copy's frames until the second has caught up. Returns the next one's number."""
        length = _FEWEST_FRAMES
        while start < stop and not self.has_joined:
            length = min(length, stop - start)
            began, idle = time.monotonic(), idle_seconds()
            yield from first.frames(start, start + length)
            elapsed = max(time.monotonic() - began, 1e-6)
            start, self._frames_left = start + length, self._frames_left - length
            pace = elapsed / length
            if self.second is None:
                self._consider_starting(pace, (idle_seconds() - idle) / elapsed)
            else:
                self._follow(start, pace)
            length = max(_FEWEST_FRAMES, round(_SECONDS_BETWEEN_LOOKS / pace))
        return start

    def _consider_starting(self, pace: float, idle_cores: float) -> None:
        is_slow = pace > max(
            _SLOW_FRAME_SECONDS, _SECONDS_WORTH_A_START / max(1, self._frames_left)
        )
        if is_slow and idle_cores > _IDLE_CORES:
            self.second = self.thread.submit(self._open_another)

    def _follow(self, position: int, pace: float) -> None:
        """It joins when it is close behind, and never if replay costs much of what drawing does."""
        assert self.second
        if not self.second.done() or self.second.exception():
            return
        if replay := self._catching_up:
            if not replay.done() or replay.exception() or replay.result() > pace / 2:
                return
            self.has_joined = (position - self._second_at) * replay.result() < 1
        if not self.has_joined:
            self._catching_up = self.thread.submit(self._catch_up, self.second.result(), position)

    def _catch_up(self, second: FrameSource, position: int) -> float:
        """Returns the seconds that each frame took."""
        began = time.monotonic()
        list(second.frames(position - 1, position))
        count, self._second_at = position - self._second_at, position
        return (time.monotonic() - began) / count
