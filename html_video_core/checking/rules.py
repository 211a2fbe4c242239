"""What counts as a fault. Text is judged only while it rests, so entrances and exits are not."""

import collections
import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

import attrs

from html_video_hookspecs import Size
from html_video_hookspecs.inspection import Box, ShownText

from ..actions.looking import CheckFinding

_SMALLEST_SHARE = 16 / 1080  # Of the frame's shorter side.
_LEAST_CONTRAST = 3
_ILLEGIBLE_CONTRAST = 2
_FASTEST_LETTERS_A_SECOND = 35
_SHORTEST_OVERLAP = 0.45
_SHORTEST_BLANK = 1
_MOST_OF_A_KIND = 10


@attrs.frozen
class Seen:
    text: ShownText
    contrast: float | None


@attrs.frozen
class Sample:
    seconds: float
    seen: Sequence[Seen]
    is_blank: bool


@attrs.frozen
class _Fault:
    severity: Literal["error", "warning"]
    code: str
    problem: str
    fix: str

    def about(self, text: ShownText, seconds: float) -> CheckFinding:
        return CheckFinding(
            self.severity,
            self.code,
            f"{_quoted(text)} {self.problem}.",
            seconds,
            text.selector,
            self.fix,
        )


def find_faults(
    samples: Sequence[Sample], size: Size, duration: float, *, is_overlay: bool
) -> list[CheckFinding]:
    resting = _resting(samples)
    faults = [
        *_lasting_faults(
            resting,
            size,
            {
                seen.text.key
                for sample in samples
                for seen in sample.seen
                if visible_lines(seen.text, size)
            },
        ),
        *_overlaps(resting, size),
        *_hurried(samples, size, duration),
        *(() if is_overlay else _blanks(samples, duration)),
    ]
    counts = collections.Counter[str]()
    kept = []
    for fault in faults:
        counts[fault.code] += 1
        if counts[fault.code] <= _MOST_OF_A_KIND:
            kept.append(fault)
    return kept


def visible_lines(text: ShownText, size: Size) -> list[Box]:
    return _cut(_cut(text.lines, text.clip), (0, 0, *size))


def _cut(boxes: Sequence[Box], window: Box | None) -> list[Box]:
    if window is None:
        return list(boxes)
    parts = [
        (max(b[0], window[0]), max(b[1], window[1]), min(b[2], window[2]), min(b[3], window[3]))
        for b in boxes
    ]
    return [part for part in parts if part[0] < part[2] and part[1] < part[3]]


def _area(boxes: Sequence[Box]) -> float:
    return sum((right - left) * (bottom - top) for left, top, right, bottom in boxes)


def _quoted(text: ShownText) -> str:
    return f'"{text.text}"' if len(text.text) <= 40 else f'"{text.text[:37]}..."'


def _identity(text: ShownText) -> tuple[str, str]:
    """A counter is one text, whatever it has reached."""
    return text.key, re.sub(r"\d[\d.,]*", "0", text.text)


def _resting(samples: Sequence[Sample]) -> list[Sample]:
    """Each sample with only the text that is as it was in the sample before."""

    def rests(text: ShownText, before: ShownText | None) -> bool:
        if (
            before is None
            or len(before.lines) != len(text.lines)
            or abs(before.opacity - text.opacity) > 0.02
        ):
            return False
        edges = zip(
            itertools.chain(*text.lines, text.clip or ()),
            itertools.chain(*before.lines, before.clip or ()),
            strict=False,
        )
        return all(abs(now - then) <= 1.5 for now, then in edges)

    resting = []
    for previous, sample in itertools.pairwise(samples):
        before = {_identity(seen.text): seen.text for seen in previous.seen}
        seen = [each for each in sample.seen if rests(each.text, before.get(_identity(each.text)))]
        resting.append(attrs.evolve(sample, seconds=previous.seconds, seen=seen))
    return resting or list(samples)


def _off_frame(seen: Seen, size: Size) -> _Fault | None:
    lines = _cut(seen.text.lines, seen.text.clip)
    if _area(_cut(lines, (-2, -2, size.width + 2, size.height + 2))) >= 0.995 * _area(lines):
        return None
    if visible_lines(seen.text, size):
        return _Fault(
            "error",
            "text-off-frame",
            "runs off the frame",
            "Move it in, wrap it, or make it smaller.",
        )
    return _Fault(
        "warning",
        "text-off-frame",
        "is outside the frame, and never comes in",
        "Move it in, or hide it.",
    )


def _clipped(seen: Seen, _size: Size) -> _Fault | None:
    text = seen.text
    if text.clip is None:
        return None
    slack = 0.08 * text.font_px
    left, top, right, bottom = text.clip
    if _area(
        _cut(text.lines, (left - slack, top - slack, right + slack, bottom + slack))
    ) >= 0.995 * _area(text.lines):
        return None
    return _Fault(
        "error",
        "text-clipped",
        "is cut off by its container",
        "Enlarge the container, or shorten or shrink the text.",
    )


def _faint(seen: Seen, _size: Size) -> _Fault | None:
    if seen.contrast is None or seen.contrast >= _LEAST_CONTRAST:
        return None
    return _Fault(
        "error" if seen.contrast < _ILLEGIBLE_CONTRAST else "warning",
        "low-contrast",
        f"has a contrast of {seen.contrast:.1f}:1",
        f"Change its colour or what is behind it, to at least {_LEAST_CONTRAST}:1.",
    )


