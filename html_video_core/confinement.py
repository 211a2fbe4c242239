"""Keeps a caller that is not the user, such as a model, to the files of one folder."""

from pathlib import Path
from typing import Any

import attrs

from html_video_hookspecs import HtmlVideoError


def require_inside(path: Path, folder: Path | None) -> None:
    """`folder` is None where nothing is confined. Hidden files are out of bounds too."""
    if folder is None:
        return
    real = (folder / path.expanduser()).resolve()
    if (
        str(path) == "-"
        or not real.is_relative_to(folder)
        or any(part.startswith(".") for part in real.relative_to(folder).parts)
    ):
        raise HtmlVideoError(
            "invalid-input",
            f"{path} is hidden, or outside the working directory.",
            f"Use a path inside {folder}.",
        )


def require_request_inside(request: Any, folder: Path | None) -> None:
    for value in attrs.asdict(request, recurse=False).values():
        for item in value if isinstance(value, tuple) else [value]:
            if isinstance(item, Path):
                require_inside(item, folder)
