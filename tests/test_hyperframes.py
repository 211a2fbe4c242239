import numpy as np
import pytest
from hyperframes.projects import BEEP, FOOTAGE, HIGH, LOW, build_projects
from media_samples import level, number_shown, onset, tone, write_sound
from support import BLACK, BLUE, BOX, GREEN, RED, is_colour, left_edge

from html_video_core.testing import EngineConformance, read_frames, read_sound

OWN_FORMAT = {"resolution": None, "duration": None, "fps": None}


@pytest.fixture(scope="module")
def projects(app, tmp_path_factory):
    return build_projects(tmp_path_factory.mktemp("projects"), app.context())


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


def test_relative_starts_and_a_length_from_the_timeline(studio, projects):
    frames = studio.frames(projects["titles"], **OWN_FORMAT)
    assert len(frames) == 61
    colours = [(204, 0, 0)] * 15 + [(0, 102, 0)] * 15 + [BLACK] * 6 + [(0, 0, 204)] * 25
    assert np.abs(frames[:, 5, 5, :3] - np.array(colours)).max() <= 3


@pytest.mark.parametrize("family", ["Inter", "Helvetica", "system-ui"])
def test_fonts_that_hyperframes_supplies_need_no_declaration(studio, font, family):
    studio.write("page/own.woff2", font)
    page = composition(f"""<style>@font-face {{ font-family: Own; font-weight: 700;
        src: url(own.woff2) }} p {{ position: absolute; margin: 0; font: bold 80px Own }}</style>
        <p>Rag 1</p><p style="top: 180px; font-family: {family}">Rag 1</p>""")
    [frame] = studio.frames(page, resolution=None, duration=0.1)
    assert frame[:180, :, 1].max() > 250
    assert np.abs(frame[:180].astype(int) - frame[180:]).mean() < 0.2


