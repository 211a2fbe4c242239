import pytest
from support import BLUE, BOX, RED, is_colour, left_edge


def composition(body, script=""):
    return f"""<div data-composition-id="main" data-start="0" data-duration="2" data-width="640"
        data-height="360" style="width: 640px; height: 360px" {"" if script else "data-no-timeline"}
        >{body}</div>{script}"""


def test_a_paused_timeline_is_sought_and_the_root_gives_size_and_length(studio, npm_file):
    studio.write("page/gsap.js", npm_file("gsap@3.13.0", "dist/gsap.min.js").read_bytes())
    script = """<script src="gsap.js"></script><script>window.__timelines.main =
        gsap.timeline({paused: true}).to("#box", {x: 200, duration: 2, ease: "none"})</script>"""
    frames = studio.frames(composition(BOX, script), resolution=None, duration=None)
    assert (studio.result.engine, studio.result.has_audio) == ("hyperframes", False)
    assert frames.shape[:3] == (20, 360, 640)
    assert [left_edge(frame) for frame in frames] == pytest.approx(range(0, 200, 10), abs=0.3)


def test_clips_come_and_go_on_time(studio):
    clips = """<div class="clip full" data-start="0" data-duration="1" style="background: red"></div>
        <div class="clip full" data-start="1" data-duration="1" style="background: blue"></div>"""
    frames = studio.frames(composition(clips))
    assert is_colour(frames[:10], RED)
    assert is_colour(frames[10:], BLUE)


def test_a_template_that_names_the_engine_but_is_a_plain_page_renders(studio):
    folder = studio.template(
        '<div class="box" style="animation: slide 2s linear"></div>', engine="hyperframes"
    )
    assert left_edge(studio.frames(folder)[10]) == pytest.approx(100, abs=0.3)


def test_the_engine_option_overrides_the_guess(studio):
    studio.render(composition(BOX), engine="html", duration=0.1)
    assert studio.result.engine == "html"
