"""Each way of saving time gives the picture that the long way gives."""

import threading
import time
from fractions import Fraction

import numpy as np
import pytest
from media_samples import number_shown, steady, write_clip
from support import BLUE, RED, Studio, is_colour

from html_video_core import reinforcement
from html_video_core.browser.chromium import Chromium
from html_video_core.testing import psnr
from html_video_core.workers import Workers
from html_video_hookspecs import Frame, FrameSource, Size
from html_video_mux_av.pictures import convert

HELD = """<style id="sheet">#sky { background: var(--sky, #f00) } #sky:focus, #sky:target { background: #00f; outline: 0 }
    body:has(:checked) #sky, body:has(:popover-open) #sky { background: #00f }</style>
    <div id="sky" class="full" tabindex="0" style="overflow: hidden">%s</div><script>
    const held = sky.animate({opacity: [1, 1]}, {fill: "both"}); setTimeout(() => { %s }, 1000)</script>"""
# Each turns the middle of the picture blue, most with no change to the markup.
CHANGES = {
    "attribute": ("", 'sky.style.background = "#00f"'),
    "rule": ("", 'sheet.sheet.cssRules[0].style.background = "#00f"'),
    "adopted-sheet": (
        "",
        """const more = new CSSStyleSheet(); more.replaceSync("#sky { --sky: #00f }");
        document.adoptedStyleSheets = [more]""",
    ),
    "property": (
        "",
        'CSS.registerProperty({name: "--sky", syntax: "<color>", inherits: true, initialValue: "#00f"})',
    ),
    "keyframes": ("", 'held.effect.setKeyframes({background: ["#00f", "#00f"]})'),
    "focus": ("", "sky.focus()"),
    "target": ("", 'location.hash = "sky"'),
    "scroll": (
        '<div style="margin-top: 180px; height: 180px; background: #00f"></div>',
        "sky.scrollTop = 180",
    ),
    "checkbox": ('<input id="tick" type="checkbox">', "tick.checked = true"),
    "popover": ('<i id="tip" popover style="opacity: 0"></i>', "tip.showPopover()"),
    "canvas": (
        '<canvas id="sheet2" class="full"></canvas>',
        'const pen = sheet2.getContext("2d"); pen.fillStyle = "#00f"; pen.fillRect(0, 0, 999, 999)',
    ),
    "shadow-root": (
        "",
        """sky.attachShadow({mode: "closed"}).innerHTML = '<div style="height: 100%; background: #00f">'""",
    ),
}


@pytest.fixture
def screenshots(app, tmp_path):
    return Studio(app, tmp_path, capture="screenshot", workers=1)


@pytest.mark.parametrize("change", CHANGES)
def test_a_held_picture_changes_on_its_frame_whatever_changes_it(screenshots, change):
    middle = screenshots.frames(HELD % CHANGES[change])[:, 90, 160]
    assert is_colour(middle[:10], RED)
    assert is_colour(middle[10:], BLUE)


def test_an_animation_that_waits_is_seen_to_start(screenshots):
    page = """<style>@keyframes dusk { to { background: #00f } }</style>
        <div class="full" style="background: #f00; animation: dusk .2s 1s linear both"></div>"""
    blues = screenshots.frames(page)[:, 90, 160, 2]
    assert blues.tolist() == pytest.approx([0] * 11 + [128] + [255] * 3, abs=3)


def test_a_held_picture_is_not_taken_again(screenshots, monkeypatch):
    calls, send = [], Chromium.send
    monkeypatch.setattr(
        Chromium, "send", lambda self, name, **more: calls.append(name) or send(self, name, **more)
    )
    assert len(screenshots.frames(HELD % CHANGES["rule"], duration=4)) == 40
    assert calls.count("Page.captureScreenshot") == 6


def test_footage_at_standard_quality_is_the_picture_due(either_capture):
    write_clip(either_capture.folder / "page/clip.mp4", steady(30, 10))
    page = '<video class="full" src="clip.mp4" autoplay muted></video>'
    frames = either_capture.frames(page, quality="standard")
    assert [number_shown(frame) for frame in frames] == list(range(15))
    assert min(map(psnr, frames, either_capture.frames(page))) > 30
    assert is_colour(frames[:, 120:, 10:150], (200, 0, 0), 5)


@pytest.mark.parametrize("size", [Size(64, 200), Size(33, 131), Size(48, 130)], ids=str)
def test_converting_only_changed_rows_gives_the_whole_conversion(size):
    chance = np.random.default_rng(8)
    pixels = np.zeros((size.height, size.width, 4), np.uint8)
    partial, whole = [], []
    for _ in range(40):
        top, bottom = sorted(chance.integers(0, size.height + 1, 2))
        pixels[top:bottom] = chance.integers(0, 256, pixels[top:bottom].shape)
        partial.append(Frame(pixels.tobytes(), size.width * 4, "bgr0", range(top, bottom)))
        whole.append(Frame(pixels.tobytes(), size.width * 4, "bgr0"))
    for ours, exact in zip(
        *(convert(each, size, "yuv420p") for each in (partial, whole)), strict=True
    ):
        assert np.array_equal(ours.to_ndarray(), exact.to_ndarray())


class Counting(FrameSource):
    """Each frame holds its own number, and the name of the copy that drew it."""

    size, fps, frame_count = Size(1, 1), Fraction(30), 120

    def __init__(self, name):
        self.name, self.position, self.is_closed = name, 0, False

    def frames(self, start, stop):
        assert start >= self.position
        self.position = stop
        for number in range(start, stop):
            time.sleep(0.004)
            yield Frame(bytes([number, self.name, 0, 0]), 4, "bgr0")

    def close(self):
        self.is_closed = True


def reinforced(monkeypatch, open_another, idle_cores):
    monkeypatch.setattr(reinforcement, "idle_seconds", lambda: idle_cores * time.monotonic())
    for name in ("_SLOW_FRAME_SECONDS", "_SECONDS_WORTH_A_START", "_SECONDS_BETWEEN_LOOKS"):
        monkeypatch.setattr(reinforcement, name, 0)
    help_at_hand = reinforcement.Reinforcement(open_another, 120)
    with Workers(Counting(1), open_another, 1, threading.Event().set, help_at_hand) as workers:
        frames = [*workers.frames(0, 50), *workers.frames(50, 120)]
    assert [frame.buffer[0] for frame in frames] == list(range(120))
    return {frame.buffer[1] for frame in frames}


@pytest.mark.parametrize(("idle_cores", "copies"), [(1, {1, 2}), (0, {1})])
def test_a_second_copy_joins_a_slow_render_if_a_core_is_idle(monkeypatch, idle_cores, copies):
    second = Counting(2)
    assert reinforced(monkeypatch, lambda: second, idle_cores) == copies
    assert second.is_closed == (2 in copies)


def test_a_second_copy_that_cannot_start_does_not_fail_the_render(monkeypatch):
    def fail():
        raise OSError("out of memory")

    assert reinforced(monkeypatch, fail, 1) == {1}
