"""A storyboard's states, kept beside it, so that undo survives a restart and a crash loses nothing."""

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import attrs

from html_video_hookspecs import HtmlVideoError

_VERSION = 1
_LOCK_SECONDS = 120


@attrs.define
class History:
    """Each state is the file's exact bytes (as Latin-1, which holds any), and the edit that made it."""

    path: Path
    states: list[dict[str, str]]
    position: int

    @property
    def undoable(self) -> list[str]:
        """Labels, the latest first."""
        return [state["label"] for state in self.states[self.position : 0 : -1]]

    @property
    def redoable(self) -> list[str]:
        return [state["label"] for state in self.states[self.position + 1 :]]

    def record(self, label: str, content: bytes) -> None:
        self._move([*self.states[: self.position + 1], _state(label, content)], self.position + 1)

    def step(self, way: int, prefix: str, *, every: bool) -> None:
        """Go back (-1) or forward (1), over only steps whose labels begin with `prefix`."""
        verb, labels = ("undo", self.undoable) if way < 0 else ("redo", self.redoable)
        counts = [count for count, label in enumerate(labels, 1) if label.startswith(prefix)]
        if not counts:
            which = f' whose label begins with "{prefix}"' if prefix else ""
            raise HtmlVideoError(
                "invalid-input",
                f"There is nothing to {verb}{which}.",
                "See `html-video storyboard show`.",
            )
        count = counts[-1] if every else counts[0]
        if others := [label for label in labels[:count] if not label.startswith(prefix)]:
            raise HtmlVideoError(
                "invalid-input",
                f"That would also {verb} other steps: {'; '.join(others)}. Nothing was changed.",
                f"If you want that, {verb} one step at a time with `html-video storyboard {verb}`.",
            )
        self._move(self.states, self.position + way * count)

    def _move(self, states: list[dict[str, str]], position: int) -> None:
        """The new history is written aside, then the file, and only then does it take effect."""
        staged = _beside(self.path, "new")
        _write(staged, states[position]["content"].encode("latin-1"))
        staged.chmod(self.path.stat().st_mode)
        _write(
            _beside(self.path, "next"),
            json.dumps({"version": _VERSION, "position": position, "states": states}).encode(),
        )
        if self.path.read_bytes().decode("latin-1") != self.states[self.position]["content"]:
            raise HtmlVideoError(
                "invalid-input",
                f"{self.path} was changed by hand during the edit.",
                "Make the edit again.",
            )
        staged.replace(self.path)
        _beside(self.path, "next").replace(_beside(self.path, "history"))
        self.states, self.position = states, position


@contextlib.contextmanager
def locked_history(path: Path) -> Iterator[History]:
    """While it is held, no other writer runs. An edit by hand since the last is a state of its own."""
    import filelock

    if not path.is_file():
        raise HtmlVideoError(
            "invalid-input",
            f"{path} does not exist.",
            "Start it with `html-video storyboard create`.",
        )
    with filelock.FileLock(_beside(path, "lock"), timeout=_LOCK_SECONDS):
        content = path.read_bytes()
        _recover(path)
        stored = _read(path)
        history = (
            History(path, stored["states"], stored["position"])
            if stored
            else History(path, [_state("", content)], 0)
        )
        if history.states[history.position]["content"] != content.decode("latin-1"):
            history.states = [
                *history.states[: history.position + 1],
                _state("Edited by hand", content),
            ]
            history.position += 1
        yield history


def _recover(path: Path) -> None:
    """After a crash, a history left aside holds exactly if the file was replaced."""
    aside, staged = _beside(path, "next"), _beside(path, "new")
    if aside.exists() and not staged.exists():
        aside.replace(_beside(path, "history"))
    aside.unlink(missing_ok=True)
    staged.unlink(missing_ok=True)


def _read(path: Path) -> dict[str, Any] | None:
    file = _beside(path, "history")
    if not file.exists():
        return None
    with contextlib.suppress(ValueError, LookupError, TypeError):
        stored: dict[str, Any] = json.loads(file.read_bytes())
        if stored["version"] == _VERSION and isinstance(
            stored["states"][stored["position"]]["content"], str
        ):
            return stored
    raise HtmlVideoError(
        "invalid-input",
        f"{file} is damaged, or is from a later html-video.",
        "Update html-video, or move that file away.",
    )


def _state(label: str, content: bytes) -> dict[str, str]:
    return {"label": label, "content": content.decode("latin-1")}


def _beside(path: Path, kind: str) -> Path:
    return path.with_name(f".{path.name}.{kind}")


def _write(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
