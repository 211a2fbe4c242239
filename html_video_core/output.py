"""Where a render goes, and how it gets there only when it is whole."""

import itertools
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from html_video_hookspecs import Format, HtmlVideoError, Source

from .geometry import unsupported
from .names import numbered
from .scratch import Scratch


def choose_format(
    name: str | None, output: Path | None, source: Source, formats: Mapping[str, Format]
) -> Format:
    rules = source.template.manifest.output if source.template else None
    preferred = rules.default_format if rules else "mp4"
    suffix = output.suffix.lower() if output else ""
    if name is None and output is not None:
        fitting = [item.id for item in formats.values() if suffix in item.suffixes]
        name = preferred if preferred in fitting else next(iter(fitting), None)
        if name is None:
            suffixes = dict.fromkeys(s for item in formats.values() for s in item.suffixes)
            raise HtmlVideoError(
                "unsupported-format",
                f"The name {output.name} does not say a format that can be written.",
                f"End it with one of {', '.join(suffixes)}, or give --format.",
            )
    name = name or preferred
    if name not in formats:
        raise HtmlVideoError(
            "unsupported-format",
            f"No installed plugin writes {name}.",
            f"Use one of {', '.join(formats)}." if formats else "Run `html-video doctor`.",
        )
    if rules and rules.formats and name not in rules.formats:
        raise unsupported(name, rules.formats)
    chosen = formats[name]
    if suffix and chosen.suffixes and suffix not in chosen.suffixes:
        raise HtmlVideoError(
            "invalid-input",
            f"A {suffix} file cannot hold {name}.",
            f"End the output's name with {chosen.suffixes[0]}, or leave out --format.",
        )
    return chosen


def choose_path(output: Path | None, cwd: Path, source: Source, chosen: Format) -> Path:
    """The user's path, or else a name that nothing has yet."""
    if output is None:
        stem = source.entry.parent.name if source.entry.stem == "index" else source.entry.stem
        stem = re.sub(r"[^\w.-]", "-", source.template.manifest.id) if source.template else stem
        suffix = chosen.suffixes[0] if chosen.suffixes else "-frames"
        paths = (cwd / f"{name}{suffix}" for name in numbered(stem))
        return next(path for path in paths if not path.exists())
    path = (cwd / output.expanduser()).resolve()
    kind, is_kind = ("file", path.is_file()) if chosen.suffixes else ("folder", path.is_dir())
    if path.exists() and not is_kind:
        raise HtmlVideoError(
            "invalid-input", f"{path} exists and is not a {kind}.", f"Give --output a {kind}."
        )
    return path


def staging_parent(path: Path) -> Path:
    """The nearest folder that exists on the way to `path`. From there a rename is atomic."""
    folder = path if path.is_dir() else next(parent for parent in path.parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        raise HtmlVideoError(
            "invalid-input",
            f"Cannot write in {folder}.",
            "Give --output a place that you can write to.",
        )
    return folder


def require_not_input(path: Path, inputs: Iterable[Path]) -> None:
    if path.is_file() and any(file.exists() and path.samefile(file) for file in inputs):
        raise HtmlVideoError(
            "invalid-input",
            f"{path} is one of this video's own inputs, and would be lost.",
            "Give --output another name.",
        )


def write_whole(content: bytes, path: Path) -> None:
    with Scratch(staging_parent(path)) as scratch:
        (scratch.path / "output").write_bytes(content)
        move_into_place(scratch.path / "output", path)


def move_into_place(staged: Path, path: Path) -> int:
    """Rename a file, or a folder's numbered files, to `path`. Returns their size in bytes."""
    files = sorted(staged.iterdir()) if staged.is_dir() else [staged]
    size = sum(file.stat().st_size for file in files)
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.is_dir():
        staged.replace(path)
        return size
    for file in files:
        file.replace(path / file.name)
    # The tail of an earlier, longer sequence would play on as part of this one.
    if last := re.fullmatch(r"(.*?)(\d+)(\.\w+)", files[-1].name):
        for number in itertools.count(int(last[2]) + 1):
            stale = path / f"{last[1]}{number:0{len(last[2])}}{last[3]}"
            if not stale.is_file():
                break
            stale.unlink()
    return size
