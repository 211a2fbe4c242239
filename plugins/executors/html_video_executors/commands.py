"""executor list, inspect and call."""

import json
from pathlib import Path
from typing import Any, Literal

import attrs

from html_video_core import to_json
from html_video_hookspecs import Context, Finding, HtmlVideoError, option

from . import manifest
from .manifest import ExecutorError

_BAD_INPUT = {"INVALID_PARAMS", "UNKNOWN_ACTION", "EXECUTOR_NOT_FOUND", "INVALID_MANIFEST"}


@attrs.frozen
class NoOptions:
    pass


@attrs.frozen
class ExecutorList:
    executors: list[dict[str, Any]]
    diagnostics: list[Finding]
    status: Literal["ok"] = "ok"


def list_executors(_request: NoOptions, context: Context) -> ExecutorList:
    """List the executors under skills/, without running any."""
    executors, findings = [], []
    for folder in manifest.folders_in(context.project_dir):
        try:
            found = manifest.load(folder).manifest
            executors.append(
                {
                    "name": found.name,
                    "protocol": found.protocol,
                    "actions": list(found.actions),
                    "path": folder,
                }
            )
        except ExecutorError as error:
            findings.append(
                Finding("warning", "invalid-executor", str(error), "Correct the manifest.")
            )
    return ExecutorList(executors, findings)


@attrs.frozen
class InspectRequest:
    name: str = option(attrs.NOTHING, "The executor.", cli="argument")


@attrs.frozen
class Details:
    manifest: dict[str, Any] = attrs.field(metadata={"inline": True})
    path: Path
    skill: str | None
    status: Literal["ok"] = "ok"


def inspect(request: InspectRequest, context: Context) -> Details:
    """Show an executor's actions, and its SKILL.md."""
    try:
        executor = manifest.find(request.name, context.project_dir)
    except ExecutorError as error:
        raise HtmlVideoError(
            "invalid-input", str(error), "See `html-video executor list`."
        ) from None
    skill = executor.folder / "SKILL.md"
    return Details(
        to_json(executor.manifest),
        executor.folder,
        skill.read_text("utf-8-sig", "replace") if skill.is_file() else None,
    )


@attrs.frozen
class CallRequest:
    name: str = option(attrs.NOTHING, "The executor.", cli="argument")
    action: str = option(attrs.NOTHING, "One of its actions.", cli="argument")
    params: str = option("{}", "The parameters, as a JSON object.", metavar="JSON")


@attrs.frozen
class Reply:
    reply: dict[str, Any] = attrs.field(metadata={"inline": True})

    @property
    def exit_status(self) -> int:
        return (
            0
            if self.reply["status"] == "success"
            else 2
            if self.reply["error"] in _BAD_INPUT
            else 1
        )


def call(request: CallRequest, context: Context) -> Reply:
    """Run one action of an executor, and print its reply."""
    from .running import run

    try:
        executor = manifest.find(request.name, context.project_dir)
        return Reply(
            run(executor, executor.payload(request.action, parse_params(request.params)), context)
        )
    except ExecutorError as error:
        return Reply(error.reply)


def parse_params(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ExecutorError("INVALID_PARAMS", f"The parameters are not JSON: {error}") from None
