"""How a conversation is shown, and how its questions are answered: by a person or by a program."""

import json
import sys
from collections.abc import Sequence
from typing import Any, Literal, Protocol, Self

from html_video_hookspecs import HtmlVideoError

Answer = Literal["once", "always", "no"]

_ANSWERS: dict[str, Answer] = {
    "once": "once",
    "y": "once",
    "yes": "once",
    "always": "always",
    "a": "always",
}


class Face(Protocol):
    def start(self, conversation: str) -> None: ...
    def text(self, text: str, *, is_last: bool) -> None: ...
    def step(self, number: int, limit: int, summary: str, *, ok: bool) -> None: ...
    def progress(self, percent: int) -> None: ...
    def ask(self, items: Sequence[str]) -> bool:
        """Show what is pending. Returns whether an answer may be read from stdin."""


async def confirm(face: Face, items: Sequence[str]) -> Answer:
    from .waiting import read_line

    items = [one_line(item) for item in items]
    if not (face.ask(items) and (line := await read_line())):
        raise HtmlVideoError(
            "invalid-input",
            f"Nobody could be asked to confirm this, so it was not done: {'; '.join(items)}",
            "Run it at a terminal, or add --yes.",
        )
    return _ANSWERS.get(line.strip().lower(), "no")


def one_line(text: str) -> str:
    """A model's text must not steer the terminal, or pass for a line of ours."""
    return "".join(char if char.isprintable() else " " for char in text)


class Terminal:
    """On stderr, since stdout is for the result."""

    def __init__(self, *, may_prompt: bool) -> None:
        self._may_prompt = may_prompt

    def start(self, conversation: str) -> None:
        self._say(f"Conversation {conversation}. `html-video assist-undo` takes back its edits.")

    def text(self, text: str, *, is_last: bool) -> None:
        if not is_last:  # That one is the result.
            self._say("\n".join(map(one_line, text.splitlines())))

    def step(self, number: int, limit: int, summary: str, *, ok: bool) -> None:
        self._say(f"[{number}/{limit}] {one_line(summary)}")

    def progress(self, percent: int) -> None:
        if sys.stderr.isatty():
            self._say(f"{percent:3}%", end="\r")

    def ask(self, items: Sequence[str]) -> bool:
        if not self._may_prompt:
            return False
        self._say("\n  ".join(["The assistant wants to:", *items]))
        self._say("Allow it? [y]es, [a]lways in this conversation, or [N]o: ", end="")
        return True

    def _say(self, text: str, end: str = "\n") -> None:
        print(text, end=end, file=sys.stderr, flush=True)


class EventStream:
    """JSON lines on stdout. Leaving its `with` block writes the last: `done` or `error`."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if error is None:
            self._emit("done")
        elif isinstance(error, HtmlVideoError):
            self._emit("error", code=error.code, message=error.message, fix=error.fix)
        else:
            fix = "Run it on the command line with --verbose."
            self._emit("error", code="render-failed", message=repr(error), fix=fix)

    def start(self, conversation: str) -> None:
        self._emit("start", conversation=conversation)

    def text(self, text: str, *, is_last: bool) -> None:
        self._emit("text", text=text)

    def step(self, number: int, limit: int, summary: str, *, ok: bool) -> None:
        self._emit("step", number=number, limit=limit, summary=one_line(summary), ok=ok)

    def progress(self, percent: int) -> None:
        self._emit("progress", percent=percent)

    def ask(self, items: Sequence[str]) -> bool:
        self._emit("pending", items=items)
        return True

    def _emit(self, event: str, **fields: Any) -> None:
        # The command line points sys.stdout at stderr while an action runs.
        print(json.dumps({"event": event, **fields}), file=sys.__stdout__, flush=True)
