"""The pictures and the sound of one version of a source, as the renderer makes them."""

import contextlib
import io
import itertools
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import attrs
from PIL import Image

from html_video_core import HtmlVideo, SourceRequest
from html_video_core.viewing import View, open_view
from html_video_hookspecs import HtmlVideoError

from .looking import as_sketch, patient_context

# This many frames are kept on each side of the playhead.
_REACH = 450
# Few enough that an edit does not wait long behind them.
_FRAMES_AT_ONCE = 3


@attrs.frozen
class Facts:
    width: int
    height: int
    fps: float
    frames: int
    has_glimpses: bool


class Reel:
    """A sketch is a frame as a JPEG, for playing. But for `sketches`, one thread uses it at a time."""

    def __init__(self, request: SourceRequest, app: HtmlVideo, sound_file: Path) -> None:
        self.cancel = threading.Event()
        self.created_at = time.time()
        self.sketches: dict[int, bytes] = {}
        self.files: frozenset[Path] = frozenset()
        self.has_failed = False
        self.playhead = 0
        self.request = attrs.evolve(request, timeout=None)
        self._context = patient_context(app, self.cancel)
        self._sound_file = sound_file
        self._knows_sound = False
        self._facts: Facts | None = None
        self._held: tuple[int, Image.Image] | None = None
        self._stack = contextlib.ExitStack()
        self._view: View | None = None
        self._next_frame = 0

    def facts(self) -> Facts:
        if self._facts is None:
            with self._viewing() as view:
                source = view.frames
                self._facts = Facts(
                    *source.size, float(source.fps), source.frame_count, source.can_restart
                )
        return self._facts

    def sketch(self, number: int) -> bytes:
        if number not in self.sketches:
            self._hold(number)
        return self.sketches[number]

    def exact(self, number: int) -> bytes:
        """The frame as a PNG."""
        content = io.BytesIO()
        self._hold(number).save(content, "png", compress_level=1)
        return content.getvalue()

    def sound(self) -> Path | None:
        """The whole mix as a WAV file. Its cues are known only after the last frame."""
        if not self._knows_sound:
            facts = self.facts()
            if self._next_frame < facts.frames:
                self._draw(facts.frames - 1, facts.frames)
            with self._viewing() as view:
                self._mix(view)
            self._knows_sound = True
        return self._sound_file if self._sound_file.exists() else None

    def read_ahead(self) -> bool:
        """Make a little of what playing would need. Returns whether there was any to make."""
        count = self.facts().frames
        ahead = ((self.playhead + step) % count for step in range(min(count, _REACH)))
        first = next((number for number in ahead if number not in self.sketches), None)
        if self._next_frame == count and not self._knows_sound:
            self.sound()
        elif first is not None:
            self._draw(first, min(count, first + _FRAMES_AT_ONCE))
        else:
            if count <= _REACH:
                self.rest()
            return False
        return True

    def rest(self) -> None:
        """Give back the browser. The source opens again if more is asked."""
        self._view, self._next_frame = None, 0
        self._stack.close()

    def close(self) -> None:
        self.rest()
        with contextlib.suppress(OSError):  # Windows keeps a file that is being sent.
            self._sound_file.unlink()

    def _hold(self, number: int) -> Image.Image:
        if not 0 <= number < self.facts().frames:
            raise HtmlVideoError(
                "invalid-input", f"There is no frame {number}.", "Ask for an earlier one."
            )
        if self._held is None or self._held[0] != number:
            self._held = number, self._draw(number, number + 1)
        return self._held[1]

    def _draw(self, start: int, stop: int) -> Image.Image:
        """Sketch those frames, and return the last."""
        count = self.facts().frames
        for number in list(self.sketches):
            if min((number - self.playhead) % count, (self.playhead - number) % count) > _REACH + 9:
                del self.sketches[number]
        if start < self._next_frame:  # A source only moves forward.
            self.rest()
        with self._viewing() as view:
            for number, frame in zip(itertools.count(start), view.frames.frames(start, stop)):
                if number == start or frame.changed_rows != range(0):
                    picture = view.picture_of(frame)
                    sketch = self.sketches.get(number) or as_sketch(picture)
                self.sketches[number] = sketch
            self._next_frame = stop
        return picture

    def _mix(self, view: View) -> None:
        if not (cues := view.frames.audio_cues()):
            return
        import av

        from html_video_core.mixer import RATE, mix

        with av.open(self._sound_file, "w") as container:
            stream = container.add_stream("pcm_s16le", RATE, layout="stereo")
            assert isinstance(stream, av.AudioStream)
            for block in itertools.chain(mix(cues, view.duration), [None]):
                self._context.check()
                container.mux(stream.encode(block))

    @contextlib.contextmanager
    def _viewing(self) -> Iterator[View]:
        try:
            view = self._view = self._view or self._stack.enter_context(
                open_view(self.request, self._context)
            )
            try:
                yield view
            finally:
                self.files |= set(view.frames.files_loaded())
        except Exception:
            self.has_failed = True
            self.rest()
            raise
