"""Reads EXECUTOR.json, and checks parameters against it. Nothing here runs an executor."""

import json
import math
from pathlib import Path
from typing import Any, Literal

import attrs

from html_video_core import from_json, read_document
from html_video_hookspecs import HtmlVideoError

MANIFEST_NAME = "EXECUTOR.json"

_SCALARS: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "number": (int, float),
    "boolean": (bool,),
}
_TYPES = _SCALARS | {"object": (dict,), "array": (list,)}
_TYPE_NAMES = {*_TYPES, *(f"{name}[]" for name in _SCALARS), "unknown"}


class ExecutorError(Exception):
    """Becomes the error reply."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.reply = {"status": "error", "error": code, "message": message}


@attrs.frozen
class Operation:
    description: str = ""
    params_schema: dict[str, str] = attrs.Factory(dict)


@attrs.frozen
class Manifest:
    name: str
    executable: str
    protocol: Literal["process_json_arg", "process_stdin_json", "in_process_module"]
    actions: dict[str, Operation]
    cwd: str = "."
    args: tuple[str, ...] = ()
    timeout_ms: int = 30_000


@attrs.frozen
class Executor:
    folder: Path
    manifest: Manifest

    def payload(self, action: str, params: Any) -> dict[str, Any]:
        if action not in self.manifest.actions:
            raise ExecutorError(
                "UNKNOWN_ACTION",
                f"{self.manifest.name} has no action {action}. It has {', '.join(self.manifest.actions)}.",
            )
        if not isinstance(params, dict):
            raise ExecutorError("INVALID_PARAMS", "The parameters must be a JSON object.")
        schema = self.manifest.actions[action].params_schema
        problems = [f"{name}: unknown parameter" for name in params if name not in schema]
        for name, kind in schema.items():
            if name not in params or (params[name] is None and kind.endswith("?")):
                problems += [] if kind.endswith("?") else [f"{name}: is required"]
            elif not _is_of(kind.removesuffix("?"), params[name]):
                problems.append(
                    f"{name}: expected {kind.removesuffix('?')}, got {json.dumps(params[name]):.60}"
                )
        if problems:
            raise ExecutorError("INVALID_PARAMS", "; ".join(problems))
        return {**params, "action": action}


def folders_in(project: Path) -> list[Path]:
    return [path.parent for path in sorted(project.glob(f"skills/*/{MANIFEST_NAME}"))]


def load(folder: Path) -> Executor:
    path = folder / MANIFEST_NAME
    try:
        manifest = from_json(
            read_document(path),
            Manifest,
            code="invalid-input",
            fix="",
            origin=str(path),
            allow_unknown=True,
        )
    except HtmlVideoError as error:
        raise ExecutorError("INVALID_MANIFEST", error.message) from None
    problems = ["timeout_ms: must be above zero"] * (manifest.timeout_ms <= 0)
    for action, operation in manifest.actions.items():
        for name, kind in operation.params_schema.items():
            if name == "action" or kind.removesuffix("?") not in _TYPE_NAMES:
                problems.append(
                    f"actions.{action}.params_schema.{name}: {'that name is taken' if name == 'action' else f'{kind} is no type'}"
                )
    if problems:
        raise ExecutorError("INVALID_MANIFEST", f"{path}: {'; '.join(problems)}")
    return Executor(folder, manifest)


def find(name: str, project: Path) -> Executor:
    """By its folder's name, or else by its manifest's."""
    folders = folders_in(project)
    for folder in sorted(folders, key=lambda each: each.name != name):
        try:
            executor = load(folder)
        except ExecutorError:
            if folder.name == name:
                raise
        else:
            if name in (folder.name, executor.manifest.name):
                return executor
    known = ", ".join(folder.name for folder in folders) or "none"
    raise ExecutorError(
        "EXECUTOR_NOT_FOUND",
        f"There is no executor {name} in {project / 'skills'}. It has {known}.",
    )


def _is_of(kind: str, value: Any) -> bool:
    if kind.endswith("[]"):
        return isinstance(value, list) and all(_is_of(kind[:-2], item) for item in value)
    return kind == "unknown" or (
        type(value) in _TYPES[kind] and (not isinstance(value, float) or math.isfinite(value))
    )