def test_footage_is_trimmed_sped_slowed_and_looped_with_its_sound(studio, projects):
    output = studio.render(projects["footage"], **OWN_FORMAT)
    frames, sound = read_frames(output), read_sound(output)
    trimmed, paced, looped = (
        [number_shown(frame[top:, left : left + 320]) for frame in frames]
        for top, left in [(0, 0), (0, 320), (180, 0)]
    )
    assert trimmed == [0] * 15 + list(range(30, 60)) + [0] * 15
    assert paced == [*range(0, 90, 2), *(n // 2 for n in range(15))]
    assert looped == list(range(75, 90)) * 4
    assert onset(sound) == pytest.approx(0.7, abs=0.005)
    levels = [level(sound, start, start + 0.4, FOOTAGE) for start in (0.2, 1.05, 1.55)]
    assert levels == pytest.approx([0, 0.25, 0], abs=0.01)


def test_sub_compositions_nest_and_their_hosts_cut_their_media(studio, projects):
    output = studio.render(projects["nested"], **OWN_FORMAT)
    frames, sound = read_frames(output), read_sound(output)
    shown = [number_shown(frame[:, :320]) for frame in frames]
    assert shown == [0] * 24 + list(range(30, 51)) + [0] * 15
    assert [left_edge(frames[n], 210) for n in (20, 27, 33)] == pytest.approx(
        [None, 100, 200], abs=0.5
    )
    for pitch, levels in {LOW: [0, 0.1, 0.1, 0], FOOTAGE: [0, 0, 0.5, 0]}.items():
        heard = [level(sound, start, start + 0.4, pitch) for start in (0.05, 0.55, 1.05, 1.55)]
        assert heard == pytest.approx(levels, abs=0.01)


def test_a_sub_composition_that_contains_itself_is_an_error(studio):
    host = '<div data-composition-id="part" data-composition-src="part.html" data-start="0"></div>'
    studio.write("page/part.html", f"<template><div>{host}</div></template>")
    assert "part.html contains itself" in studio.failure(composition(host)).message


def test_an_error_in_a_sub_composition_fails_the_render(studio):
    studio.write(
        "page/part.html",
        '<template><div data-composition-id="part"><script>absent()</script></div></template>',
    )
    host = '<div data-composition-id="part" data-composition-src="part.html" data-start="0"></div>'
    assert "absent is not defined" in studio.failure(composition(host)).message


@pytest.mark.parametrize("options", [{}, {"fps": 10, "workers": 2}])
def test_sound_follows_fades_gains_rates_and_lanes(studio, projects, options):
    sound = read_sound(studio.render(projects["mix"], **OWN_FORMAT | options))
    expected = {
        LOW: {0.2: 0.025, 0.6: 0.05, 1.2: 0.025, 1.8: 0},
        BEEP: {0.1: 0, 0.5: 0.45, 0.8: 0},
        HIGH: {0.3: 0.1, 1.25: 0.025, 1.8: 0.05},
    }
    for pitch, levels in expected.items():
        heard = {time: level(sound, time - 0.05, time + 0.05, pitch) for time in levels}
        assert heard == pytest.approx(levels, abs=0.003, rel=0.03)
    assert level(sound, 0.7, 0.8, HIGH) == pytest.approx(0.055, abs=0.008)
    assert onset(sound, after=0.15) == pytest.approx(0.215, abs=0.005)


def test_a_hidden_clip_is_silent(studio):
    write_sound(studio.folder / "page/tone.wav", tone(1))
    clips = """<audio src="tone.wav" data-start="0" data-hidden></audio>
        <audio src="tone.wav" data-start="1"></audio>"""
    assert onset(read_sound(studio.render(composition(clips)))) == pytest.approx(1, abs=0.005)


def test_variables_have_defaults_and_each_host_has_its_own(studio, projects):
    last = studio.frames(projects["variables"], **OWN_FORMAT, start=1.9)[-1]
    for (row, column), colour in {(5, 5): BLUE, (300, 60): GREEN, (300, 360): RED}.items():
        assert is_colour(last[row, column], colour)


def test_variables_are_typed_and_reach_the_page(studio, projects):
    def last_frame(*assignments):
        return studio.frames(projects["variables"], **OWN_FORMAT, start=1.9, var=assignments)[-1]

    still, moved = (last_frame("accent=black", "title=1", f"shift={n}") for n in (0, 200))
    assert is_colour(still[5, 5], BLACK)
    assert left_edge(moved, 65) - left_edge(still, 65) == pytest.approx(200, abs=1)
    assert is_colour(still[:150, 80:], BLACK)


def test_an_image_variable_takes_a_file_from_anywhere(studio):
    square = '<svg xmlns="http://www.w3.org/2000/svg" style="background: {}"/>'
    studio.write("page/own.svg", square.format("red"))
    given = studio.write("elsewhere/given.svg", square.format("blue"))
    page = composition("""<img class="full" src="own.svg" data-var-src="logo"
        data-composition-variables='[{"id": "logo", "type": "image", "default": "own.svg"}]'>""")
    assert is_colour(studio.frames(page, duration=0.1), RED)
    assert is_colour(studio.frames(page, duration=0.1, var=[f"logo={given}"]), BLUE)


@pytest.mark.parametrize("assignment", ["shift=far", "shift=301", "mood=sad", "titel=Hello"])
def test_variables_are_checked(studio, projects, assignment):
    error = studio.failure(projects["variables"], var=[assignment])
    assert error.code == "template-invalid"
    assert assignment.partition("=")[0] in error.message


def test_css_animations_are_timed_from_their_clip_at_the_roots_rate(studio, projects):
    frames = studio.frames(projects["adapters"], **OWN_FORMAT)
    assert len(frames) == 48
    assert [left_edge(frames[n]) for n in (11, 18, 24)] == pytest.approx([None, 100, 200], abs=0.5)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (
            "<audio id='voice' data-fx-chain='{}'></audio>",
            'audio effect chains (data-fx-chain on <audio id="voice">)',
        ),
        ("<div data-requires-webgpu></div>", "WebGPU"),
        ("<script>HyperShader = {}</script>", "shader transitions"),
        ("""<video data-automation='{"lanes": [{"target": "rate"}]}'></video>""", "speed ramps"),
        ('<p style="font-family: Nowhere Sans">Text</p>', '"Nowhere Sans" is not declared'),
        ('<div data-start="intro + 1" data-duration="1"></div>', "names no clip"),
        ('<div data-composition-id="a" data-composition-src="absent.html"></div>', "absent.html"),
        ('<audio src="absent.wav" data-start="0"></audio>', "absent.wav"),
        ("<div data-composition-variables='[{'></div>", "data-composition-variables"),
    ],
)
def test_what_cannot_be_rendered_is_refused_by_name(studio, body, cause):
    assert cause in studio.failure(composition(body)).message


class TestConformance(EngineConformance):
    engine = "hyperframes"

    @pytest.fixture(scope="class", autouse=True)
    @classmethod
    def _sources(cls, projects, tmp_path_factory):
        broken = tmp_path_factory.mktemp("broken") / "index.html"
        broken.write_text(composition("<div data-requires-webgpu></div>"))
        cls.broken_source = broken
        cls.source = cls.transparent_source = projects["nested"]
        cls.sounding_source = projects["mix"]
