"""Reports a render's progress at a steady pace, whatever the render is waiting for."""

import threading
from typing import Self

from html_video_hookspecs import Context, Progress

INTERVAL_SECONDS = 0.25


class ProgressMeter:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._current = Progress("preparing", 0)
        self._lock = threading.Lock()
        self._done = threading.Event()
        self._pulse = threading.Thread(target=self._repeat, name="progress", daemon=True)

    def __enter__(self) -> Self:
        self.set(self._current)
        self._pulse.start()
        return self

    def __exit__(self, *exc_info: object) -> None:
        self._done.set()
        self._pulse.join()

    def set(self, progress: Progress) -> None:
        with self._lock:
            self._current = progress
            self._context.report(progress)

    def begin(self, total_frames: int) -> None:
        self.set(Progress("rendering", 10, 0, total_frames))

    def advance(self, frames: int) -> None:
        total = self._current.total_frames
        done = min(total, self._current.frame + frames)
        self._current = Progress("rendering", 10 + 85 * done // total, done, total)
        if done == total:
            self.set(Progress("muxing", 95, total, total))

    def _repeat(self) -> None:
        while not self._done.wait(INTERVAL_SECONDS):
            with self._lock:
                self._context.report(self._current)
