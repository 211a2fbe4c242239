"""Runs the assistant plugin's commands, each in a process of its own."""

import contextlib
import json
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from html_video_core.scratch import Scratch

from .failures import refusal
from .launching import PROGRAM

_MOST_EVENTS = 400
_COMMAND_SECONDS = 180


class Chat:
    """One conversation about one storyboard."""

    def __init__(self, storyboard: Path, on_change: Callable[[], None]) -> None:
        self._storyboard = storyboard
        self._on_change = on_change
        self._events: list[dict[str, Any]] = []
        self._conversation: str | None = None
        self._pending: list[str] | None = None
        self._percent: float | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._reader: threading.Thread | None = None

    @property
    def is_running(self) -> bool:
        return self._process is not None

    @property
    def state(self) -> dict[str, Any]:
        return {
            "events": self._events,
            "pending": self._pending,
            "percent": self._percent,
            "is_running": self.is_running,
            "can_undo": self._conversation is not None,
        }

    def send(self, message: str) -> None:
        self._require_rest()
        if not message.strip() or "\0" in message:
            raise refusal("The message is empty, or is not text.", "Say what should change.")
        with contextlib.ExitStack() as stack:
            self._process = stack.enter_context(Scratch()).spawn(
                [*PROGRAM, "assist", *self._subject(), "--stream", "--", message],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
            self._note({"event": "user", "text": message})
            self._reader = threading.Thread(
                target=self._listen, args=[self._process, stack.pop_all()], name="chat"
            )
        self._reader.start()

    def answer(self, word: str) -> None:
        process = self._process
        if not (process and process.stdin and self._pending is not None):
            raise refusal("The assistant is not waiting for an answer.", "Send it a message.")
        self._pending = None
        process.stdin.write(f"{word}\n".encode())
        process.stdin.flush()
        self._on_change()

    def stop(self) -> None:
        if (process := self._process) and self._reader:
            process.terminate()
            self._reader.join(3)
            process.kill()
            self._reader.join()

    def undo(self) -> None:
        self._require_rest()
        if self._conversation is None:
            raise refusal("There is no conversation to undo.", "Send a message first.")
        _run("assist-undo", *self._subject())
        self._conversation = None
        self._note({"event": "undone"})

    def _subject(self) -> list[str]:
        conversation = ["--conversation", self._conversation] if self._conversation else []
        return ["--storyboard", str(self._storyboard), *conversation]

    def _require_rest(self) -> None:
        if self.is_running:
            raise refusal("The assistant is still working.", "Wait for it, or stop it.")

    def _listen(self, process: "subprocess.Popen[bytes]", cleanup: contextlib.ExitStack) -> None:
        assert process.stdout
        kind = None
        with contextlib.suppress(OSError), cleanup, process:
            for line in process.stdout:
                with contextlib.suppress(ValueError, LookupError, TypeError):
                    event = json.loads(line)
                    kind = event["event"]
                    self._hear(kind, event)
        self._process = self._pending = self._percent = None
        if kind not in ("done", "error"):
            self._note({"event": "error", "code": "cancelled", "message": "The assistant stopped."})
        self._on_change()

    def _hear(self, kind: str, event: dict[str, Any]) -> None:
        self._percent = event["percent"] if kind == "progress" else None
        if kind == "start":
            self._conversation = str(event["conversation"])
        elif kind == "pending":
            self._pending = event["items"]
        elif kind in ("text", "step", "error"):
            self._note(event)
        self._on_change()

    def _note(self, event: dict[str, Any]) -> None:
        self._events = [*self._events[-_MOST_EVENTS:], event]
        self._on_change()


def store_key(provider: str, key: str) -> None:
    _run("assist-key", "--provider", provider, given=key)


def _run(*arguments: str, given: str = "") -> None:
    finished = subprocess.run(
        [*PROGRAM, *arguments, "--json"],
        input=given.encode(),
        capture_output=True,
        timeout=_COMMAND_SECONDS,
        check=False,
    )
    if finished.returncode:
        with contextlib.suppress(ValueError, LookupError):
            failure = json.loads(finished.stdout)
            raise refusal(failure["message"], failure["fix"])
        raise refusal(f"`html-video {arguments[0]}` failed.", "Run it in a terminal to see why.")
