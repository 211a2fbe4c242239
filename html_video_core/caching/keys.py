"""What a render depends on: the job and the machine before it, and the files that it then read."""

import hashlib
import json
import os
import sys
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import Any

from html_video_hookspecs import Engine, RenderJob

from ..context import ActionContext

Signatures = dict[str, list[Any] | None]
"""By path: its stamp and its content's hash, or None for a file that was looked for in vain."""

_FONT_FOLDERS = [
    *(
        "/etc/fonts",
        "/usr/share/fonts",
        "/usr/local/share/fonts",
        "~/.local/share/fonts",
        "~/.fonts",
    ),
    *("~/.config/fontconfig", "/Library/Fonts", "~/Library/Fonts", "C:/Windows/Fonts"),
]


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()[:40]


def describe_job(job: RenderJob, engine: Engine, context: ActionContext) -> str:
    source, settings = job.source, context.settings
    return digest(
        (
            engine.id,
            engine.version,
            source.entry,
            source.root,
            source.template and source.template.document,
        ),
        (job.variables, sorted(job.named_urls), job.composition, job.allow_missing_assets),
        (job.size, job.fps, job.fps_is_default, job.duration, job.alpha, job.lossy),
        (settings.page_date, settings.allow_hosts, settings.capture),
        describe_machine(context),
    )


def describe_machine(context: ActionContext) -> str:
    """The browser, the fonts, the encoder and our own code. By stamp, so that edits count too."""
    if "machine" not in context.memo:
        from ..browser.locate import find_browser

        browsers = [find_browser(context, headless=headless) for headless in (False, True)]
        names = [
            "html_video_core",
            *(each.module for each in context.app.plugins.entry_points.values()),
        ]
        modules = [
            Path(file)
            for name in names
            if (file := getattr(sys.modules.get(name), "__file__", None))
        ]
        code = [module.parent if module.stem == "__init__" else module for module in modules]
        files = [
            file
            for top in (*filter(None, browsers), *code, *map(Path, _FONT_FOLDERS))
            for file in _files_under(top)
        ]
        context.memo["machine"] = digest(
            metadata.version("av"), [(file, _stamp(file)) for file in files]
        )
    return str(context.memo["machine"])


def signatures(files: Iterable[Path], since: float) -> Signatures | None:
    """None if one changed after `since`, when it is not known which content was read."""
    signed: Signatures = {}
    for file in sorted(map(str, files)):
        stamp = _stamp(file)
        signed[file] = stamp and [stamp, _content_hash(file)]
        if stamp != _stamp(file) or (stamp and max(stamp[1:3]) / 1e9 >= since):
            return None
    return signed


def unchanged(signed: Signatures) -> bool:
    """A file that was only touched, or saved again as it was, is unchanged."""
    for file, signature in signed.items():
        stamp = _stamp(file)
        if stamp is None or signature is None:
            if stamp != signature:
                return False
        elif stamp != signature[0] and _content_hash(file) != signature[1]:
            return False
    return True


def _files_under(top: Path) -> Iterator[str]:
    if top.is_file():
        yield str(top)
    for folder, subfolders, names in os.walk(top.expanduser()):
        subfolders[:] = sorted(
            name for name in subfolders if name not in ("__pycache__", "node_modules")
        )
        yield from (os.path.join(folder, name) for name in sorted(names))


def _stamp(file: str) -> list[int] | None:
    try:
        facts = os.stat(file)
    except (OSError, ValueError):
        return None
    return [facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns, facts.st_ino]


def _content_hash(file: str) -> str | None:
    try:
        with open(file, "rb") as content:
            return hashlib.file_digest(content, "sha256").hexdigest()
    except OSError:
        return None
