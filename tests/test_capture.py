"""The ways that a picture taken from a browser can be wrong."""

import io

import av
import numpy as np
import pytest
from PIL import Image
from support import BLACK, BLUE, BOX, GREEN, RED, STYLE, is_colour, left_edge

from html_video_core.testing import psnr, read_frames

SHADE = "const shade = (t) => `rgb(${Math.round(t / 100) * 16} 0 0)`;"
PAINT_LOOP = f"""{SHADE} const pen = surface.getContext("2d", {{desynchronized: true}});
    requestAnimationFrame(function go(t) {{
      pen.fillStyle = shade(t); pen.fillRect(0, 0, 320, 180); requestAnimationFrame(go) }});"""
CANVAS = '<canvas id="canvas" width="320" height="180" class="full"></canvas>'


def assert_shades_count_up(frames):
    assert frames[:, 90, 160, 0].tolist() == pytest.approx(range(0, 16 * len(frames), 16), abs=3)


def test_both_methods_give_the_same_picture(studio, font):
    studio.write("page/web.woff2", font)
    page = """<style>@font-face { font-family: Web; src: url(web.woff2) }</style>
        <div class="full" style="background: linear-gradient(#135, #fa6)">
        <h1 style="font: 33px Web; margin: 9px; animation: slide 3s linear">Web font 0123</h1>
        <p style="font: 13px sans-serif">System text, 中文 and 🚀</p></div>"""
    framebuffer = studio.frames(page, capture="framebuffer")
    screenshot = studio.frames(page, capture="screenshot")
    assert min(map(psnr, framebuffer, screenshot)) >= 50
    assert psnr(framebuffer[0], framebuffer[5]) < 30


def test_colour_bars_survive_the_default_encoding_and_are_tagged(either_capture):
    colours = [
        RED,
        GREEN,
        BLUE,
        (255, 255, 0),
        (128, 128, 128),
        (30, 144, 255),
        BLACK,
        (255, 255, 255),
    ]
    bars = "".join(f'<div style="flex: 1; background: rgb{colour}"></div>' for colour in colours)
    path = either_capture.render(
        f'<div class="full" style="display: flex">{bars}</div>', quality="standard"
    )
    frame = read_frames(path)[3]
    for index, colour in enumerate(colours):
        assert is_colour(frame[90, index * 40 + 20], colour), colour
    with av.open(path) as container:
        stream = container.streams.video[0]
        codec = stream.codec_context
        assert (codec.name, codec.pix_fmt, stream.average_rate) == ("h264", "yuv420p", 10)
        assert (codec.colorspace, codec.color_primaries, codec.color_trc, codec.color_range) == (
            1,
            1,
            1,
            1,
        )
        assert len({packet.duration for packet in container.demux(stream) if packet.size}) == 1
    content = path.read_bytes()
    assert content.index(b"moov") < content.index(b"mdat")


def test_an_odd_size_is_padded_and_that_is_reported(either_capture):
    frames = either_capture.frames(
        '<div class="full" style="background: red"></div>',
        resolution="321x181",
        quality="standard",
        duration=0.2,
    )
    assert frames.shape[1:3] == (182, 322)
    assert is_colour(frames, RED, 4)
    assert "322x182" in either_capture.warnings("padded")[0]


def test_forty_full_frame_layers_at_4k_leave_no_hole(either_capture):
    layers = "".join(
        f'<div class="full" style="will-change: transform; background: linear-gradient(90deg,'
        f' #0000 {n * 2.5}%, lime 0 {n * 2.5 + 2.6}%, #0000 0)"></div>'
        for n in range(40)
    )
    assert is_colour(either_capture.frames(layers, resolution="3840x2160", duration=0.1), GREEN)


@pytest.mark.parametrize(
    "drawing",
    [
        f"const surface = canvas; {PAINT_LOOP}",
        f"const surface = canvas.transferControlToOffscreen(); {PAINT_LOOP}",
        "const surface = canvas.transferControlToOffscreen(); new Worker('worker.js').postMessage(surface, [surface])",
        """const gl = canvas.getContext("webgl");
           requestAnimationFrame(function go(t) {
             gl.clearColor(Math.round(t / 100) * 16 / 255, 0, 0, 1); gl.clear(gl.COLOR_BUFFER_BIT);
             requestAnimationFrame(go) })""",
    ],
    ids=["desynchronized", "offscreen", "worker", "webgl"],
)
def test_a_canvas_is_drawn_on_the_right_frame(either_capture, drawing):
    either_capture.write("page/worker.js", f"onmessage = ({{data: surface}}) => {{ {PAINT_LOOP} }}")
    assert_shades_count_up(
        either_capture.frames(f"<body style='background: white'>{CANVAS}<script>{drawing}</script>")
    )


