"""executor new, and executor export, which describes html-video itself as one."""

import json
import re
import sys
from pathlib import Path
from typing import Any, Literal

import attrs

from html_video_core import schema_of
from html_video_hookspecs import Action, Context, HtmlVideoError, option

from .manifest import MANIFEST_NAME

EXPORTED = (
    *("doctor", "list-templates", "search-templates", "inspect-template"),
    *("frame", "contact-sheet", "check", "audio-levels", "render"),
)

_SCAFFOLDS = Path(__file__).with_name("scaffolds")


@attrs.frozen
class NewRequest:
    name: str = option(attrs.NOTHING, "Lower-case words joined by hyphens.", cli="argument")


@attrs.frozen
class ExportRequest:
    folder: Path = option(
        attrs.NOTHING, "Where to write, such as skills/html-video.", cli="argument"
    )


@attrs.frozen
class Written:
    path: Path
    paths: list[Path]
    status: Literal["ok"] = "ok"


def new(request: NewRequest, context: Context) -> Written:
    """Start an executor that works as it is."""
    if not re.fullmatch(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*", request.name):
        raise HtmlVideoError(
            "invalid-input",
            f'"{request.name}" cannot be a name.',
            "Use lower-case words and hyphens.",
        )
    files = {
        file.stem: file.read_text("utf-8").replace("__NAME__", request.name)
        for file in (_SCAFFOLDS / "new").glob("*.in")
    }
    return _write(context.project_dir / "skills" / request.name, files)


def export(request: ExportRequest, context: Context) -> Written:
    """Describe html-video as an executor, for a workflow host to call."""
    actions = {action.name: action for action in context.collect("register_actions", Action)}
    manifest = {
        "name": "html-video",
        "executable": sys.executable,
        "protocol": "process_stdin_json",
        "cwd": ".",
        "args": ["-m", f"{__package__}.exported"],
        "timeout_ms": 3_600_000,
        "actions": {
            name: {"description": actions[name].summary, "params_schema": _params(actions[name])}
            for name in EXPORTED
        },
    }
    files = {
        MANIFEST_NAME: json.dumps(manifest, indent=2) + "\n",
        "SKILL.md": (_SCAFFOLDS / "exported.md.in").read_text("utf-8"),
    }
    return _write((context.cwd / request.folder).resolve(), files)


def _params(action: Action) -> dict[str, str]:
    schema = schema_of(action.request_type)

    def kind(member: dict[str, Any]) -> str:
        name = member.get("type", "unknown")
        return (
            f"{kind(member['items'])}[]"
            if name == "array"
            else "number"
            if name == "integer"
            else str(name)
        )

    return {
        name: kind(member) + "?" * (name not in schema["required"])
        for name, member in schema["properties"].items()
    } | {"cwd": "string?"}


def _write(folder: Path, files: dict[str, str]) -> Written:
    for name, text in files.items():
        if (folder / name).exists() and (folder / name).read_text("utf-8", "replace") != text:
            raise HtmlVideoError(
                "invalid-input",
                f"{folder / name} exists, with other content.",
                "Move it away, or choose another place.",
            )
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
        if text.startswith("#!"):
            (folder / name).chmod(0o755)
    return Written(folder, [folder / name for name in sorted(files)])
