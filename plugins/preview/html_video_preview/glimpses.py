"""The first picture after an edit, from a source that is kept open and taken there in long steps."""

import contextlib
import math
import threading
from collections.abc import Iterator
from fractions import Fraction

from html_video_core import HtmlVideo
from html_video_core.drafts import restart
from html_video_core.viewing import View, open_view

from .failures import refusal
from .looking import after_patience, as_sketch, patient_context
from .projector import StaleError
from .reel import Reel


class Glimpser:
    def __init__(self, app: HtmlVideo) -> None:
        self._app = app
        self._turn = threading.Lock()
        self._outdated = threading.Event()
        self._stack = contextlib.ExitStack()
        self._view: View | None = None
        self._current: Reel | None = None
        self._in_use: Reel | None = None

    def load(self, reel: Reel) -> None:
        """A variable can make a page hang, and its next value must not wait behind that."""
        replaced, self._current = self._current, reel
        if replaced and self._in_use is replaced:
            after_patience(lambda: self.forget() if self._in_use is replaced else None)

    def sketch(self, reel: Reel, seconds: Fraction) -> bytes:
        steps = math.ceil(seconds)
        with self._using(reel):
            view = self._restarted(reel, steps / seconds if steps else Fraction(1))
            number = min(steps, view.frames.frame_count - 1)
            [frame] = view.frames.frames(number, number + 1)
            reel.files |= set(view.frames.files_loaded())
            return as_sketch(view.picture_of(frame))

    def forget(self) -> None:
        """The source or its files are others now. It also ends a wait for a page that hangs."""
        self._outdated.set()

    def close(self) -> None:
        self.forget()
        with self._turn:
            self._stack.close()

    @contextlib.contextmanager
    def _using(self, reel: Reel) -> Iterator[None]:
        with self._turn:
            self._in_use = reel
            try:
                if reel is not self._current:
                    raise StaleError
                yield
            finally:
                self._in_use = None

    def _restarted(self, reel: Reel, fps: Fraction) -> View:
        view = None if self._outdated.is_set() else self._view
        if view and restart(view, reel.request, fps, self._app.context()):
            return view
        self._stack.close()
        self._view, self._outdated = None, threading.Event()
        context = patient_context(self._app, self._outdated)
        view = self._view = self._stack.enter_context(open_view(reel.request, context))
        if not restart(view, reel.request, fps, context):
            raise refusal("This engine gives no glimpses.", "Ask for the frame.")
        return view
