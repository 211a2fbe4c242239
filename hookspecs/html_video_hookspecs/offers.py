"""How plugins describe what they offer."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

import attrs

from .frames import Size


@attrs.frozen
class Capabilities:
    paradigms: tuple[str, ...] = ()
    max_resolution: Size = Size(4096, 4096)
    alpha: bool = False
    audio: bool = False
    parallel: bool = False
    """Several open copies of a source give the same frames, so workers can share a render."""
    cacheable: bool = False
    """Its sources list every file that they read, so their renders can be cached."""
    licensing: Literal["free-osi", "commercial-restricted", "unknown"] = "unknown"
    best_for: tuple[str, ...] = ()
    weaknesses: tuple[str, ...] = ()


@attrs.frozen
class Engine:
    id: str
    name: str
    version: str | None = None
    """The version of the upstream tool, where there is one."""
    capabilities: Capabilities = Capabilities()
    installed: bool = True
    install_hint: str | None = None
    """A command that installs it."""


@attrs.frozen
class Format:
    id: str
    suffixes: tuple[str, ...]
    """With their dots, the usual one first. Empty for a format that is a folder of files."""
    alpha: bool = False
    audio: bool = False
    subtitle_track: bool = False
    lossy: bool = False
    """At `standard` quality and below, it loses more than a JPEG of the highest quality."""
    joinable: bool = False
    """Its muxer can join `MuxJob.segments`."""
    max_fps: int | None = None


@attrs.frozen
class Library:
    """A folder that every page can load from, at `/@<name>/`."""

    name: str
    folder: Path


@attrs.frozen
class Check:
    """One line of `doctor`. `missing` is something required; something optional is a `warning`."""

    name: str
    status: Literal["ok", "warning", "missing", "error"]
    value: str | None = None
    version: str | None = None
    install_hint: str | None = None
    install: Callable[[], object] | None = attrs.field(default=None, metadata={"json": False})
    """What `setup` runs to mend it."""
