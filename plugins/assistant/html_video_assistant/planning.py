"""Turns a reply's calls into the jobs of one step, or refuses them all before any has run."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs

from .journal import Journal
from .transcript import Call, Tool
from .workbench import CHANGES, EDIT, PICTURES, REDO, RENDER, UNDO


class RefusalError(Exception):
    """Its text tells the model why."""


@attrs.frozen
class Job:
    call_ids: tuple[str, ...]
    tool: str
    arguments: dict[str, Any]

    @property
    def pending(self) -> list[str]:
        """What a person must allow first. Nothing that would be done is left out of it."""
        rest = dict(self.arguments)
        if self.tool == EDIT:
            return [_describe_edit(edit) for edit in rest["edits"]]
        if self.tool in (UNDO, REDO):
            return [f"{self.summary} one of this conversation's steps"]
        if self.tool != RENDER and "output" not in rest:
            return []
        subject = rest.pop("source", "the storyboard") if "template" not in rest else "a template"
        verb = "Render" if self.tool == RENDER else f"Save a {self.summary.lower()} of"
        return [_with_details(f"{verb} {subject} to {rest.pop('output', 'a new file')}", rest)]

    @property
    def summary(self) -> str:
        name = self.tool.removeprefix("storyboard_").replace("_", " ").capitalize()
        return f"{name}: {self.arguments['label']}" if self.tool == EDIT else name


@attrs.frozen
class Planner:
    tools: Mapping[str, Tool]
    message: str
    storyboard: Path
    cwd: Path
    journal: Journal

    def plan(self, calls: Sequence[Call], frames_left: int) -> list[Job]:
        jobs = [self._job(call) for call in calls]
        if sum(job.tool in PICTURES for job in jobs) > frames_left:
            raise RefusalError(f"You may see only {frames_left} more pictures for this message.")
        changes = [job for job in jobs if job.tool in CHANGES]
        if len(changes) < 2:
            return jobs
        if any(job.tool != EDIT for job in changes):
            raise RefusalError("An undo or a redo must be the only change in its step.")
        # One call is one transaction in the server, however this process ends.
        merged = Job(
            tuple(name for job in changes for name in job.call_ids),
            EDIT,
            {
                "edits": [edit for job in changes for edit in job.arguments["edits"]],
                "label": "; ".join(job.arguments["label"] for job in changes),
            },
        )
        others = [job for job in jobs if job.tool != EDIT]
        others.insert(jobs.index(changes[0]), merged)
        return others

    def _job(self, call: Call) -> Job:
        if call.tool not in self.tools:
            raise RefusalError(f"There is no tool {call.tool}.")
        if not isinstance(call.arguments, dict):
            raise RefusalError(f"The arguments of {call.tool} are not a JSON object.")
        arguments = {name: value for name, value in call.arguments.items() if value is not None}
        if unknown := arguments.keys() - self.tools[call.tool].schema["properties"].keys():
            raise RefusalError(f"{call.tool} takes no {', '.join(sorted(unknown))}.")
        if "source" in arguments and self._path(arguments["source"]) == self.storyboard:
            del arguments["source"]  # So that a replay looks at its own copy.
        if "output" in arguments:
            self._require_free(self._path(arguments["output"]))
        if call.tool in (UNDO, REDO):
            self._require_asked(str(arguments.pop("asked", "")))
        if call.tool == EDIT:
            edits = arguments.get("edits")
            if not (edits and isinstance(edits, list) and all(isinstance(e, dict) for e in edits)):
                raise RefusalError("edits must be a list of objects, and not an empty one.")
            operations = dict.fromkeys(str(edit.get("op")) for edit in edits)
            arguments["label"] = str(arguments.get("label") or ", ".join(operations))
        return Job((call.id,), call.tool, arguments)

    def _path(self, name: object) -> Path:
        try:
            return (self.cwd / Path(str(name)).expanduser()).resolve()
        except (ValueError, RuntimeError, OSError):
            raise RefusalError(f"{name!r} is not a path.") from None

    def _require_free(self, path: Path) -> None:
        # The server refuses what is outside, and the model must not learn what exists there.
        if path.is_relative_to(self.cwd) and path.exists() and not self.journal.has_exported(path):
            raise RefusalError(f"{path.name} exists, and you may not replace it. Use a new name.")

    def _require_asked(self, quote: str) -> None:
        if len(quote.strip()) < 2 or quote.strip().casefold() not in self.message.casefold():
            raise RefusalError(
                "Undo and redo are only for when the person asks, and `asked` must quote them. "
                "To correct your own work, edit it again."
            )


def _describe_edit(edit: dict[str, Any]) -> str:
    rest = dict(edit)
    action = f"{str(rest.pop('op', '')).capitalize()} {rest.pop('id', '')}".strip()
    if len(rest) == 1 and isinstance(only := next(iter(rest.values())), dict):
        rest = only  # An item or its values read better without their wrapper.
    return _with_details(action, rest)


def _with_details(action: str, values: dict[str, Any]) -> str:
    details = (f"{name} {json.dumps(value, ensure_ascii=False)}" for name, value in values.items())
    return f"{action}: {', '.join(details)}" if values else action
