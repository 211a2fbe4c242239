"""What an engine gives: frames, and the sounds that go with them."""

import abc
from collections.abc import Callable, Collection, Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

import attrs

from .errors import Finding
from .inspection import ShownText

if TYPE_CHECKING:
    from .jobs import RenderJob


class Size(NamedTuple):
    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


@attrs.frozen
class Frame:
    """sRGB pixels, top row first. The buffer is valid only until the next frame is asked for."""

    buffer: bytes | bytearray | memoryview = attrs.field(repr=False)
    stride: int
    """Bytes from the start of one row to the start of the next."""
    pixel_format: Literal["rgba", "bgra", "bgr0"]
    """Four bytes a pixel. Alpha is straight, not premultiplied; `bgr0` is opaque."""
    changed_rows: range | None = None
    """Outside these rows it equals the frame before it in the same `frames` call.

    Empty means "same as the last", and None that anything may differ.
    """


@attrs.frozen
class AudioCue:
    """A stretch of a file's sound, placed on the video's timeline. Times are in seconds."""

    path: Path
    at: float = 0
    """When it is first heard."""
    start: float = 0
    """Where in the file it begins."""
    duration: float | None = None
    """How long it is heard. None is to the end of the file, or of the video if it loops."""
    rate: float = 1
    keep_pitch: bool = True
    loop: bool = False
    gain: Sequence[tuple[float, float]] = ((0, 1),)
    """(time since `at`, linear gain) points, joined by straight lines."""
    fade_in: float = 0
    fade_out: float = 0


@attrs.frozen
class Segment:
    """Frames that can be encoded, and cached, by themselves."""

    frames: range
    key: str
    """All that decides how they look, but for the content of `files`."""
    files: Callable[[], Collection[Path]]
    """Asked once they have been rendered."""


class FrameSource(abc.ABC):
    """An open composition. Frame n shows the time n / fps. Leaving a `with` block closes it."""

    size: Size
    fps: Fraction
    frame_count: int
    can_restart = False

    @abc.abstractmethod
    def frames(self, start: int, stop: int) -> Iterator[Frame]:
        """Yield frames `start` to `stop - 1`. A later call never starts before an earlier stop."""

    def audio_cues(self) -> Sequence[AudioCue]:
        """The sounds. Final only after the last frame, since a timer can start one."""
        return ()

    def files_loaded(self) -> Collection[Path]:
        """The local files that the frames so far were made from, or that were looked for in vain."""
        return ()

    def is_cacheable(self) -> bool:
        """Whether `files_loaded` and the job are all that the frames so far depend on."""
        return False

    def segments(self) -> Sequence[Segment]:
        """Where it has independent stretches: all of them, in order. Its sounds are then always known."""
        return ()

    def findings(self) -> Sequence[Finding]:
        """What the user should know about the frames so far."""
        return ()

    def shown_texts(self) -> Sequence[ShownText] | None:
        """The text in the last frame of a finished `frames` call. None if it cannot tell."""
        return None

    def restart(self, job: "RenderJob") -> bool:
        """For a live preview: begin again with other variables, keeping the files that it has read.

        Only if `can_restart`. False, with nothing changed, if this job must be opened anew.
        """
        return False

    def close(self) -> None:  # noqa: B027 (a source may hold nothing)
        """Release every process and file."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.close()


class Part(FrameSource):
    """A source inside another. It starts when first asked, and may be closed and asked again."""

    key: str
    """All that decides its frames, but for the content of `files_loaded`."""
