"""A storyboard renders each frame and sound where its file says."""

import json

import numpy as np
import pytest
from media_samples import level, number_shown, silence, steady, tone, write_clip, write_sound
from PIL import Image
from support import BLACK, BLUE, BOX, GREEN, RED, Studio, is_colour, left_edge

from html_video_core import HtmlVideo
from html_video_core.testing import EngineConformance, read_frames, read_sound

NATURAL = {"resolution": None, "fps": None, "duration": None}
SLIDE = (
    '<body style="background: none"><div class="box" style="animation: slide 2s linear both"></div>'
)


def flat(name, colour, **more):
    return {"id": name, "page": "flat.html", "vars": {"colour": colour}, "duration": 1, **more}


@pytest.fixture
def board(studio):
    studio.page(
        "<script>document.body.style.background = htmlVideo.vars.colour</script>", "flat.html"
    )
    studio.page(SLIDE, "slide.html")
    write_clip(studio.folder / "clip.mp4", steady(90, 30), sound=tone(3))

    def write(*scenes, **more):
        return studio.write(
            "a.storyboard.json",
            json.dumps(
                {"version": 1, "resolution": "320x180", "fps": 10, "scenes": scenes, **more}
            ),
        )

    return write


class TestConformance(EngineConformance):
    engine = "storyboard"

    @pytest.fixture(scope="class", autouse=True)
    @classmethod
    def _sources(cls, tmp_path_factory):
        files, tests = Studio(None, tmp_path_factory.mktemp("storyboard")), cls
        write_sound(files.folder / "a.wav", tone(1))
        scenes = [
            {"id": "a", "page": "slide.html", "duration": 0.5, "effects": {"blur": 1}},
            {"id": "b", "page": "slide.html"},
        ]
        text = json.dumps({"version": 1, "scenes": scenes, "audio": [{"path": "a.wav"}]})
        files.page(SLIDE.replace("linear both", "linear both; background: red"), "slide.html")
        tests.source = tests.transparent_source = tests.sounding_source = files.write(
            "a.storyboard.json", text
        )
        tests.broken_source = files.write("b.storyboard.json", text.replace("slide", "gone"))


@pytest.mark.parametrize("output", ["out.mp4", "out.webm", "out.mov"])
def test_joined_segments_have_no_gap_or_repeat(studio, board, output):
    cuts = [(0, 1), (1, 1 / 30), (1 + 1 / 30, 2 / 30), (1.1, 0.9)]
    path = board(
        *(
            {"id": f"s{n}", "media": "clip.mp4", "start": start, "duration": length}
            for n, (start, length) in enumerate(cuts)
        ),
        fps=30,
    )
    with HtmlVideo(cwd=studio.folder, cache_dir="cache", cache_size_mb=100) as studio.app:
        frames = studio.frames(path, output=output, quality="standard", **NATURAL)
    assert [number_shown(frame) for frame in frames] == list(range(60))
    sound = read_sound(studio.result.output_path)[0, 2400:93600]
    assert np.abs(sound - tone(2)[2400:93600]).max() < 0.08


def test_a_cut_in_the_sound_does_not_click(studio, board):
    path = board(
        {"id": "a", "media": "clip.mp4", "duration": 0.5},
        {"id": "b", "media": "clip.mp4", "start": 1.1, "duration": 0.5, "volume_db": -6},
        flat("c", "red"),
        fps=24,
    )
    sound = read_sound(studio.render(path, **NATURAL))
    assert np.abs(np.diff(sound[0])).max() < 0.045  # The tone's own steepest step is 0.029.
    assert [level(sound, start, start + 0.3) for start in (0.1, 0.6, 1.2)] == pytest.approx(
        [0.5, 0.25, 0], abs=0.02
    )


@pytest.mark.parametrize(
    ("transition", "left", "right"),
    [
        ({"type": "fade"}, (127, 0, 127), (127, 0, 127)),
        ({"type": "wipe"}, BLUE, RED),
        ({"type": "slide"}, RED, BLUE),
        ({"type": "wipe", "direction": "left"}, RED, BLUE),
    ],
)
def test_a_transition_overlaps_the_scene_before(studio, board, transition, left, right):
    frames = studio.frames(
        board(flat("a", "red"), flat("b", "blue", transition=transition | {"duration": 0.5})),
        **NATURAL,
    )
    assert (len(frames), is_colour(frames[:5], RED), is_colour(frames[10:], BLUE)) == (
        15,
        True,
        True,
    )
    assert (is_colour(frames[7, :, :158], left), is_colour(frames[7, :, 162:], right)) == (
        True,
        True,
    )


def test_an_overlay_shows_over_scenes_at_its_own_time(studio, board):
    overlay = {"id": "o", "page": "slide.html", "at": 0.5, "start": 0.2, "duration": 1}
    frames = studio.frames(
        board(flat("a", "red"), flat("b", "blue"), overlays=[overlay]), **NATURAL
    )
    assert [left_edge(frame) for frame in frames] == pytest.approx(
        [None] * 5 + list(range(20, 120, 10)) + [None] * 5, abs=0.3
    )
    assert (is_colour(frames[9, 30:], RED), is_colour(frames[10, 30:], BLUE)) == (True, True)


