from fractions import Fraction

import av
import numpy as np
import pytest
from PIL import Image
from support import BOX, is_colour, left_edge

from html_video_core.testing import psnr, read_frames

SLIDE = '<div class="box" style="animation: slide 2s linear"></div>'
OUTPUTS = {
    "mp4": ("out.mp4", "h264"),
    "webm": ("out.webm", "vp9"),
    "webm-alpha": ("out.webm", "vp9"),
    "mov": ("out.mov", "prores"),
    "gif": ("out.gif", "gif"),
    "apng": ("out.png", "apng"),
    "png-sequence": ("out", None),
}


@pytest.mark.parametrize("name", OUTPUTS)
def test_every_format_holds_the_right_frames_in_the_right_colours(studio, name):
    output, codec = OUTPUTS[name]
    page = f'{SLIDE}<div class="full" style="top: 90px; background: rgb(30, 144, 255)"></div>'
    path = studio.render(page, output=output, format=name, quality="standard")
    frames = read_frames(path)
    assert [np.argmax(frame[10, :, 1] > 128) for frame in frames] == list(range(0, 150, 10))
    assert is_colour(frames[:, 140, 160], (30, 144, 255, 255))
    if codec:
        with av.open(path) as container:
            assert container.streams.video[0].name == codec


@pytest.mark.parametrize("name", ["webm-alpha", "mov", "apng", "png-sequence"])
def test_transparency_is_kept_with_no_dark_fringe(studio, name):
    page = """<body style="background: none"><div style="position: absolute; left: 101px; top: 41px;
        width: 80px; height: 80px; border-radius: 20px; background: rgb(255 200 0 / 50%)"></div>"""
    frame = studio.frames(
        page, output=OUTPUTS[name][0], format=name, quality="standard", duration=0.2
    )[1]
    assert is_colour(frame[80, 140], (255, 200, 0, 128))
    assert frame[10, 10, 3] == 0
    assert is_colour(frame[frame[..., 3] > 60], (255, 200, 0), 14)


def test_a_gif_has_its_own_palette_and_the_right_length(studio):
    page = '<div class="full" style="background: linear-gradient(90deg, #123, #f96)"></div>' + SLIDE
    exact = studio.frames(page, fps=30, duration=1)
    path = studio.render(page, output="out.gif", fps=30, duration=1)
    assert psnr(read_frames(path), exact) > 40
    with Image.open(path) as image:
        delays = [(image.seek(n), image.info["duration"])[1] for n in range(image.n_frames)]
        assert (sum(delays), image.info["loop"]) == (1000, 0)
    path.unlink()
    (studio.folder / "out.mp4").unlink()
    assert studio.failure(page, output="fast.gif", fps=60).code == "unsupported-format"


def test_a_sequence_leaves_other_files_and_no_frames_of_an_earlier_one(studio):
    notes, photo = (
        studio.write("frames/notes.txt", "mine"),
        studio.write("frames/photo.png", "mine"),
    )
    studio.render(BOX, output="frames", format="png-sequence", duration=0.5)
    studio.render(BOX, output="frames", format="png-sequence", duration=0.2)
    assert notes.read_text() == photo.read_text() == "mine"
    assert sorted(p.name for p in notes.parent.iterdir()) == [
        "frame_000000.png",
        "frame_000001.png",
        "notes.txt",
        "photo.png",
    ]


def test_a_rational_rate_is_exact(studio):
    path = studio.render(SLIDE, fps="30000/1001", duration=1.001)
    with av.open(path) as container:
        assert container.streams.video[0].average_rate == Fraction(30000, 1001)
    frames = read_frames(path)
    assert (len(frames), left_edge(frames[29])) == (30, pytest.approx(29 * 100.1 / 30, abs=0.3))


@pytest.mark.parametrize("output", ["out.mp4", "out.webm"])
def test_each_quality_is_closer_than_the_one_before(studio, output):
    page = f'<p style="font: 12px serif; animation: slide 2s linear">{"Sphinx of black quartz. " * 40}</p>'
    *lossy, exact = (
        studio.frames(page, output=output, quality=q)
        for q in ("draft", "standard", "high", "lossless")
    )
    draft, standard, high = (psnr(frames, exact) for frames in lossy)
    assert draft < standard < high
