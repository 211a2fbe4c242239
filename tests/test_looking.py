"""frame, contact-sheet and audio-levels."""

import numpy as np
import pytest
from media_samples import number_shown, silence, steady, tone, write_clip, write_sound
from support import left_edge

from html_video_core.testing import read_frames
from html_video_hookspecs import HtmlVideoError

SLIDE = '<div class="box" style="animation: slide 2s linear both"></div>'


@pytest.mark.parametrize(("at", "position"), [(0, 0), (1, 100), ("25%", 50), (2, 590 / 3)])
def test_a_frame_is_the_videos_own(app, studio, at, position):
    result = app.call(
        "frame",
        source=studio.page(SLIDE),
        at=at,
        resolution="320x180",
        output=studio.folder / "a.png",
    )
    assert left_edge(read_frames(result.output_path)[0]) == pytest.approx(position, abs=0.5)


def test_a_moment_past_the_end_is_refused(app, studio):
    with pytest.raises(HtmlVideoError, match="0 to 2"):
        app.call("frame", source=studio.page(SLIDE), at=3, resolution="320x180")


def test_a_contact_sheet_of_a_clip_has_its_frames_in_order_each_with_a_label(app, tmp_path):
    clip = write_clip(tmp_path / "a.mp4", steady(90, 30))
    result = app.call(
        "contact-sheet", source=clip, count=4, start=1, end=1.4, output=tmp_path / "a.png"
    )
    assert result.times == [1.1, 1.2, 1.3, 1.4]
    [sheet] = read_frames(result.output_path)
    corners = [(6 + row * 208, 6 + column * 326) for row in (0, 1) for column in (0, 1)]
    assert [number_shown(sheet[top : top + 180, left : left + 320]) for top, left in corners] == [
        33,
        36,
        39,
        42,
    ]
    labels = [sheet[top + 180 : top + 202, left : left + 60] for top, left in corners]
    assert len({label.tobytes() for label in labels}) == 4
    assert all(label[..., :3].max() > 200 for label in labels)


def test_levels_of_a_file_and_of_a_page(app, studio):
    sound = write_sound(
        studio.folder / "page/a.wav", tone(2, 997, 0.1), silence(1), tone(2, 997, 0.1)
    )
    levels = app.call("audio-levels", source=sound)
    # By BS.1770, a 997 Hz tone in both channels is as loud as its peak.
    assert levels.peak_db == pytest.approx(-20, abs=0.1)
    assert [levels.levels[5].loudness_lufs, levels.loudness_lufs] == pytest.approx(
        [-20, -20.3], abs=0.3
    )
    assert [(each.start_sec, each.end_sec) for each in levels.silences] == [(2, 3)]

    page = studio.page("<script>setTimeout(() => new Audio('a.wav').play(), 500)</script>")
    levels = app.call("audio-levels", source=page, duration=3, resolution="320x180")
    assert np.array([(each.start_sec, each.end_sec) for each in levels.silences]) == pytest.approx(
        np.array([(0, 0.5), (2.5, 3)])
    )
    assert not app.call("audio-levels", source=studio.page(SLIDE), resolution="320x180").has_audio
