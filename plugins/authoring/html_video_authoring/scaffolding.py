"""Starts a template, a pack or an engine from the files under scaffolds/."""

import re
from pathlib import Path
from typing import Literal

import attrs

from html_video_hookspecs import Context, HtmlVideoError, option

_SCAFFOLDS = Path(__file__).with_name("scaffolds")


@attrs.frozen
class NewRequest:
    kind: Literal["template", "pack", "engine"] = option(
        attrs.NOTHING, "What to start.", cli="argument"
    )
    name: str = option(attrs.NOTHING, "Lower-case words joined by hyphens.", cli="argument")
    into: Path | None = option(
        None, "The folder to put it in. By default here, or templates/ for a template."
    )


@attrs.frozen
class Created:
    path: Path
    status: Literal["ok"] = "ok"


def new(request: NewRequest, context: Context) -> Created:
    """Start a template, a pack or an engine that works as it is."""
    name = request.name
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name) or len(name) > 60:
        raise HtmlVideoError(
            "invalid-input",
            f'"{name}" cannot be a name.',
            "Use lower-case words and hyphens, such as launch-teaser.",
        )
    parent = request.into or Path("templates" if request.kind == "template" else ".")
    path = (context.cwd / parent / name).resolve()
    if path.exists():
        raise HtmlVideoError("invalid-input", f"{path} exists already.", "Choose another name.")
    words = _copy(request.kind, path, name)
    if request.kind == "pack":
        _copy(
            "template", path / words["__MODULE__"] / "templates" / f"{name}-title", f"{name}-title"
        )
    return Created(path)


def _copy(kind: str, target: Path, name: str) -> dict[str, str]:
    short = name.removeprefix("html-video-")
    words = {
        "__NAME__": name,
        "__TITLE__": name.replace("-", " ").title(),
        "__DISTRIBUTION__": f"html-video-{kind}-{short}",
        "__MODULE__": f"html_video_{kind}_{short.replace('-', '_')}",
    }

    def filled(text: str) -> str:
        return re.sub("|".join(words), lambda match: words[match[0]], text)

    for source in (_SCAFFOLDS / kind).rglob("*.in"):
        file = target / filled(str(source.relative_to(_SCAFFOLDS / kind).with_suffix("")))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(filled(source.read_text("utf-8")), "utf-8")
    return words
