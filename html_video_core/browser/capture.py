"""The two ways that pixels leave the browser."""

import base64
import itertools

import attrs

from html_video_hookspecs import Frame

from .chromium import Chromium
from .display import Display
from .tab import Tab

_BAND_ROWS = 16
_POLL_SECONDS = 0.0003

# Never reused, so that a warm browser's last marker cannot pass for a new one.
_serials = itertools.count()


class FramebufferCapture:
    """Reads the X server's screen: raw, lossless, and with no work for the browser."""

    def __init__(self, display: Display, height: int) -> None:
        self._display = display
        self._height = height
        self._copy = bytearray(display.stride * height)
        self._serial = 0

    def next_serial(self) -> int:
        """The colour that the host page is to give its marker. Never white or black."""
        self._serial = 1 + next(_serials) % 0xFFFFFE
        return self._serial

    def take(self, tab: Tab) -> Frame:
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
        return Frame(self._copy, stride, "bgr0", rows)


class ScreenshotCapture:
    """Asks the browser for a PNG. It works everywhere, and keeps transparency."""

    def __init__(self, browser: Chromium, *, alpha: bool) -> None:
        import av

        self._browser = browser
        self._decoder = av.CodecContext.create("png", "r")
        self._last: tuple[str, Frame] | None = None
        clear = {"color": {"r": 0, "g": 0, "b": 0, "a": 0}} if alpha else {}
        browser.send("Emulation.setDefaultBackgroundColorOverride", **clear)

    def next_serial(self) -> int:
        return 0

    def take(self, tab: Tab) -> Frame:
        import av

        reply = self._browser.send("Page.captureScreenshot", format="png", optimizeForSpeed=True)
        encoded = tab.wait(reply, "the browser to paint")["data"]
        if self._last and self._last[0] == encoded:
            return attrs.evolve(self._last[1], changed_rows=range(0))
        packet = av.Packet(base64.b64decode(encoded))
        packet.is_keyframe = True  # Or the decoder adds it to the last picture.
        [picture] = self._decoder.decode(packet)
        plane = picture.reformat(format="rgba").planes[0]
        self._last = encoded, Frame(memoryview(plane), plane.line_size, "rgba")
        return self._last[1]
