"""A conversation's log: JSON lines, in a hidden folder beside its storyboard."""

import contextlib
import hashlib
import json
import secrets
from pathlib import Path
from typing import Any, Self

import attrs

from html_video_core import from_json, to_json
from html_video_hookspecs import HtmlVideoError

from .transcript import Message, Reply, Result, Results, Turn

_INTERRUPTED = "The assistant was stopped here, so this may or may not have run."


@attrs.frozen
class Snapshot:
    """The storyboard at the start, and again whenever someone else has changed it."""

    content: str

    @classmethod
    def of(cls, storyboard: Path) -> Self:
        return cls(storyboard.read_bytes().decode(errors="surrogateescape"))

    @property
    def data(self) -> bytes:
        return self.content.encode(errors="surrogateescape")

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


@attrs.frozen
class Ran:
    """A call as it was really made."""

    tool: str
    arguments: dict[str, Any]
    ok: bool
    frame_sha256: str | None
    storyboard_sha256: str | None
    """After an edit, an undo or a redo."""
    output_path: str | None


@attrs.frozen
class Approved:
    """The person has allowed everything, for the rest of the conversation."""


Entry = Turn | Snapshot | Ran | Approved

_TYPES: dict[str, type[Entry]] = {
    kind.__name__.lower(): kind for kind in (Message, Reply, Results, Snapshot, Ran, Approved)
}


@attrs.frozen
class Journal:
    path: Path
    entries: list[Entry]

    @classmethod
    def new(cls, storyboard: Path) -> Self:
        """Nothing is written until there is an entry."""
        return cls(_folder(storyboard) / f"{secrets.token_hex(4)}.jsonl", [])

    @classmethod
    def find(cls, storyboard: Path, name: str | None) -> Self:
        paths = sorted(_folder(storyboard).glob("*.jsonl"), key=lambda path: path.stat().st_mtime)
        matching = [path for path in paths if name in (None, "last", path.stem)]
        if not matching:
            raise HtmlVideoError(
                "invalid-input",
                f"{storyboard.name} has no conversation{f' {name}' if paths else ''}.",
                f"The latest are {', '.join(path.stem for path in paths[-5:])}."
                if paths
                else "Start one with `html-video assist`.",
            )
        return cls(matching[-1], _read(matching[-1]))

    @property
    def id(self) -> str:
        return self.path.stem

    @property
    def label(self) -> str:
        """How its steps begin in the storyboard's history. Undo needs nothing but that."""
        return f"Assistant {self.id}:"

    def add(self, entry: Entry) -> None:
        line = json.dumps({"type": type(entry).__name__.lower(), **to_json(entry)})
        self.path.parent.mkdir(mode=0o700, exist_ok=True)
        with self.path.open("a+b") as file:
            file.seek(max(0, file.tell() - 1))
            after_torn_line = b"" if file.read(1) in (b"", b"\n") else b"\n"
            file.write(after_torn_line + line.encode() + b"\n")
        self.entries.append(entry)

    def note_storyboard(self, storyboard: Path) -> None:
        now, known = Snapshot.of(storyboard), None
        for entry in self.entries:
            if isinstance(entry, Snapshot):
                known = entry.sha256
            elif isinstance(entry, Ran):
                known = entry.storyboard_sha256 or known
        if now.sha256 != known:
            self.add(now)

    def has_exported(self, path: Path) -> bool:
        return any(isinstance(each, Ran) and each.output_path == str(path) for each in self.entries)

    def transcript(self) -> list[Turn]:
        """Providers refuse an empty reply, and a call that has no result."""
        said = [entry for entry in self.entries if isinstance(entry, Turn)]
        turns: list[Turn] = []
        for turn, following in zip(said, [*said[1:], None], strict=True):
            if not isinstance(turn, Reply) or turn.text or turn.calls:
                turns.append(turn)
            if isinstance(turn, Reply) and turn.calls and not isinstance(following, Results):
                turns.append(Results(tuple(Result(c.id, False, _INTERRUPTED) for c in turn.calls)))
        return turns


def _folder(storyboard: Path) -> Path:
    return storyboard.with_name(f".{storyboard.name}.conversations")


def _read(path: Path) -> list[Entry]:
    entries = []
    fix = "Update html-video, or start a new conversation."
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        with contextlib.suppress(ValueError):  # A crash can tear a line.
            values, origin = json.loads(line), f"{path}, line {number}"
            kind = _TYPES.get(str(values.pop("type", ""))) if isinstance(values, dict) else None
            if not kind:
                raise HtmlVideoError("invalid-input", f"{origin}: this is no log entry.", fix)
            entries.append(from_json(values, kind, code="invalid-input", fix=fix, origin=origin))
    return entries
