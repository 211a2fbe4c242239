"""Tells when a file that a reel was made from has changed."""

import itertools
import os
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from .reel import Reel

Stamp = tuple[int, int] | None

_MOST_NEIGHBOURS = 2000
_USUAL_OPENING_SECONDS = 2
_CODE = {".html", ".js", ".mjs", ".jsx", ".ts", ".tsx"}
_PASSED_OVER = {"node_modules", "__pycache__"}


class Watcher:
    """It polls, since the files are few, known by name, and may be on any file system."""

    def __init__(self, since: float, cache_dir: Path) -> None:
        self._since = since
        self._cache_dir = cache_dir
        self._stamps: dict[Path, Stamp] = {}

    def has_changed(self, files: Iterable[Path]) -> bool:
        for file in set(files) - self._stamps.keys():
            if not self._is_ours(file):
                stamp = self._stamps[file] = _stamp(file)
                # It may have been saved between being read and being first looked at here.
                if stamp and self._since < stamp[0] / 1e9 <= time.time():
                    return True
        return any(_stamp(file) != stamp for file, stamp in self._stamps.items())

    def _is_ours(self, file: Path) -> bool:
        return file.is_relative_to(self._cache_dir) or any(
            part.startswith(".html-video-") for part in file.parts
        )


def suspects(entry: Path, reel: Reel) -> Iterable[Path]:
    """The files around a source that has not opened, and so could not say which it needs."""
    if reel.has_failed:
        return _neighbours(entry)
    if not reel.files and time.time() - reel.created_at > _USUAL_OPENING_SECONDS:
        # It may hang. Or it is only slow, and a growing log must not restart it for ever.
        return (file for file in _neighbours(entry) if file.suffix in _CODE)
    return ()


def _neighbours(entry: Path) -> Iterable[Path]:
    def walk() -> Iterator[Path]:
        for folder, folders, names in os.walk(entry if entry.is_dir() else entry.parent):
            folders[:] = [name for name in folders if name[0] != "." and name not in _PASSED_OVER]
            yield from (Path(folder, name) for name in names if name[0] != ".")

    return itertools.islice(walk(), _MOST_NEIGHBOURS)


def _stamp(file: Path) -> Stamp:
    try:
        status = file.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size
