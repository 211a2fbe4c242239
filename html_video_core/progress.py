"""Reports a render's progress at a steady pace, whatever the render is waiting for."""

import threading
from collections.abc import Iterable, Iterator
from typing import Self

from html_video_hookspecs import Context, Frame, Progress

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

    def counting(self, frames: Iterable[Frame], total: int) -> Iterator[Frame]:
        """The same frames, with a check for cancellation before each."""
        self.set(Progress("rendering", 10, 0, total))
        for done, frame in enumerate(frames, 1):
            self._context.check()
            yield frame
            self._current = Progress("rendering", 10 + 85 * min(done, total) // total, done, total)
        self.set(Progress("muxing", 95, total, total))

    def _repeat(self) -> None:
        while not self._done.wait(INTERVAL_SECONDS):
            with self._lock:
                self._context.report(self._current)
