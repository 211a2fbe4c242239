"""A stale hit is a wrong video, so a change to any input must miss."""

import json
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from media_samples import steady, tone, write_clip, write_sound
from support import BLUE, GREEN, is_colour

from html_video_core import HtmlVideo, caching, encoding
from html_video_core.browser.page_source import PageSource
from html_video_core.testing import read_frames

PAGE = """<link rel="stylesheet" href="a.css"><video src="a.mp4" hidden></video>
    <script>setTimeout(() => fetch("late.json"), 100); fetch("optional.json"); fetch(htmlVideo.vars.file ?? "a.css")</script>"""
SRT = "1\n00:00:00,000 --> 00:00:01,000\n%s\n"


def settled():
    """A file that was saved as a render began is not trusted to be the one that was read."""
    time.sleep(0.03)


@pytest.fixture(scope="module")
def cached_app(tmp_path_factory):
    with HtmlVideo(
        cwd=tmp_path_factory.mktemp("cached"), cache_dir="cache", cache_size_mb=100
    ) as app:
        yield app


@pytest.fixture
def cached(studio, cached_app):
    studio.app = cached_app
    return studio


@pytest.fixture
def drawn(monkeypatch):
    """The frames that a browser was asked for, as (variables, start, stop)."""
    calls, frames = [], PageSource.frames

    def spy(self, start, stop):
        calls.append((self._job.variables, start, stop))
        return frames(self, start, stop)

    monkeypatch.setattr(PageSource, "frames", spy)
    return calls


def same_size_and_time(path, text):
    before = path.stat()
    path.write_text(text)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_every_input_counts_and_nothing_else_does(cached, monkeypatch, tmp_path):
    folder = cached.template(PAGE, inputs={"schema": {"properties": {"file": {"format": "file"}}}})
    write_clip(folder / "a.mp4", steady(3, 10))
    for name in ("a.css", "late.json"):
        (folder / name).write_text("/* a */")
    options = {
        "duration": 0.2,
        "vars": {"file": cached.write("named.txt", "a")},
        "audio": [write_sound(tmp_path / "a.wav", tone(1))],
    }
    options |= {"subtitles": cached.write("a.srt", SRT % "a"), "subtitle_mode": "track"}
    monkeypatch.setattr(caching.keys, "_FONT_FOLDERS", [str(tmp_path / "fonts")])

    def hits(**more):
        settled()
        cached.render(folder, **options | more)
        return cached.result.cached

    assert (hits(), hits(), hits(output="other.mp4")) == (False, True, True)
    (folder / "a.css").touch()
    (folder / "unused.txt").write_text("a")
    assert hits()
    changes = {
        "page": lambda: cached.page(PAGE + " ", "templates/sample/index.html"),
        "style": lambda: same_size_and_time(folder / "a.css", "/* b */"),
        "loaded late": lambda: (folder / "late.json").write_text("1"),
        "was absent": lambda: (folder / "optional.json").write_text("1"),
        "clip": lambda: write_clip(folder / "a.mp4", steady(4, 10)),
        "named file": lambda: cached.write("named.txt", "b"),
        "sound": lambda: write_sound(tmp_path / "a.wav", tone(1, 900)),
        "subtitles": lambda: cached.write("a.srt", SRT % "b"),
        "manifest": lambda: cached.template(
            PAGE + " ",
            inputs={"schema": {"properties": {"file": {"format": "file"}, "x": {"default": 1}}}},
        ),
        "fonts": lambda: cached.write("fonts/new.ttf", "a"),
    }
    assert [name for name, change in changes.items() if (change(), hits())[1]] == []
    others = [
        {"var": ["x=2"]},
        {"fps": 20},
        {"resolution": "160x90"},
        {"duration": 0.3},
        {"start": 0.1},
        {"quality": "draft"},
    ]
    others += [
        {"output": "a.webm"},
        {"audio_volume_db": -3},
        {"capture": "screenshot"},
        {"no_cache": True},
    ]
    assert [each for each in others if hits(**each)] == []
    assert hits()


