"""Runs a step: plan it, have it confirmed, make its calls, and log them."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import attrs

from .faces import Face, confirm
from .journal import Approved, Journal
from .planning import Job, Planner, RefusalError
from .transcript import Call, Result, Results
from .workbench import CHANGES, Outcome, Workbench

_MOST_CHARACTERS = 60_000
_DECLINED = "The person declined, and nothing was run. Do not try it again; ask what they want."


@attrs.frozen
class Step:
    results: Results
    summary: str

    @property
    def ok(self) -> bool:
        return all(result.ok for result in self.results.results)


@attrs.define
class Stepper:
    _workbench: Workbench
    _planner: Planner
    _journal: Journal
    _face: Face
    _max_frames: int
    _ask_first: bool
    frames: int = 0
    exports: list[Path] = attrs.Factory(list)

    @property
    def frames_left(self) -> int:
        return self._max_frames - self.frames

    async def run(self, calls: Sequence[Call]) -> Step:
        try:
            jobs = self._planner.plan(calls, self.frames_left)
        except RefusalError as refusal:
            return _failed(calls, f"Nothing in this step was run. {refusal}", f"Refused: {refusal}")
        if not await self._is_allowed([item for job in jobs for item in job.pending]):
            return _failed(calls, _DECLINED, "Declined")

        results: dict[str, Result] = {}
        summaries = []
        for job in jobs:
            outcome = await self.call(job.tool, job.arguments)
            results |= {result.call_id: result for result in _results(job, outcome)}
            failure = "" if outcome.ran.ok else f" failed: {outcome.document['message']}"
            summaries.append(job.summary + failure)
            if failure and job.tool in CHANGES:
                break
        skipped = "Not run, since this step's change failed."
        in_order = (results.get(call.id, Result(call.id, False, skipped)) for call in calls)
        return Step(Results(tuple(in_order)), "; ".join(summaries))

    async def call(self, tool: str, arguments: dict[str, Any]) -> Outcome:
        self._journal.note_storyboard(self._workbench.storyboard)
        outcome = await self._workbench.call(tool, arguments, self._face.progress)
        self._journal.add(outcome.ran)
        self.frames += outcome.picture is not None
        if outcome.ran.output_path:
            self.exports.append(Path(outcome.ran.output_path))
        return outcome

    async def _is_allowed(self, pending: Sequence[str]) -> bool:
        if not (pending and self._ask_first) or Approved() in self._journal.entries:
            return True
        answer = await confirm(self._face, pending)
        if answer == "always":
            self._journal.add(Approved())
        return answer != "no"


def for_model(document: dict[str, Any]) -> str:
    text = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
    if len(text) <= _MOST_CHARACTERS:
        return text
    return f"{text[:_MOST_CHARACTERS]}\n[Cut short. Ask for less, such as a shorter stretch.]"


def _results(job: Job, outcome: Outcome) -> list[Result]:
    first, *merged = job.call_ids
    ok, picture = outcome.ran.ok, outcome.picture.jpeg if outcome.picture else None
    note = f"Its edits were added to those of call {first}, and {'all' if ok else 'none'} were applied."
    return [
        Result(first, ok, for_model(outcome.document), picture),
        *(Result(name, ok, note) for name in merged),
    ]


def _failed(calls: Sequence[Call], reason: str, summary: str) -> Step:
    return Step(Results(tuple(Result(call.id, False, reason) for call in calls)), summary)
