"""What every engine must do, as pytest tests."""

import hashlib
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import psutil
import pytest

from html_video_hookspecs import HtmlVideoError

from ..app import HtmlVideo
from .decoding import Pixels, read_frames, read_sound


class EngineConformance:
    """Subclass it under a name that begins with `Test`, and set the attributes."""

    engine: ClassVar[str]
    source: ClassVar[Path]
    """It lasts a second or more, and differs on each of its first ten frames."""
    broken_source: ClassVar[Path]
    """The engine claims it, and cannot render it."""
    transparent_source: ClassVar[Path | None] = None
    """Needed if the engine claims `alpha`: partly clear, and partly not."""
    sounding_source: ClassVar[Path | None] = None
    """Needed if the engine claims `audio`: audible in its first second."""

    @classmethod
    def open_video(cls) -> HtmlVideo:
        """Replace it to test an engine that is not installed, or with settings."""
        return HtmlVideo(cache_size_mb=0)

    @pytest.fixture(scope="class")
    @classmethod
    def video(cls) -> Iterator[HtmlVideo]:
        with cls.open_video() as video:
            yield video

    @pytest.fixture(scope="class")
    @classmethod
    def capabilities(cls, video: HtmlVideo) -> dict[str, Any]:
        [entry] = [each for each in video.call("list-engines").engines if each.id == cls.engine]
        assert entry.installed
        return dict(entry.capabilities)

    @pytest.fixture(scope="class")
    @classmethod
    def whole(cls, video: HtmlVideo, tmp_path_factory: pytest.TempPathFactory) -> Pixels:
        return cls.frames(video, tmp_path_factory.mktemp("whole"))

    @classmethod
    def frames(
        cls, video: HtmlVideo, folder: Path, source: Path | None = None, **options: Any
    ) -> Pixels:
        """The first second, small and lossless."""
        options = {
            "resolution": "320x180",
            "fps": 30,
            "end": 1,
            "workers": 1,
            "output": folder / "out.mp4",
        } | options
        result = video.render(source or cls.source, example=True, quality="lossless", **options)
        assert result.engine == cls.engine
        return read_frames(result.output_path)

    def test_it_gives_the_size_and_number_of_frames_asked_for(self, whole: Pixels) -> None:
        assert whole.shape[:3] == (30, 180, 320)
        assert len({frame.tobytes() for frame in whole[:10]}) == 10

    def test_a_second_render_is_identical(
        self, video: HtmlVideo, whole: Pixels, tmp_path: Path
    ) -> None:
        assert np.array_equal(self.frames(video, tmp_path), whole)

    def test_a_range_is_those_frames_of_the_whole_in_order(
        self, video: HtmlVideo, whole: Pixels, tmp_path: Path
    ) -> None:
        assert np.array_equal(self.frames(video, tmp_path, start=0.2, end=0.7), whole[6:21])

    def test_it_takes_the_length_asked_for(self, video: HtmlVideo, tmp_path: Path) -> None:
        assert len(self.frames(video, tmp_path, duration=0.5)) == 15

    def test_workers_give_the_same_frames(
        self, video: HtmlVideo, whole: Pixels, tmp_path: Path
    ) -> None:
        assert np.array_equal(self.frames(video, tmp_path, workers=2), whole)

    def test_cancelling_leaves_nothing(self, tmp_path: Path) -> None:
        cancel, before = threading.Event(), set(psutil.Process().children(recursive=True))

        def cancel_once_rendering(progress: Any) -> None:
            if progress.stage == "rendering":
                cancel.set()

        with self.open_video() as video, pytest.raises(HtmlVideoError) as raised:
            self.frames(video, tmp_path, cancel=cancel, on_progress=cancel_once_rendering)
        assert raised.value.code == "cancelled"
        assert not list(tmp_path.iterdir())
        assert not [p for p in psutil.Process().children() if p not in before]

    def test_a_broken_source_is_a_coded_error(self, video: HtmlVideo, tmp_path: Path) -> None:
        with pytest.raises(HtmlVideoError) as raised:
            self.frames(video, tmp_path, self.broken_source)
        assert "failed in render_frames" not in raised.value.message, (
            "raise HtmlVideoError yourself"
        )
        assert "No installed engine" not in raised.value.message, (
            "the engine must claim broken_source"
        )
        assert raised.value.code not in ("engine-not-installed", "render-timeout")
        assert not list(tmp_path.iterdir())

    def test_the_source_is_untouched(self, video: HtmlVideo, tmp_path: Path) -> None:
        folder = self.source if self.source.is_dir() else self.source.parent
        before = _contents(folder)
        self.frames(video, tmp_path, end=0.1)
        assert _contents(folder) == before

    def test_its_claim_about_alpha_is_true(
        self, video: HtmlVideo, capabilities: dict[str, Any], tmp_path: Path
    ) -> None:
        options: dict[str, Any] = {"output": tmp_path / "out.apng", "start": 0.9}
        if capabilities["alpha"]:
            assert self.transparent_source, "set transparent_source"
            alpha = self.frames(video, tmp_path, self.transparent_source, **options)[..., 3]
            assert alpha.min() == 0 < alpha.max()
        else:
            with pytest.raises(HtmlVideoError, match="transparency"):
                self.frames(video, tmp_path, **options)

    def test_its_claim_about_sound_is_true(
        self, video: HtmlVideo, capabilities: dict[str, Any], tmp_path: Path
    ) -> None:
        assert capabilities["audio"] == bool(self.sounding_source), (
            "set sounding_source, or drop the claim"
        )
        if self.sounding_source:
            self.frames(video, tmp_path, self.sounding_source)
            assert np.abs(read_sound(tmp_path / "out.mp4")).max() > 0.01


def _contents(folder: Path) -> dict[Path, str]:
    """Of installed packages, only which are there."""
    return {
        path: hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else ""
        for path in folder.rglob("*")
        if not {"node_modules", "__pycache__"} & set(path.relative_to(folder).parts[:-2])
        and path.suffix != ".pyc"
    }
