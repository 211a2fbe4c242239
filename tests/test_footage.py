"""Clips and animated images show the picture that is due."""

from fractions import Fraction

import pytest
from media_samples import number_shown, numbered_picture, steady, write_clip
from PIL import Image
from support import BLACK, GREEN, is_colour

VIDEO = '<video id="clip" class="full" src="clip.mp4" autoplay muted {}></video>'
HIDDEN = '<script>const clip = document.createElement("video"); clip.src = "clip.mp4"; clip.play()</script>'
CANVAS = '<canvas id="canvas" class="full" width="320" height="180"></canvas>'


@pytest.fixture
def clip(tmp_path):
    return write_clip(tmp_path / "page/clip.mp4", steady(90, 30))


def numbers(frames):
    return [number_shown(frame) for frame in frames]


@pytest.mark.parametrize("fps", [30, 24, 60])
def test_each_frame_shows_the_picture_due(either_capture, clip, fps):
    frames = either_capture.frames(VIDEO.format("controls"), fps=fps, duration=1)
    assert numbers(frames) == [n * 30 // fps for n in range(fps)]
    assert is_colour(frames[:, 100:, 10:150], (200, 0, 0), 4)


@pytest.mark.parametrize(
    ("name", "codec", "pixel_format"),
    [
        ("a.mp4", "libx265", "yuv420p10le"),
        ("a.mov", "prores_ks", "yuv422p10le"),
        ("a.webm", "libvpx-vp9", "yuv420p"),
        ("a.ts", "libx264", "yuv420p"),
    ],
)
def test_any_codec_plays(studio, name, codec, pixel_format):
    write_clip(studio.folder / "page" / name, steady(30, 30), codec, pixel_format)
    page = f'<video class="full" autoplay><source src="absent.ogv"><source src="{name}"></video>'
    assert numbers(studio.frames(page, fps=30, duration=0.5)) == list(range(15))


def test_a_variable_rate_follows_its_timestamps(studio):
    times = [Fraction(n, 100) for n in (0, 5, 10, 70, 72, 75, 130, 150)]
    write_clip(studio.folder / "page/clip.mp4", times)
    assert numbers(studio.frames(VIDEO.format(""))) == [0, 2, 2, 2, 2, 2, 2, 3, 5, 5, 5, 5, 5, 6, 6]


def test_a_clip_tagged_as_rotated_is_upright(studio):
    write_clip(studio.folder / "page/clip.mp4", steady(9, 30), rotation=90)
    [frame] = studio.frames('<video src="clip.mp4"></video>', resolution="180x320", duration=0.1)
    assert is_colour(frame[10:150, 100:], (0, 0, 200), 4)
    assert is_colour(frame[170:, 100:], (200, 0, 0), 4)


def test_transparent_webm_is_see_through(either_capture):
    def half_clear(number):
        picture = numbered_picture(number)
        picture[90 * number :, :, 3] = 0
        return picture

    write_clip(
        either_capture.folder / "page/a.webm", steady(2, 10), "libvpx-vp9", "yuva420p", half_clear
    )
    page = '<body style="background: lime"><video class="full" src="a.webm" autoplay></video>'
    wholly, half = either_capture.frames(page, duration=0.2)
    assert is_colour(wholly, GREEN)
    assert is_colour(half[100:], GREEN, 6)
    assert number_shown(half) == 1


@pytest.mark.parametrize(
    ("attribute", "expected"), [("", [*range(10), *[9] * 10]), ("loop", [*range(10)] * 2)]
)
def test_a_short_clip_holds_or_loops(studio, attribute, expected):
    write_clip(studio.folder / "page/clip.mp4", steady(10, 10))
    assert numbers(studio.frames(VIDEO.format(attribute), duration=2)) == expected


def test_a_page_can_seek_pause_speed_up_and_hear_the_end(studio, clip):
    script = """<script>
        setTimeout(() => clip.pause(), 200);
        setTimeout(() => { clip.currentTime = 2.4 }, 400);
        clip.onseeked = () => { clip.playbackRate = 2; clip.play() };
        clip.onended = () => { clip.onseeked = null; clip.currentTime = clip.videoWidth / 320 };
    </script>"""
    assert numbers(studio.frames(VIDEO.format("") + script, duration=0.9)) == [
        0,
        3,
        6,
        6,
        72,
        78,
        84,
        30,
        30,
    ]


def test_a_clip_gives_the_page_its_length(studio, clip):
    assert len(studio.frames(VIDEO.format(""), duration=None)) == 30


DRAWINGS = {
    "2d": "const pen = canvas.getContext('2d'); const draw = () => pen.drawImage(clip, 0, 0);",
    "webgl": """const gl = canvas.getContext("webgl2", {antialias: false});
        const texture = gl.createTexture(), buffer = gl.createFramebuffer();
        const draw = () => {
          gl.bindTexture(gl.TEXTURE_2D, texture);
          gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, clip);
          gl.bindFramebuffer(gl.READ_FRAMEBUFFER, buffer);
          gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
          gl.blitFramebuffer(0, 0, 320, 180, 0, 180, 320, 0, gl.COLOR_BUFFER_BIT, gl.NEAREST) };""",
}


@pytest.mark.parametrize("schedule", ["requestAnimationFrame", "clip.requestVideoFrameCallback"])
@pytest.mark.parametrize("drawing", DRAWINGS)
def test_a_script_can_draw_from_a_clip(studio, clip, drawing, schedule):
    page = f"{CANVAS}{HIDDEN}<script>{DRAWINGS[drawing]} {schedule}(function go() {{ draw(); {schedule}(go) }})</script>"
    assert numbers(studio.frames(page, duration=0.6)) == [0, 3, 6, 9, 12, 15]


def test_a_picture_drawn_before_the_start_of_a_range_is_the_right_one(studio, clip):
    page = f"{CANVAS}{HIDDEN}<script>{DRAWINGS['2d']} setTimeout(draw, 550)</script>"
    assert (
        numbers(studio.frames(page, start=1, end=1.1))
        == numbers(studio.frames(page)[10:11])
        == [15]
    )


def test_a_clip_from_a_blob_plays(studio, clip):
    page = """<video id="clip" class="full" autoplay></video><script>
        fetch("clip.mp4").then(r => r.blob()).then(blob => { clip.src = URL.createObjectURL(blob) })</script>"""
    assert numbers(studio.frames(page, duration=0.3)) == [0, 3, 6]


def write_animation(path, **options):
    first, *rest = (Image.fromarray(numbered_picture(n)) for n in range(1, 4))
    path.parent.mkdir(exist_ok=True)
    first.save(
        path, save_all=True, append_images=rest, duration=[200, 100, 300], lossless=True, **options
    )


@pytest.mark.parametrize("suffix", ["gif", "png", "webp"])
def test_an_animated_image_follows_the_clock(either_capture, suffix):
    write_animation(either_capture.folder / f"page/a.{suffix}", loop=0)
    page = f'<script>setTimeout(() => document.body.innerHTML = "<img class=full src=a.{suffix}>", 100)</script>'
    frames = either_capture.frames(page, duration=1.3)
    assert is_colour(frames[0], BLACK)
    assert numbers(frames[1:]) == [1, 1, 2, 3, 3, 3] * 2


def test_an_animated_background_follows_the_clock_and_plays_as_often_as_it_says(studio):
    write_animation(studio.folder / "page/a.gif")
    frames = studio.frames('<div class="full" style="background: url(a.gif)"></div>', duration=0.9)
    assert numbers(frames) == [1, 1, 2, 3, 3, 3, 3, 3, 3]


def test_an_svg_image_that_animates_is_refused_with_the_way_out(studio):
    studio.write(
        "page/a.svg",
        '<svg xmlns="http://www.w3.org/2000/svg"><rect><animate attributeName="x"/></rect></svg>',
    )
    assert "inline" in studio.failure('<img src="a.svg">').message
