"""Remembers parsed manifests, since YAML is most of the time that a listing or a search takes."""

import contextlib
import hashlib
import json
import os
from pathlib import Path
from typing import Any

from .documents import read_bytes, read_document

_MOST_KEPT = 3000


class ManifestCache:
    """Keyed on content, so that no edit can go unnoticed."""

    def __init__(self, cache_dir: Path) -> None:
        self._file = cache_dir / "manifests-1.json"
        self._known: dict[str, str] = {}
        self._used: dict[str, str] = {}
        with contextlib.suppress(OSError, ValueError):
            self._known = json.loads(self._file.read_bytes())

    def read(self, path: Path) -> Any:
        key = hashlib.sha256(read_bytes(path)).hexdigest()
        self._used[key] = self._known.get(key) or json.dumps(
            read_document(path, "template-invalid")
        )
        return json.loads(self._used[key])

    def save(self) -> None:
        if self._used.keys() <= self._known.keys():
            return
        kept = self._known if len(self._known) < _MOST_KEPT else {}
        staged = self._file.with_suffix(f".{os.getpid()}")
        with contextlib.suppress(OSError):  # With no cache it is only slower.
            self._file.parent.mkdir(parents=True, exist_ok=True)
            staged.write_text(json.dumps(kept | self._used))
            staged.replace(self._file)
