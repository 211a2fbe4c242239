"""Keeps browsers warm between the renders of one program."""

import contextlib
import threading
from typing import Self

from html_video_hookspecs import Context

from .chromium import Chromium, Launch

_MAX_IDLE = 4


class BrowserPool:
    """Each page gets an origin of its own, so a reused browser carries no state over."""

    def __init__(self) -> None:
        self._idle: list[Chromium] = []
        self._lock = threading.Lock()

    def take(self, launch: Launch, context: Context) -> Chromium:
        with self._lock:
            for browser in self._idle:
                if browser.launch == launch and browser.devtools.is_open:
                    self._idle.remove(browser)
                    return browser
        return Chromium(launch, context)

    def give_back(self, browser: Chromium) -> None:
        # Left to itself, a browser that is kept busy holds on to every page that it has shown.
        browser.send("HeapProfiler.collectGarbage")
        with self._lock:
            self._idle.append(browser)
            surplus, self._idle = self._idle[:-_MAX_IDLE], self._idle[-_MAX_IDLE:]
        for old in surplus:
            old.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exc_info: object) -> None:
        with contextlib.ExitStack() as stack:
            while self._idle:
                stack.callback(self._idle.pop().close)
