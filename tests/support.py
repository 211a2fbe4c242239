"""Writes small pages, renders them, and reads their pixels."""

import json
import sys
import textwrap
import time
from pathlib import Path

import attrs
import numpy as np
import psutil
import pytest
import yaml

from html_video_core.testing import read_frames
from html_video_hookspecs import HtmlVideoError

REPOSITORY = Path(__file__).parents[1]
PATIENCE_SECONDS = 60
PROGRAM = Path(sys.executable).with_name("html-video")

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
BLACK, WHITE = (0, 0, 0), (255, 255, 255)

# A black 320x180 page. `.box` is a white square, and `slide` takes it 200 px right.
STYLE = """<style>
  body { margin: 0; background: black; color: white }
  .box { position: absolute; left: 0; top: 0; width: 20px; height: 20px; background: white }
  .full { position: absolute; inset: 0; width: 100%; height: 100%; border: 0 }
  @keyframes slide { to { transform: translateX(200px) } }
</style>"""
BOX = '<div id="box" class="box"></div>'


@attrs.frozen
class Result:
    status: int
    stdout: str
    stderr: str

    @property
    def json(self):
        return json.loads(self.stdout)


class Studio:
    """Renders pages from a test's own folder."""

    def __init__(self, app, folder, **options):
        self.app, self.folder, self.options = app, folder, options
        self.result = None

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def page(self, body, name="page/index.html"):
        return self.write(name, f"<!doctype html>{STYLE}<body>{body}")

    def template(self, body=BOX, name="templates/sample", more=(), **manifest):
        self.page(body, f"{name}/index.html")
        size = {"resolution": {"default": {"width": 320, "height": 180}}}
        manifest = {
            "spec_version": 1,
            "id": Path(name).name,
            "name": "Sample",
            "engine": "html",
            "source_entry": "index.html",
            **manifest,
            **dict(more),
            "output": size | manifest.get("output", {}),
        }
        return self.write(f"{name}/template.html-video.yaml", yaml.safe_dump(manifest)).parent

    def render(self, source, output="out.mp4", **options):
        """`source` is a path, or the body of a page. Returns the output's path."""
        defaults = {"resolution": "320x180", "fps": 10, "duration": 1.5, "quality": "lossless"}
        source = self.page(source) if isinstance(source, str) else source
        self.result = self.app.render(
            source, output=self.folder / output, **defaults | self.options | options
        )
        return self.result.output_path

    def frames(self, source, **options):
        return read_frames(self.render(source, **options))

    def failure(self, source, **options):
        with pytest.raises(HtmlVideoError) as raised:
            self.render(source, **options)
        assert not list(self.folder.glob("out*")) + list(self.folder.glob(".html-video*"))
        return raised.value

    def warnings(self, code):
        return [found.message for found in self.result.diagnostics if found.code == code]


def left_edge(frame, row=10):
    """Where the first bright thing in a row begins, to a fraction of a pixel."""
    brightness = frame[row, :, 1].astype(float) / 255
    bright = np.flatnonzero(brightness > 0.02)
    return bright[0] + 1 - brightness[bright[0]] if bright.size else None


def is_colour(pixels, colour, tolerance=3):
    return bool(
        (np.abs(np.asarray(pixels)[..., : len(colour)].astype(int) - colour) <= tolerance).all()
    )


def install_plugin(folder, name, source, distribution=None):
    """A real distribution in `folder`, found once that is on PYTHONPATH."""
    module = f"plugin_{name.replace('-', '_')}"
    distribution = distribution or module
    info = folder / f"{distribution}-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {distribution}\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[html_video]\n{name} = {module}\n")
    (folder / f"{module}.py").write_text(
        "from html_video_hookspecs import *\n" + textwrap.dedent(source)
    )


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def eventually(is_true):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (answer := is_true()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.05)
    return answer
