"""The first picture after an edit, from a source that is kept open and taken there in long steps."""

import contextlib
import math
import threading
from fractions import Fraction

from html_video_core import HtmlVideo
from html_video_core.drafts import restart
from html_video_core.viewing import View, open_view

from .failures import refusal
from .looking import as_sketch, patient_context
from .reel import Reel


class Glimpser:
    def __init__(self, app: HtmlVideo) -> None:
        self._app = app
        self._turn = threading.Lock()
        self._outdated = threading.Event()
        self._stack = contextlib.ExitStack()
        self._view: View | None = None

    def sketch(self, reel: Reel, seconds: Fraction) -> bytes:
        steps = math.ceil(seconds)
        with self._turn:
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