def test_effects_and_keyframes(studio, board):
    effects = {
        "scale": 0.5,
        "x": [{"at": 0, "value": -0.25}, {"at": 0.5, "value": 0.25}],
        "opacity": [{"at": 0.5, "value": 1}, {"at": 0.9, "value": 0}],
    }
    frames = studio.frames(
        board(
            flat("a", "lime", effects=effects), {"id": "b", "page": "slide.html", "duration": 0.1}
        ),
        **NATURAL,
    )
    assert [left_edge(frame, 90) for frame in frames[:6]] == pytest.approx(range(0, 161, 32), abs=1)
    assert (is_colour(frames[7, 90, 200], (0, 127, 0)), is_colour(frames[5, :44], BLACK)) == (
        True,
        True,
    )
    studio.page(BOX, "box.html")
    [frame] = studio.frames(
        board({"id": "a", "page": "box.html", "duration": 0.1, "effects": {"blur": 24}}), **NATURAL
    )
    assert 80 < frame[5, 20, 0] < 170


@pytest.mark.parametrize(("fit", "side"), [("cover", GREEN), ("contain", BLACK)])
def test_a_picture_and_a_clip_are_fitted(studio, board, fit, side):
    Image.new("RGB", (50, 50), GREEN).save(studio.folder / "a.png")
    scenes = [
        {"id": "a", "media": "a.png", "duration": 0.1, "fit": fit},
        {"id": "b", "media": "clip.mp4", "duration": 0.1, "fit": fit},
    ]
    still, clip = studio.frames(board(*scenes), **NATURAL | {"resolution": "320x100"})
    assert (is_colour(still[50, 5], side), is_colour(still[50, 160], GREEN)) == (True, True)
    assert is_colour(clip[90, 5], (200, 0, 0) if fit == "cover" else BLACK, 5)


def test_shared_variables_reach_those_that_declare_them_and_can_be_overridden(studio, board):
    body = "<script>document.body.style.background = htmlVideo.vars.colour ?? 'black'</script>"
    for name, properties in [("takes", {"colour": {"type": "string"}}), ("other", {"size": {}})]:
        studio.template(
            body,
            f"templates/{name}",
            inputs={"schema": {"additionalProperties": False, "properties": properties}},
        )
    scenes = [
        {"id": name, "template": template, "duration": 0.1}
        for name, template in [("a", "takes"), ("b", "other"), ("c", "takes")]
    ]
    with HtmlVideo(cwd=studio.folder) as studio.app:
        frames = studio.frames(
            board(*scenes, vars={"colour": "red"}), var=["c.colour=blue"], **NATURAL
        )
    assert [
        is_colour(frame, colour) for frame, colour in zip(frames, [RED, BLACK, BLUE], strict=True)
    ] == [True] * 3


def test_music_ducks_under_speech_and_subtitles_show(studio, board):
    write_sound(studio.folder / "music.wav", tone(1, 1000, 0.4))
    write_sound(studio.folder / "voice.wav", silence(1), tone(1))
    studio.write("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nHello\n")
    tracks = [
        {"path": "music.wav", "loop": True, "duck": True, "fade_out": 0.5},
        {"path": "voice.wav"},
    ]
    path = studio.render(
        board(flat("a", "black", duration=4), audio=tracks, subtitles="a.srt"), **NATURAL
    )
    sound = read_sound(path)
    assert [
        level(sound, start, start + 0.5, 1000) for start in (0.2, 1.2, 2.8, 3.5)
    ] == pytest.approx([0.4, 0.1, 0.4, 0.2], abs=0.02)
    assert np.flatnonzero(read_frames(path)[..., 1].max(axis=(1, 2)) > 100).tolist() == list(
        range(10, 20)
    )


def test_it_can_be_looked_at_and_checked(app, studio, board):
    studio.page('<p id="faint" style="color: #111; font-size: 20px">Hard to see</p>', "faint.html")
    path = board(
        {"id": "talk", "media": "clip.mp4", "duration": 1},
        {"id": "end", "page": "faint.html", "duration": 1},
    )
    assert (
        number_shown(
            read_frames(
                app.call("frame", source=path, at=0.5, output=studio.folder / "a.png").output_path
            )[0]
        )
        == 15
    )
    assert [(found.code, found.selector) for found in app.call("check", source=path).findings] == [
        ("low-contrast", "end: #faint")
    ]


@pytest.mark.parametrize(
    ("scenes", "words"),
    [
        ([flat("a", "red", duraton=1)], "scenes[0].duraton: unknown key (did you mean duration?)"),
        ([flat("a", "red"), flat("a", "red")], "used 2 times"),
        ([flat("a", "red", media="clip.mp4")], "exactly one"),
        ([flat("a", "red", effects={"opacity": 2})], "effects.opacity"),
        (
            [flat("a", "red"), flat("b", "red", transition={"type": "fade", "duration": 2})],
            "b: its transition",
        ),
        ([{"id": "a", "media": "clip.mp4", "start": 9}], "lasts only 3 s"),
        ([{"id": "a", "template": "number-counter"}], "a: value: is required"),
        ([], "no scenes"),
    ],
)
def test_a_fault_is_named_with_its_scene(studio, board, scenes, words):
    assert words in studio.failure(board(*scenes), **NATURAL).message
