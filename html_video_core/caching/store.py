"""Keeps entries on disk, within a size, for any number of processes at once."""

import contextlib
import json
import logging
import os
import shutil
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

import attrs

from html_video_hookspecs import Context, Engine, RenderJob

from .keys import signatures, unchanged

_ABANDONED_SECONDS = 3600
# File times come from a coarser clock than ours.
_CLOCK_GRAIN = 0.02

log = logging.getLogger(__name__)


@attrs.frozen
class Entry:
    facts: dict[str, Any]
    files: list[Path]


class RenderCache:
    """An entry is a folder, which appears whole by a rename. Whatever goes wrong is a miss."""

    def __init__(self, context: Context) -> None:
        self.folder = context.cache_dir / "renders"
        self.limit = round(context.settings.cache_size_mb * 1e6)
        self._downloads = [context.cache_dir / name for name in ("remote", "npm")]

    @classmethod
    def for_job(cls, job: RenderJob, engine: Engine, context: Context) -> Self | None:
        """None where the user, the engine or the settings rule it out."""
        is_on = job.use_cache and engine.capabilities.cacheable and context.settings.cache_size_mb
        return cls(context) if is_on else None

    def get(self, key: str, copy_to: Path | None = None) -> Entry | None:
        folder = self.folder / key
        with contextlib.suppress(OSError, ValueError, KeyError):
            stored = json.loads((folder / "entry.json").read_bytes())
            if not unchanged(stored["files"]):
                return None
            if copy_to:
                # The name ties it to this entry.json, whoever replaces the folder meanwhile.
                shutil.copyfile(folder / stored["content"], copy_to)
                if copy_to.stat().st_size != stored["size"]:
                    return None
            os.utime(folder / "entry.json")
            log.info("cache hit %s", key)
            return Entry(stored["facts"], list(map(Path, stored["files"])))
        return None

    def put(
        self,
        key: str,
        facts: dict[str, Any],
        files: Iterable[Path],
        since: float,
        content: Path | None = None,
    ) -> None:
        """`since` is when the work began: a file that changed later may have been read as it was."""
        files = set(files)
        downloaded = {file for file in files if any(map(file.is_relative_to, self._downloads))}
        own, fetched = (
            signatures(files - downloaded, since - _CLOCK_GRAIN),
            signatures(downloaded, time.time() + 1),
        )
        size = content.stat().st_size if content else 0
        if own is None or fetched is None or size > self.limit / 2:
            return
        with contextlib.suppress(OSError):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(prefix=".", dir=self.folder) as scratch:
                fresh, name = Path(scratch, "entry"), f"content{Path(scratch).name}"
                fresh.mkdir()
                if content:
                    shutil.copyfile(content, fresh / name)
                stored = {"facts": facts, "files": own | fetched, "content": name, "size": size}
                (fresh / "entry.json").write_text(json.dumps(stored, default=str))
                shutil.rmtree(self.folder / key, ignore_errors=True)
                fresh.rename(self.folder / key)

    def sizes(self) -> dict[Path, int]:
        """Of each entry, the one that has gone longest unused first."""
        found = []
        for folder in self.folder.glob("[!.]*"):
            with contextlib.suppress(OSError):
                stats = [file.stat() for file in folder.iterdir()]
                found.append(
                    (
                        max((s.st_mtime for s in stats), default=0),
                        folder,
                        sum(s.st_size for s in stats),
                    )
                )
        return {folder: size for _, folder, size in sorted(found)}

    def shrink(self, limit: int) -> None:
        sizes = self.sizes()
        excess = sum(sizes.values()) - limit
        for folder, size in sizes.items():
            if excess > 0:
                shutil.rmtree(folder, ignore_errors=True)
                excess -= size
        for scratch in self.folder.glob(".*"):
            with contextlib.suppress(OSError):
                if time.time() - scratch.stat().st_mtime > _ABANDONED_SECONDS:
                    shutil.rmtree(scratch)
