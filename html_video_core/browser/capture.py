"""The two ways that pixels leave the browser."""

import base64
import io
import itertools
from collections.abc import Callable

import attrs

from html_video_hookspecs import Frame

from .chromium import Chromium
from .display import Display
from .tab import Tab

_BAND_ROWS = 16
_POLL_SECONDS = 0.0003

# Never reused, so that a warm browser's last marker cannot pass for a new one.
_serials = itertools.count()

Picture = Callable[[], Frame]
"""Taken, so that the browser may go on. Calling it does the rest of the work."""


class FramebufferCapture:
    """Reads the X server's screen: raw, lossless, and with no work for the browser."""

    expects_stillness = False
    """Looking at the screen is cheaper than asking the page whether it has changed."""

    def __init__(self, display: Display, height: int) -> None:
        self._display = display
        self._height = height
        self._copy = bytearray(display.stride * height)
        self._serial = 0

    def next_serial(self) -> int:
        """The colour that the host page is to give its marker. Never white or black."""
        self._serial = 1 + next(_serials) % 0xFFFFFE
        return self._serial

    def take(self, tab: Tab, *, is_still: bool) -> Picture:
        screen, stride = self._display.pixels, self._display.stride
        marker = screen[len(self._copy) : len(self._copy) + 3]
        colour = self._serial.to_bytes(3, "little")
        tab.until(lambda: marker == colour, "the browser to paint", _POLL_SECONDS)

        changed = []
        for top in range(0, self._height, _BAND_ROWS):
            bottom = min(top + _BAND_ROWS, self._height)
            band = screen[top * stride : bottom * stride]
            if not self._copy.startswith(band, top * stride):  # A comparison that copies nothing.
                memoryview(self._copy)[top * stride : bottom * stride] = band
                changed += [top, bottom]
        rows = range(changed[0], changed[-1]) if changed else range(0)
        return lambda: Frame(self._copy, stride, "bgr0", rows)


class ScreenshotCapture:
    """Asks the browser for an image file. It works everywhere, and keeps transparency."""

    def __init__(self, browser: Chromium, *, alpha: bool, lossy: bool) -> None:
        self.expects_stillness = False
        """The last two pictures were the same, so the page should say if the next one is."""
        self._browser = browser
        self._format = {"format": "jpeg", "quality": 100} if lossy else {"format": "png"}
        self._encoded = ""
        self._frame: Frame
        clear = {"color": {"r": 0, "g": 0, "b": 0, "a": 0}} if alpha else {}
        browser.send("Emulation.setDefaultBackgroundColorOverride", **clear)

    def next_serial(self) -> int:
        return 0

    def take(self, tab: Tab, *, is_still: bool) -> Picture:
        if not is_still:
            reply = self._browser.send(
                "Page.captureScreenshot", optimizeForSpeed=True, **self._format
            )
            encoded = tab.wait(reply, "the browser to paint")["data"]
            self.expects_stillness, self._encoded = encoded == self._encoded, encoded
        if self.expects_stillness:
            return lambda: attrs.evolve(self._frame, changed_rows=range(0))
        return self._decode

    def _decode(self) -> Frame:
        from PIL import Image

        with Image.open(io.BytesIO(base64.b64decode(self._encoded))) as image:
            has_alpha = image.mode == "RGBA"
            pixels = image.tobytes("raw", "RGBA" if has_alpha else "BGRX")
        self._frame = Frame(pixels, 4 * image.width, "rgba" if has_alpha else "bgr0")
        return self._frame