def test_another_browser_or_date_misses(cached, tmp_path):
    page = cached.page("")
    browser = cached.write(
        "browser", f'#!/bin/sh\nexec {cached.app.call("doctor").checks[1].value} "$@"'
    )
    browser.chmod(0o755)

    def hits(**settings):
        settled()
        with HtmlVideo(
            cwd=tmp_path, cache_dir="cache", cache_size_mb=9, browser=browser, **settings
        ) as cached.app:
            cached.render(page, duration=0.1)
        return cached.result.cached

    assert (hits(), hits(), hits(page_date="2030-01-01")) == (False, True, False)
    browser.write_text(browser.read_text() + " ")
    assert not hits()


def test_a_live_answer_or_a_file_saved_meanwhile_is_not_cached(cached, remote):
    page = cached.page(
        f'<script>fetch("{remote.serve("/", "1", **{"Cache-Control": "no-store"})}")</script>'
    )
    for _ in range(2):
        settled()
        cached.render(page, duration=0.1, allow_host=[remote.host])
    assert not cached.result.cached

    page = cached.page('<body style="background: blue">')
    settled()
    cached.render(
        page,
        on_progress=lambda progress: (
            progress.pct == 10 and cached.page('<body style="background: lime">')
        ),
    )
    assert is_colour(cached.frames(page), GREEN)


def test_only_a_changed_scene_is_rendered_again(cached, drawn):
    cached.page(
        "<script>document.body.style.background = htmlVideo.vars.colour; htmlVideo.setDuration(0.3)</script>",
        "flat.html",
    )

    def render(*colours):
        scenes = [
            {"id": colour, "page": "flat.html", "vars": {"colour": colour}} for colour in colours
        ]
        path = cached.write("a.storyboard.json", json.dumps({"version": 1, "scenes": scenes}))
        settled()
        drawn.clear()
        return cached.frames(path, duration=None), [variables["colour"] for variables, *_ in drawn]

    assert render("red", "white", "blue")[1] == ["red", "white", "blue"]
    frames, rendered = render("blue", "lime", "red")
    assert (rendered, is_colour(frames[:3], BLUE), is_colour(frames[3:6], GREEN)) == (
        ["lime"],
        True,
        True,
    )
    cached.page("<script>htmlVideo.setDuration(0.1)</script>", "flat.html")
    frames, rendered = render("blue", "lime", "red")
    assert (len(frames), len(rendered)) == (3, 3)


def test_an_interrupted_render_resumes(cached, drawn, monkeypatch):
    monkeypatch.setattr(encoding, "_SEGMENT_FRAMES", 5)
    page, cancel = (
        cached.page('<div class="box" style="animation: slide 2s linear"></div>'),
        threading.Event(),
    )
    frames = PageSource.frames
    monkeypatch.setattr(
        PageSource,
        "frames",
        lambda self, start, stop: (start == 10 and cancel.set()) or frames(self, start, stop),
    )
    settled()
    assert cached.failure(page, cancel=cancel).code == "cancelled"
    drawn.clear()
    resumed = cached.frames(page)
    assert [span for _, *span in drawn] == [[10, 15]]
    assert np.array_equal(resumed, cached.frames(page, no_cache=True))


def test_it_stays_in_bounds_under_concurrent_use_and_can_be_cleared(studio, tmp_path):
    page = studio.page(
        "<script>document.body.style.background = `rgb(${htmlVideo.vars.red} 0 0)`</script>"
    )
    settled()
    with HtmlVideo(cwd=tmp_path, cache_dir="cache", cache_size_mb=0.012) as video:

        def render(number):
            result = video.render(
                page,
                vars={"red": number % 6 * 40},
                duration=0.2,
                resolution="64x64",
                output=f"{number}.mp4",
            )
            return int(read_frames(result.output_path)[0, 0, 0, 0])

        with ThreadPoolExecutor(3) as threads:
            assert list(threads.map(render, range(12))) == pytest.approx(
                [n % 6 * 40 for n in range(12)], abs=3
            )
        info = video.call("cache info")
        assert (0 < info.entries < 6, info.size_mb <= 0.012) == (True, True)
        assert video.call("cache clear").entries == 0