def test_a_frame_from_another_host_keeps_step(either_capture, remote):
    inner = f"{STYLE}{CANVAS}<script>const surface = canvas; {PAINT_LOOP}</script>"
    url = remote.serve("/", inner, "text/html", **{"Cache-Control": "no-store"})
    page = f'<body style="background: white"><iframe class="full" src="{url}"></iframe>'
    assert_shades_count_up(either_capture.frames(page, allow_host=[remote.host]))


def test_a_sandboxed_frame_keeps_step(either_capture):
    either_capture.page(
        f"{CANVAS}<script>const surface = canvas; {PAINT_LOOP}</script>", "page/inner.html"
    )
    page = '<body style="background: white"><iframe class="full" sandbox="allow-scripts" src="inner.html"></iframe>'
    assert_shades_count_up(either_capture.frames(page))


@pytest.mark.parametrize(
    "appear",
    [
        "document.body.innerHTML = '<img class=full decoding=async src=large.png>'",
        "document.body.innerHTML = '<div class=full style=\"background: url(large.png) 0 0 / cover\"></div>'",
    ],
    ids=["image", "background"],
)
def test_a_large_picture_is_there_on_its_first_frame(either_capture, appear):
    picture = io.BytesIO()
    Image.new("RGB", (5000, 3000), GREEN).save(picture, "png", compress_level=1)
    either_capture.write("page/large.png", picture.getvalue())
    frames = either_capture.frames(
        f"<script>setTimeout(() => {{ {appear} }}, 500)</script>", duration=0.7
    )
    assert is_colour(frames[4], BLACK)
    assert is_colour(frames[5], GREEN)


def test_no_browser_furniture_shows(either_capture):
    page = """<style>.full:hover { background: red }</style><div class="full"></div>
        <input autofocus id="field" style="all: unset; font-size: 80px; caret-color: red"><script>
        field.focus();
        setTimeout(() => {
          alert("hello"); confirm("well?"); prompt("name"); window.open("about:blank"); print();
          document.documentElement.requestFullscreen().catch(() => {});
          Notification.requestPermission(); navigator.geolocation.getCurrentPosition(() => {});
        }, 200)</script>"""
    assert is_colour(either_capture.frames(page, duration=3), BLACK)


def test_a_sliding_hairline_leaves_no_trail(either_capture):
    line = '<div class="box" style="width: 1px; height: 100%; animation: slide 2s linear"></div>'
    for number, frame in enumerate(either_capture.frames(line)):
        assert np.flatnonzero(frame[..., 1].max(axis=0) > 8).tolist() == [number * 10]


def test_motion_after_a_long_hold_is_not_missed(either_capture):
    page = f"{BOX}<script>setTimeout(() => box.style.left = '1px', 5900)</script>"
    positions = [left_edge(frame) for frame in either_capture.frames(page, duration=6)]
    assert positions == pytest.approx([0] * 59 + [1], abs=0.1)


STAGE = """<div style="position: relative; width: 1920px; height: 1080px; background: blue">
    <div style="position: absolute; right: 0; bottom: 0; width: 480px; height: 270px; background: red"></div>
    <svg viewBox="0 0 1920 1080"><circle cx="500" cy="500" r="300" fill="lime"/></svg></div>"""


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (3840, 2160)])
def test_a_page_of_fixed_size_is_scaled_sharply(either_capture, width, height):
    [frame] = either_capture.frames(STAGE, resolution=f"{width}x{height}", duration=0.1)
    assert is_colour(frame[height * 3 // 4 + 1 :, width * 3 // 4 + 1 :], RED)
    assert is_colour(frame[:, width // 2], BLUE)
    across_the_circle = frame[height * 400 // 1080, : width // 2, 1]
    assert 2 <= np.count_nonzero((across_the_circle > 8) & (across_the_circle < 247)) <= 4


def test_a_fixed_page_gives_the_video_its_size_and_a_share_of_the_window_does_not(studio):
    portrait = '<body style="width: 360px; height: 640px; background: red">'
    assert studio.frames(portrait, resolution=None, duration=0.1).shape[1:3] == (640, 360)
    half = '<div style="width: 50vw; height: 50vh; background: red"></div>'
    [frame] = studio.frames(half, resolution="1280x720", duration=0.1)
    assert is_colour(frame[:360, :640], RED)
    assert is_colour(frame[361:], BLACK)
