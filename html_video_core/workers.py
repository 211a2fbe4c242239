"""Several copies of a source take turns at short ranges, and feed one encoder in order.

The file is then the same as one worker's, in every format, and nothing has to be joined.
"""

import collections
import contextlib
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import attrs

from html_video_hookspecs import AudioCue, Finding, Frame, FrameSource, Size

from .capacity import usable_cores, usable_memory
from .reinforcement import Reinforcement

_MOST_BY_DEFAULT = 6  # Past this, the one encoder is the bottleneck.
_FRAMES_WORTH_A_BROWSER = 60
_RANGE_BYTES = 32 * 2**20


def default_workers(size: Size, frame_count: int) -> int:
    """A browser and its share of the encoding keep two cores busy."""
    wanted = min(usable_cores() // 2, frame_count // _FRAMES_WORTH_A_BROWSER, _MOST_BY_DEFAULT)
    return max(1, min(wanted, _room_for(size)))


def may_reinforce(size: Size) -> bool:
    return min(usable_cores(), _room_for(size)) > 1


def _room_for(size: Size) -> int:
    bytes_each = 400 * 2**20 + 150 * size.width * size.height
    return usable_memory() // bytes_each - 1


class Workers(FrameSource):
    """`first` is open already, and stays the caller's to close.

    `reinforcement` may add a second to a `count` of one.
    `interrupt` makes the sources' waits fail, so that closing need not wait for their ranges.
    """

    def __init__(
        self,
        first: FrameSource,
        open_another: Callable[[], FrameSource],
        count: int,
        interrupt: Callable[[], None],
        reinforcement: Reinforcement | None = None,
    ) -> None:
        self.size, self.fps, self.frame_count = first.size, first.fps, first.frame_count
        self._interrupt = interrupt
        self._threads = [ThreadPoolExecutor(1, "worker") for _ in range(count)]
        self._opened: list[Future[FrameSource]] = [
            self._threads[0].submit(lambda: first),
            *(thread.submit(open_another) for thread in self._threads[1:]),
        ]
        self._latest = first
        self._reinforcement = reinforcement

    def frames(self, start: int, stop: int) -> Iterator[Frame]:
        if reinforcement := self._reinforcement:
            start = yield from reinforcement.alone(self._latest, start, stop)
            if reinforcement.has_joined:
                self._enlist()
        length = min(12, max(2, _RANGE_BYTES // (4 * self.size.width * self.size.height)))
        under_way: collections.deque[Future[list[Frame]]] = collections.deque()
        for turn, first in enumerate(range(start, stop, length)):
            worker = turn % len(self._threads)
            span = range(first, min(first + length, stop))
            under_way.append(
                self._threads[worker].submit(self._render, worker, span, span.stop == stop)
            )
            if len(under_way) > len(self._threads):
                yield from under_way.popleft().result()
        while under_way:
            yield from under_way.popleft().result()

    def audio_cues(self) -> Sequence[AudioCue]:
        return self._latest.audio_cues()

    def files_loaded(self) -> Collection[Path]:
        return {file for each in self._opened for file in each.result().files_loaded()}

    def is_cacheable(self) -> bool:
        return all(each.result().is_cacheable() for each in self._opened)

    def findings(self) -> Sequence[Finding]:
        return list(
            dict.fromkeys(found for each in self._opened for found in each.result().findings())
        )

    def close(self) -> None:
        self._interrupt()
        self._enlist()
        for thread in self._threads:
            thread.shutdown(cancel_futures=True)
        with contextlib.ExitStack() as stack:
            for opened in self._opened[1:]:
                if not opened.cancelled() and not opened.exception():
                    stack.callback(opened.result().close)

    def _enlist(self) -> None:
        reinforcement, self._reinforcement = self._reinforcement, None
        if reinforcement and reinforcement.second:
            self._threads.append(reinforcement.thread)
            self._opened.append(reinforcement.second)

    def _render(self, worker: int, span: range, is_last: bool) -> list[Frame]:
        source = self._opened[worker].result()
        copies: list[Frame] = []
        for frame in source.frames(span.start, span.stop):
            is_same = copies and frame.changed_rows == range(0)
            copies.append(
                attrs.evolve(frame, buffer=copies[-1].buffer if is_same else bytes(frame.buffer))
            )
        if is_last:
            self._latest = source
        return copies
