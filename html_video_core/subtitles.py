"""Reads and writes SRT and WebVTT."""

import html
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from html_video_hookspecs import Caption, HtmlVideoError

from .documents import read_text

_TIME = r"(?:(\d+):)?(\d\d?):(\d\d?)(?:[.,](\d{1,3}))?"
_TIMING = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}(?:\s.*)?")
_LOOKS_LIKE_TIMING = re.compile(r"\s*\d+:\d\S*\s*[-\u2013\u2014]+>")
_STYLING = re.compile(
    r"</?(?:[biuc]|v|font|lang|ruby|rt)(?:[ .][^<>]*)?>|<[\d:.]+>|\{\\[^}]*\}", re.IGNORECASE
)


def read_subtitles(path: Path) -> list[Caption]:
    """The two formats share the lines that matter. Styling is dropped; other text stays as it is."""
    lines = read_text(path).splitlines()
    is_vtt = bool(lines) and lines[0].startswith("WEBVTT")
    starts = [number for number, line in enumerate(lines) if _LOOKS_LIKE_TIMING.match(line)]
    if not starts:
        raise _unreadable(f"{path} has no subtitles.")
    captions = []
    for number, following in zip(starts, [*starts[1:], len(lines)], strict=True):
        timing = _TIMING.fullmatch(lines[number])
        start, end = (
            (_seconds(*timing.groups()[at : at + 4]) for at in (0, 4)) if timing else (1, 0)
        )
        if end < start:
            raise _unreadable(
                f'{path}, line {number + 1}: "{lines[number].strip()}" is not a start and a later end.'
            )
        body = [line.strip() for line in lines[number + 1 : following]]
        if is_vtt and "" in body:  # What follows is notes, and the next cue's name.
            body = body[: body.index("")]
        elif following < len(lines) and body and body[-1].isdecimal():
            body.pop()
        if text := html.unescape(_STYLING.sub("", "\n".join(filter(None, body)))):
            captions.append(Caption(start, end, text))
    return sorted(captions, key=lambda caption: caption.start)


def within(captions: Iterable[Caption], start: float, end: float) -> list[Caption]:
    """Those that show from `start` to `end`, timed from `start`."""
    return [
        Caption(max(caption.start, start) - start, min(caption.end, end) - start, caption.text)
        for caption in captions
        if max(caption.start, start) < min(caption.end, end)
    ]


def write_subtitles(captions: Sequence[Caption], path: Path) -> None:
    is_vtt = path.suffix == ".vtt"

    def stamp(seconds: float) -> str:
        whole, milliseconds = divmod(round(seconds * 1000), 1000)
        return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{'.' if is_vtt else ','}{milliseconds:03}"

    cues = [
        f"{number}\n{stamp(cue.start)} --> {stamp(cue.end)}\n{html.escape(cue.text, quote=False) if is_vtt else cue.text}\n"
        for number, cue in enumerate(captions, 1)
    ]
    path.write_text("\n".join(["WEBVTT\n", *cues] if is_vtt else cues), "utf-8")


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> float:
    return int(hours or 0) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction or 0}")


def _unreadable(message: str) -> HtmlVideoError:
    fix = "Give an SRT or WebVTT file, with times such as 00:00:01,000 --> 00:00:02,500."
    return HtmlVideoError("invalid-input", message, fix)
