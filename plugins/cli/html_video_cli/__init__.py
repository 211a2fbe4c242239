"""The command line: every action as a command, for people and for programs."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import attrs

from html_video_core import plugin_install_hint
from html_video_hookspecs import Capabilities, Engine, Source, hookimpl

html_video_api = 1

# First-party engines, so that an absent one is listed with the way to get it.
_OPEN = Capabilities(alpha=True, audio=True, licensing="free-osi")
_KNOWN_ENGINES = {
    Engine("html", "HTML", None, _OPEN): ["engine-html"],
    Engine("hyperframes", "Hyperframes", None, _OPEN): ["engine-hyperframes"],
    Engine("motion-canvas", "Motion Canvas", None, _OPEN): [
        "canvas-driver",
        "engine-motion-canvas",
    ],
    Engine("revideo", "Revideo", None, _OPEN): ["canvas-driver", "engine-revideo"],
    Engine("remotion", "Remotion", None, attrs.evolve(_OPEN, licensing="commercial-restricted")): [
        "engine-remotion"
    ],
}

# The package that marks each one's projects.
_PACKAGES = {
    "motion-canvas": "@motion-canvas/core",
    "revideo": "@revideo/core",
    "remotion": "remotion",
}


@hookimpl
def run_command_line(arguments: Sequence[str], plugins: Any) -> int:
    from .program import run

    return run(arguments, plugins)


@hookimpl
def describe_engines() -> Iterable[Engine]:
    for engine, folders in _KNOWN_ENGINES.items():
        yield attrs.evolve(engine, installed=False, install_hint=plugin_install_hint(*folders))


@hookimpl
def claim_source(path: Path, root: Path) -> Iterable[Source]:
    """So that the project of an absent engine gets its hint, and is not taken for a plain page."""
    from html_video_core.node import project_using

    if path.is_dir() or path.suffix in (".ts", ".tsx", ".js", ".jsx"):
        yield from (
            Source(name, path, root)
            for name, package in _PACKAGES.items()
            if project_using(package, path)
        )
