"""Cut points, on footage whose cuts and pauses are known. tests/benchmarks has ten minutes of it."""

import numpy as np
import pytest
from known_footage import FPS, pauses_in, write_footage
from media_samples import silence, steady, tone, write_clip, write_sound

from html_video_hookspecs import HtmlVideoError


@pytest.fixture(scope="module")
def footage(tmp_path_factory):
    path = tmp_path_factory.mktemp("footage") / "footage.mp4"
    return path, write_footage(path, 60)


def test_cuts_and_pauses_are_found_and_motion_and_flashes_are_not(app, footage):
    path, truth = footage
    cuts = app.call("storyboard cuts", media=path)
    assert min(truth.distractions, len(truth.pauses)) >= 7
    assert cuts.shot_changes == pytest.approx(truth.cuts, abs=0.5 / FPS)
    assert np.array(pauses_in(cuts.pieces)) == pytest.approx(np.array(truth.pauses), abs=0.1)
    ends = [piece.start_sec + piece.duration_sec for piece in cuts.pieces]
    assert ends == pytest.approx([*(p.start_sec for p in cuts.pieces[1:]), cuts.duration_sec])
    assert cuts.pieces[-1].shot == len(truth.cuts) + 1


def test_a_stretch_keeps_the_footages_own_times(cli, footage):
    path, truth = footage
    cuts = cli("storyboard", "cuts", path, "--start", 20, "--end", 40, "--json").json
    inside = [time for time in truth.cuts if 20 < time < 40]
    assert cuts["shot_changes"] == pytest.approx(inside, abs=0.5 / FPS)
    assert sum(piece["duration_sec"] for piece in cuts["pieces"]) == pytest.approx(20)


def test_a_pause_that_begins_at_a_cut_leaves_no_stray_frames(app, tmp_path):
    def picture(number):
        return np.full((180, 320, 4), 40 if number < 25 else 200, np.uint8)

    sound = np.concatenate([tone(25 / 30), silence(1), tone(1)])
    path = write_clip(tmp_path / "a.mp4", steady(85, 30), picture=picture, sound=sound)
    pieces = app.call("storyboard cuts", media=path).pieces
    assert [(piece.shot, piece.is_pause) for piece in pieces] == [(1, False), (2, True), (2, False)]


def test_sound_alone_and_pictures_alone(app, tmp_path):
    talk = write_sound(tmp_path / "a.wav", tone(1), silence(0.4), tone(1), silence(1), tone(1))
    assert pauses_in(app.call("storyboard cuts", media=talk).pieces) == [(2.4, 3.4)]
    assert len(pauses_in(app.call("storyboard cuts", media=talk, min_pause=0.3).pieces)) == 2
    mute = write_clip(tmp_path / "a.mp4", steady(30, 30))
    assert [p.is_pause for p in app.call("storyboard cuts", media=mute).pieces] == [False]


@pytest.mark.parametrize("params", [{"start": 70}, {"min_pause": 0.1}, {"media": __file__}])
def test_bad_input_is_refused(app, footage, params):
    with pytest.raises(HtmlVideoError) as raised:
        app.call("storyboard cuts", **{"media": footage[0]} | params)
    assert raised.value.code == "invalid-input"
