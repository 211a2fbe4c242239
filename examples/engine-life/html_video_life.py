"""A complete engine with no browser: Conway's Game of Life, from a plain-text `.cells` pattern."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from html_video_hookspecs import (
    Capabilities,
    Engine,
    Frame,
    FrameSource,
    HtmlVideoError,
    RenderJob,
    Size,
    Source,
    hookimpl,
)

html_video_api = 1

ROWS, COLUMNS = 54, 96


class Life(FrameSource):
    def __init__(self, job: RenderJob) -> None:
        self.size, self.fps = job.size or Size(1920, 1080), job.fps
        self.frame_count = job.frames_in(job.duration or 10)
        self._colours = np.array(
            [(11, 16, 28, 0 if job.alpha else 255), (91, 229, 160, 255)], np.uint8
        )
        self._cells, self._generation = np.zeros((ROWS, COLUMNS), np.uint8), 0
        lines = job.source.entry.read_text("utf-8-sig").splitlines()
        for row, line in enumerate(line.strip() for line in lines if not line.startswith("!")):
            if set(line) - set(".O"):
                raise HtmlVideoError(
                    "invalid-input", f'"{line}" is not a row.', "Use . and O alone."
                )
            for column, mark in enumerate(line):
                self._cells[(row + ROWS // 2) % ROWS, (column + COLUMNS // 2) % COLUMNS] = (
                    mark == "O"
                )

    def frames(self, start: int, stop: int) -> Iterator[Frame]:
        for number in range(start, stop):
            while self._generation < number:  # Also replays the frames before `start`.
                near = sum(
                    np.roll(self._cells, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1)
                )
                self._cells = np.where(near == 4, self._cells, near == 3)
                self._generation += 1
            picture = Image.fromarray(self._colours[self._cells]).resize(
                self.size, Image.Resampling.NEAREST
            )
            yield Frame(picture.tobytes(), self.size.width * 4, "rgba")


@hookimpl
def describe_engines() -> Iterable[Engine]:
    return [
        Engine(
            "life",
            "Game of Life",
            None,
            Capabilities(alpha=True, parallel=True, licensing="free-osi"),
        )
    ]


@hookimpl
def claim_source(path: Path, root: Path) -> Iterable[Source]:
    return [Source("life", path, root)] if path.suffix == ".cells" else []


@hookimpl
def render_frames(job: RenderJob) -> FrameSource:
    return Life(job)
