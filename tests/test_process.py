"""However a render ends, an earlier file is intact and nothing is left behind."""

import asyncio
import contextlib
import json
import os
import resource
import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from support import BOX, PROGRAM, is_alive, left_edge

from html_video_core import HtmlVideo
from html_video_core.testing import read_frames
from html_video_hookspecs import HtmlVideoError

MOVING = '<div class="box" style="animation: slide 2s linear infinite"></div>'


class Running:
    """A long render over an earlier file, by the real program."""

    def __init__(self, studio, page=MOVING, options=(), **popen_options):
        self.output = studio.write("videos/out.mp4", "earlier")
        command = [PROGRAM, "render", studio.page(page), "--output", self.output, *options]
        command += ["--duration", "3000", "--resolution", "320x180", "--stream-progress"]
        self.process = psutil.Popen(command, stdout=subprocess.PIPE, text=True, **popen_options)
        self.children, self.folders = [], set()

    def wait_until_rendering(self):
        next(line for line in self.process.stdout if json.loads(line).get("frame"))
        self.children = self.process.children(recursive=True)
        for child in self.children:
            with contextlib.suppress(psutil.Error):
                self.folders |= {word for word in child.cmdline() if "/.html-video-" in word}
        assert {"Xvfb"} < {child.name() for child in self.children if child.is_running()}

    def end(self):
        """Returns the exit status and the last line, having checked that all is tidy."""
        lines = self.process.communicate(timeout=60)[0].splitlines()
        deadline = time.monotonic() + 20
        while self._remains() and time.monotonic() < deadline:
            time.sleep(0.05)
        assert self._remains() == []
        assert self.output.read_text() == "earlier"
        return self.process.returncode, json.loads(lines[-1]) if lines else {}

    def _remains(self):
        alive = list(filter(is_alive, self.children))
        strays = [path for path in self.output.parent.iterdir() if path != self.output]
        return alive + strays + [folder for folder in self.folders if os.path.exists(folder)]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_cancels(studio, number):
    running = Running(studio)
    running.wait_until_rendering()
    running.process.send_signal(number)
    status, last = running.end()
    assert (status, last["error"]) == (130, "cancelled")


def test_even_sigkill_during_an_endless_loop_leaves_nothing(studio):
    running = Running(
        studio, f"{MOVING}<script>setTimeout(() => {{ while (true); }}, 500)</script>"
    )
    running.wait_until_rendering()
    running.process.kill()
    assert running.end()[0] == -signal.SIGKILL


@pytest.mark.parametrize("victim", ["--type=renderer", "--user-data-dir", "-displayfd"])
def test_a_crash_is_a_coded_failure(studio, victim):
    running = Running(studio)
    running.wait_until_rendering()
    for child in running.children:
        with contextlib.suppress(psutil.Error):
            if victim in " ".join(child.cmdline()):
                child.kill()
    status, last = running.end()
    assert (status, last["error"]) == (1, "render-failed")
    assert "crashed" in last["message"]


def test_the_time_limit(studio):
    status, last = Running(studio, options=["--timeout", "2"]).end()
    assert (status, last["error"]) == (1, "render-timeout")


def test_a_full_disk(studio):
    """A limit on file size fails a write as a full disk does, and needs no privilege."""
    running = Running(studio, options=["--quality", "lossless"])
    running.wait_until_rendering()
    running.process.rlimit(resource.RLIMIT_FSIZE, (1000, 1000))
    status, last = running.end()
    assert (status, last["error"]) == (1, "disk-full")


@pytest.mark.parametrize(
    ("code", "waited_for"),
    [
        ("while (true);", "endless loop"),
        ("setTimeout(() => { while (true); }, 300)", "endless loop"),
        ("htmlVideo.waitFor(new Promise(() => {}))", "htmlVideo.waitFor"),
        (
            "setInterval(() => {}, 10); htmlVideo.waitFor(new Promise(() => {}))",
            "htmlVideo.waitFor",
        ),
        ("htmlVideo.onFrame(() => new Promise(() => {}))", "htmlVideo.onFrame"),
    ],
)
def test_a_stall_says_what_it_waited_for(studio, tmp_path, code, waited_for):
    with HtmlVideo(cwd=tmp_path, stall_timeout=3) as studio.app:
        error = studio.failure(f"<script>{code}</script>")
    assert error.code == "render-timeout"
    assert waited_for in error.message


def test_four_renders_at_once_give_four_right_files(app, studio):
    page = studio.page(f"{BOX}<script>box.style.left = htmlVideo.vars.x + 'px'</script>")

    def render(x):
        output = studio.folder / f"{x}.mp4"
        app.render(page, vars={"x": x}, duration=0.5, resolution="320x180", output=output)
        return left_edge(read_frames(output)[-1])

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(render, [10, 50, 90, 130])) == pytest.approx(
            [10, 50, 90, 130], abs=1
        )


def test_the_api_works_inside_a_running_event_loop(studio):
    async def as_in_a_notebook():
        return studio.frames(MOVING)

    assert left_edge(asyncio.run(as_in_a_notebook())[10]) == pytest.approx(100, abs=0.3)


def test_the_api_can_be_cancelled(studio):
    cancel = threading.Event()
    error = studio.failure(
        MOVING, duration=3000, cancel=cancel, on_progress=lambda p: p.frame and cancel.set()
    )
    assert error.code == "cancelled"


def test_closing_the_api_ends_its_browsers(studio, tmp_path):
    before = set(psutil.Process().children())
    with HtmlVideo(cwd=tmp_path) as studio.app:
        studio.render(BOX, duration=0.1)
        assert set(psutil.Process().children()) > before
    assert set(psutil.Process().children()) == before


def test_an_output_that_is_also_an_input_is_refused(studio):
    clip = studio.write("page/clip.mp4", "the user's only copy")
    with pytest.raises(HtmlVideoError, match="own inputs"):
        studio.render("<script>fetch('clip.mp4')</script>", output=clip, duration=0.1)
    assert clip.read_text() == "the user's only copy"
