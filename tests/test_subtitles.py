import random

import av
import numpy as np
import pytest
from support import BOX

from html_video_core.subtitles import read_subtitles, write_subtitles
from html_video_hookspecs import Caption, HtmlVideoError

SRT = "1\n00:00:00,300 --> 00:00:00,800\n<i>Café</i> & crème\n2024\n\n2\n00:00:01,000 --> 00:00:01,400\na < b {{x}}\n"
CAPTIONS = [Caption(0.3, 0.8, "Café & crème\n2024"), Caption(1, 1.4, "a < b {{x}}")]
VTT = """WEBVTT - a title

NOTE not shown

first
00:00.300 --> 00:00.800 align:start
<v Ann>Café &amp; crème</v>
2024

NOTE nor this

second
00:01.000 --> 00:01.400
a &lt; b {{x}}
"""


@pytest.mark.parametrize(
    "content",
    [
        SRT,
        VTT,
        VTT.encode("utf-8-sig"),
        SRT.encode("utf-16"),
        SRT.encode("cp1252"),
        SRT.replace("\n", "\r\n"),
        SRT.replace(",", ".").replace("\n\n", "\n"),
        "\n\n" + SRT.replace("\n\n", "\n \n\n").replace("00:00:", "0:00:"),
    ],
    ids=range(8),
)
def test_subtitles_read_the_same_however_they_were_saved(studio, content):
    assert read_subtitles(studio.write("a.srt", content)) == CAPTIONS


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("just words", "no subtitles"),
        (SRT.replace("01,400", "00,400"), "line 7"),
        (SRT.replace("-->", "->"), "line 2"),
    ],
)
def test_bad_subtitles_are_refused_with_their_line(studio, content, words):
    with pytest.raises(HtmlVideoError, match=words):
        read_subtitles(studio.write("a.srt", content))


@pytest.mark.parametrize("suffix", [".srt", ".vtt"])
def test_random_captions_survive_a_round_trip(tmp_path, suffix):
    chance = random.Random(3)
    starts = sorted(chance.randrange(8 * 20_000) / 8 for _ in range(200))
    captions = [
        Caption(t, t + 1.5, chance.choice(["12", "a & b", "x < y", "你好\n世界", "- Yes.\n- No."]))
        for t in starts
    ]
    write_subtitles(captions, tmp_path / f"a{suffix}")
    assert read_subtitles(tmp_path / f"a{suffix}") == captions


def test_burned_in_text_shows_on_its_own_frames(either_capture):
    frames = either_capture.frames(
        BOX, subtitles=either_capture.write("a.srt", SRT), resolution="640x360", start=0.2
    )
    assert [n + 2 for n, frame in enumerate(frames) if frame[180:, :, 1].max() > 200] == [
        3,
        4,
        5,
        6,
        7,
        10,
        11,
        12,
        13,
    ]
    assert (frames[:, 10, 10, 1] > 250).all()


def test_long_chinese_wraps_inside_the_safe_area_of_an_upright_video(studio):
    text = "这是一句很长很长的中文字幕中间没有任何空格所以必须自动换行才能放得下"
    subtitles = studio.write(
        "a.srt", f"1\n00:00:00,000 --> 00:00:01,000\n{text}\n".encode("gb18030")
    )
    page = '<body style="background: none">'
    [frame] = studio.frames(
        page, subtitles=subtitles, resolution="360x640", duration=0.1, output="out.png"
    )
    rows, columns = np.nonzero((frame[..., 1] > 200) & (frame[..., 3] > 200))
    assert 0.12 * 360 < columns.min() < columns.max() < 0.88 * 360
    assert rows.min() + 40 < rows.max() < 0.78 * 640
    assert frame[:300, :, 3].max() == 0


@pytest.mark.parametrize("output", ["out.mp4", "out.webm", "out.mov"])
def test_a_track(studio, output):
    path = studio.render(
        BOX, output=output, subtitles=studio.write("a.vtt", VTT), subtitle_mode="track"
    )
    with av.open(path) as container:
        stream = container.streams.subtitles[0]
        cues = [
            (float(p.pts * p.time_base), each.dialogue)
            for p in container.demux(stream)
            if p.size
            for each in p.decode()
        ]
    assert cues[0] == (0.3, "Café & crème\n2024".encode())
    assert cues[1][0] == 1


def test_a_sidecar_is_timed_from_the_start_and_never_replaces_its_source(studio):
    options = {"subtitles": studio.write("a.srt", SRT), "subtitle_mode": "sidecar"}
    studio.render(BOX, start=0.5, **options)
    assert read_subtitles(studio.result.subtitles_path) == [
        Caption(0, 0.3, CAPTIONS[0].text),
        Caption(0.5, 0.9, CAPTIONS[1].text),
    ]
    studio.render(BOX, output="a.mp4", duration=0.5, **options)
    with pytest.raises(HtmlVideoError, match="own inputs"):
        studio.render(BOX, output="a.mp4", start=0.5, **options)
    assert options["subtitles"].read_text() == SRT
