"""What a Remotion project looks like on disk."""

import re
from collections.abc import Iterator
from pathlib import Path

from html_video_core.node import project_using
from html_video_hookspecs import Finding

OVERRIDE_NAME = "html-video.webpack.mjs"

_SUFFIXES = (".ts", ".tsx", ".js", ".jsx", ".mjs")
_USUAL_ENTRIES = ("src/index", "remotion/index", "src/remotion/index")


def find_entry(path: Path) -> Path | None:
    if (path.is_file() and path.suffix not in _SUFFIXES) or not project_using("remotion", path):
        return None
    usual = (path / f"{name}{suffix}" for name in _USUAL_ENTRIES for suffix in _SUFFIXES)
    return next((entry for entry in usual if entry.is_file()), path)


def problems(entry: Path) -> Iterator[Finding]:
    folder = project_using("remotion", entry)
    if folder is None or not entry.is_file():
        fix = (
            "Give the file that calls registerRoot, in a project whose package.json names remotion."
        )
        yield Finding("error", "invalid-input", f"{entry} is not a Remotion entry file.", fix)
        return
    for config in folder.glob("remotion.config.*"):
        text = config.read_text("utf-8", errors="replace")
        if (
            re.search(r"(?m)^\s*Config\.override\w+Config", text)
            and not (folder / OVERRIDE_NAME).is_file()
        ):
            yield Finding(
                "error",
                "unsupported-feature",
                f"{config} changes the bundler, and Remotion's Node API does not read that file.",
                f"Export the same function as the default of {folder / OVERRIDE_NAME}.",
            )
