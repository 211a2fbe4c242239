"""Writes in the user's folder, and never over something that would be lost."""

import contextlib
import json
import os
import shutil
import tempfile
from pathlib import Path
from typing import IO, Any

from html_video_core import numbered, read_document
from html_video_hookspecs import HtmlVideoError

Values = dict[str, Any]


class VariablesFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.values: Values = {}
        self._content: bytes | None = None
        self.reread()

    @classmethod
    def create(cls, path: Path, values: Values) -> "VariablesFile":
        if path.suffix.lower() != ".json":
            raise HtmlVideoError("invalid-input", f"{path.name} is not JSON.", "End it in .json.")
        try:
            with path.open("xb") as file:
                file.write(_serialised(values))
        except FileExistsError:
            raise HtmlVideoError(
                "invalid-input", f"{path} exists, and was left as it is.", "Choose another name."
            ) from None
        return cls(path)

    @property
    def is_writable(self) -> bool:
        """Writing YAML or TOML would drop its comments."""
        return self.path.suffix.lower() not in (".yaml", ".yml", ".toml")

    def reread(self) -> bool:
        """Whether it has changed. While it is absent or half written, it has not."""
        with contextlib.suppress(OSError, HtmlVideoError):
            content = self.path.read_bytes()
            if content != self._content and isinstance(values := read_document(self.path), dict):
                self._content, self.values = content, values
                return True
        return False

    def write(self, values: Values) -> None:
        target, content = self.path.resolve(), _serialised(values)
        with tempfile.TemporaryDirectory(prefix=".html-video-", dir=target.parent) as folder:
            staged = Path(folder, target.name)
            with staged.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, staged)
                if target.read_bytes() != self._content:
                    raise HtmlVideoError(
                        "invalid-input",
                        f"{self.path} has changes that the studio has not read, and was left as it is.",
                        "Correct that file, or save under another name.",
                    )
            staged.replace(target)
        self._content, self.values = content, values


def file_in(folder: Path, name: str) -> Path:
    if not name or name != Path(name).name or name[0] == "." or not name.isprintable():
        raise HtmlVideoError(
            "invalid-input",
            f'"{name}" is not a plain file name.',
            "Give a name with no folder and no leading dot.",
        )
    return folder / name


def unused(folder: Path, stem: str, suffix: str) -> Path:
    paths = (file_in(folder, name + suffix) for name in numbered(stem))
    return next(path for path in paths if not os.path.lexists(path))


def keep_upload(content: IO[bytes], name: str, folder: Path) -> str:
    """Copy a file that was picked in the page into `assets/`, and return its path from `folder`."""
    wanted = file_in(folder / "assets", name)
    wanted.parent.mkdir(exist_ok=True)
    path = unused(wanted.parent, wanted.stem, wanted.suffix)
    with path.open("xb") as file:
        try:
            shutil.copyfileobj(content, file)
        except BaseException:
            path.unlink()
            raise
    return path.relative_to(folder).as_posix()


def with_own_copies(value: Any, template_folder: Path, folder: Path) -> Any:
    """Copy a template's example files into `assets/`, so that a project stands on its own."""
    if isinstance(value, dict):
        return {key: with_own_copies(item, template_folder, folder) for key, item in value.items()}
    if isinstance(value, list):
        return [with_own_copies(item, template_folder, folder) for item in value]
    if not (isinstance(value, str) and os.path.isabs(value) and os.path.isfile(value)):
        return value
    file = Path(value).resolve()
    if not file.is_relative_to(template_folder.resolve()):
        return value
    with file.open("rb") as content:
        return keep_upload(content, file.name, folder)


def _serialised(values: Values) -> bytes:
    text = json.dumps(values, indent=2, ensure_ascii=False)
    return f"{text}\n".encode(errors="backslashreplace")
