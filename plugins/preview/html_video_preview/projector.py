"""Holds the current reel: lends it to one request at a time, and reads ahead while none waits."""

import contextlib
import threading
import time
from collections.abc import Iterator

from html_video_core import HtmlVideo, SourceRequest
from html_video_core.scratch import Scratch

from .looking import after_patience
from .reel import Reel

# Someone who has just typed a letter will probably type another.
_SETTLE_SECONDS = 1.2


class StaleError(Exception):
    """What was asked about has been replaced since."""


class Projector:
    def __init__(self, app: HtmlVideo) -> None:
        self.revision = 0
        self.reel: Reel | None = None
        self._app = app
        self._scratch = Scratch()
        self._turns = threading.Condition()
        self._in_use: Reel | None = None
        self._last_used: Reel | None = None
        self._waiting = 0
        self._closed = threading.Event()

    def begin(self) -> None:
        threading.Thread(target=self._read_ahead, name="read-ahead", daemon=True).start()

    def load(self, request: SourceRequest) -> None:
        with self._turns:
            if self._in_use:
                after_patience(self._in_use.cancel.set)
            self.revision += 1
            self.reel = Reel(request, self._app, self._scratch.path / f"{self.revision}.wav")

    def current(self, revision: int) -> Reel:
        with self._turns:
            if self.reel is None or revision != self.revision:
                raise StaleError
            return self.reel

    @contextlib.contextmanager
    def using(self, revision: int) -> Iterator[Reel]:
        with self._turns:
            self._waiting += 1
            self._turns.wait_for(lambda: self._in_use is None)
            self._waiting -= 1
            reel = self._in_use = self.current(revision)
        try:
            if self._last_used and self._last_used is not reel:
                self._last_used.close()
            self._last_used = reel
            yield reel
        finally:
            with self._turns:
                self._in_use = None
                self._turns.notify_all()

    def close(self) -> None:
        self._closed.set()
        with self._turns:
            self.reel = None
            if self._in_use:
                self._in_use.cancel.set()
            self._turns.wait_for(lambda: self._in_use is None)
        if self._last_used:
            self._last_used.close()
        self._scratch.close()

    def _read_ahead(self) -> None:
        # The first reel is opened at once, so that its browser is warm before the page asks.
        with contextlib.suppress(Exception), self.using(self.revision) as first:
            first.facts()
        has_more = False
        while not self._closed.wait(0 if has_more else 0.1):
            reel, has_more = self.reel, False
            if (
                reel
                and not (reel.has_failed or self._waiting)
                and reel.sketches
                and time.time() - reel.created_at > _SETTLE_SECONDS
            ):
                # A failure is reported to whoever asks for that frame.
                with contextlib.suppress(Exception), self.using(self.revision) as reel:
                    has_more = reel.read_ahead()