def _small(seen: Seen, size: Size) -> _Fault | None:
    least = _SMALLEST_SHARE * min(size)
    if seen.text.font_px >= least - 0.01:
        return None
    return _Fault(
        "warning",
        "text-too-small",
        f"is {seen.text.font_px:.0f} px high",
        f"Make it at least {least:.0f} px.",
    )


def _substituted(seen: Seen, _size: Size) -> _Fault | None:
    if not (font := seen.text.absent_font):
        return None
    return _Fault(
        "warning",
        "font-not-used",
        f"asks for the font {font}, which is not there",
        "Load it with @font-face, or name another.",
    )


_RULES: list[Callable[[Seen, Size], _Fault | None]] = [
    _off_frame,
    _clipped,
    _faint,
    _small,
    _substituted,
]


def _lasting_faults(
    resting: Sequence[Sample], size: Size, ever_shown: set[str]
) -> Iterator[CheckFinding]:
    """Text that waits in the wings, or is dimmed until its turn, is right at some other rest."""
    rests = collections.defaultdict(list)
    for sample in resting:
        for seen in sample.seen:
            if _cut(seen.text.lines, seen.text.clip):
                rests[_identity(seen.text)].append((sample.seconds, seen))
    fonts = set()
    for (key, _), moments in rests.items():
        on_frame = [moment for moment in moments if visible_lines(moment[1].text, size)]
        for rule in _RULES:
            judged = on_frame or (moments if rule is _off_frame and key not in ever_shown else [])
            faults = [rule(seen, size) for _, seen in judged]
            if faults and all(faults) and faults[0]:
                seconds, seen = judged[0]
                if rule is not _substituted or seen.text.absent_font not in fonts:
                    yield faults[0].about(seen.text, seconds)
                if rule is _substituted:
                    fonts.add(seen.text.absent_font)


def _overlaps(resting: Sequence[Sample], size: Size) -> Iterator[CheckFinding]:
    since: dict[tuple[str, str], float] = {}
    reported = set()
    step = resting[1].seconds - resting[0].seconds if len(resting) > 1 else _SHORTEST_OVERLAP
    for sample in resting:
        pairs = {
            (a.key, b.key): (a, b)
            for a, b in _overlapping([seen.text for seen in sample.seen], size)
        }
        since = {pair: since.get(pair, sample.seconds) for pair in pairs}
        for pair, (first, second) in pairs.items():
            if pair not in reported and sample.seconds + step - since[pair] >= _SHORTEST_OVERLAP:
                reported.add(pair)
                problem = f"overlaps {_quoted(second)} ({second.selector})"
                yield _Fault(
                    "error", "text-overlap", problem, "Move them apart, or hide one first."
                ).about(first, since[pair])


def _overlapping(texts: Sequence[ShownText], size: Size) -> Iterator[tuple[ShownText, ShownText]]:
    lines = [
        (box, text)
        for text in texts
        if text.is_upright and text.opacity > 0.3
        for box in visible_lines(text, size)
    ]
    lines.sort(key=lambda line: line[0][1])
    for index, (box, text) in enumerate(lines):
        for other_box, other in lines[index + 1 :]:
            if other_box[1] >= box[3]:
                break
            # The same words twice in one place are an effect, such as an outline or a wipe.
            if other.key != text.key and other.text != text.text:
                for left, top, right, bottom in _cut([box], other_box):
                    if min(right - left, bottom - top) > 0.3 * min(text.font_px, other.font_px):
                        yield (text, other) if text.key < other.key else (other, text)


def _hurried(samples: Sequence[Sample], size: Size, duration: float) -> Iterator[CheckFinding]:
    shown: dict[tuple[str, str], tuple[float, ShownText]] = {}
    lengths: dict[tuple[str, str], float] = collections.defaultdict(float)
    for sample, until in zip(
        samples, [*(each.seconds for each in samples[1:]), duration], strict=True
    ):
        for seen in sample.seen:
            if seen.text.opacity > 0.5 and visible_lines(seen.text, size):
                shown.setdefault(_identity(seen.text), (sample.seconds, seen.text))
                lengths[_identity(seen.text)] += until - sample.seconds
    step = samples[1].seconds if len(samples) > 1 else duration
    for (key, words), (seconds, text) in shown.items():
        letters = len(re.findall(r"[\w ]", words)) + 2 * len(re.findall("[\u3040-\u9fff]", words))
        needed = letters / _FASTEST_LETTERS_A_SECOND
        if letters < 20 or lengths[key, words] + step / 2 >= needed:
            continue
        # Text that is typed out is read as it grows.
        if not any(
            other == key and said != words and (said in words or words[:-1] in said)
            for other, said in shown
        ):
            problem = f"shows for about {lengths[key, words]:.1f} s, too briefly to read"
            yield _Fault(
                "warning",
                "text-too-brief",
                problem,
                f"Hold it for {2 * needed:.1f} s, or shorten it.",
            ).about(text, seconds)


def _blanks(samples: Sequence[Sample], duration: float) -> Iterator[CheckFinding]:
    for is_blank, group in itertools.groupby(samples, key=lambda sample: sample.is_blank):
        run = list(group)
        start, end = run[0].seconds, duration if run[-1] is samples[-1] else run[-1].seconds
        is_all = len(run) == len(samples)
        if is_blank and (is_all or end - start >= _SHORTEST_BLANK):
            message = f"Nothing shows from {start:g} s to {end:g} s."
            yield CheckFinding(
                "error" if is_all else "warning",
                "blank",
                message,
                start,
                None,
                "Close the gap, or shorten the video.",
            )
