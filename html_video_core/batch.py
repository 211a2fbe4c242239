"""Renders one video for each row of a file."""

import collections
import contextlib
import json
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import Any

import attrs

from html_video_hookspecs import HtmlVideoError, Progress

from . import output, sources
from .actions.render import BatchResult, RenderRequest
from .batch_rows import PLACEHOLDER, Row, read_rows
from .caching import signatures, unchanged
from .capacity import usable_cores
from .context import ActionContext
from .pipeline import run_render
from .planning import RenderPlan, plan_render
from .progress import ProgressMeter
from .records import to_json

LEDGER_NAME = ".html-video-batch.jsonl"

_MOST_AT_ONCE = 4


@attrs.frozen
class _Item:
    row: Row
    request: RenderRequest
    plan: RenderPlan


def run_batch(request: RenderRequest, rows_file: Path, context: ActionContext) -> BatchResult:
    started = time.monotonic()
    context = sources.context_for(request, context)
    pattern = str(request.output or "{row}.mp4")
    folder = (context.cwd / Path(PLACEHOLDER.split(pattern)[0] + "x").expanduser().parent).resolve()
    with ProgressMeter(context) as meter:
        items = _plan_rows(request, context.cwd / rows_file, pattern, folder, context)
        ledger = _Ledger(folder / LEDGER_NAME)
        results: dict[int, dict[str, Any]] = {
            item.row.number: {"status": "skipped", "output_path": item.plan.path}
            for item in items
            if not request.no_cache and ledger.has(item.plan)
        }
        missing = [item for item in items if item.row.number not in results]
        render = _render_on_cluster if request.cluster and missing else _render_here
        for item, result, inputs in render(missing, request, context):
            results[item.row.number] = result
            if result["status"] == "ok":
                ledger.note(item.plan, inputs)
            meter.set(Progress("rendering", 10 + 85 * len(results) // len(items)))
        meter.set(Progress("muxing", 100))
    counts = collections.Counter(result["status"] for result in results.values())
    return BatchResult(
        status="error" if counts["error"] else "ok",
        output_path=folder,
        engine=items[0].plan.engine.id,
        rendered=counts["ok"],
        skipped=counts["skipped"],
        failed=counts["error"],
        duration_sec=round(sum(result.get("duration_sec", 0) for result in results.values()), 3),
        render_wall_clock_sec=round(time.monotonic() - started, 2),
        results=[{"row": number, **results[number]} for number in sorted(results)],
    )


def _plan_rows(
    request: RenderRequest, rows_file: Path, pattern: str, folder: Path, context: ActionContext
) -> list[_Item]:
    """Raises one error for every row that is wrong, before any is rendered."""
    source = sources.find_source(request, context)
    declared = source.schema.get("properties")
    only_for_names = {
        name for name in PLACEHOLDER.findall(pattern) if declared and name not in declared
    }
    shared = attrs.evolve(
        request, batch=None, cluster=None, workers=1, timeout=None, row_dir=rows_file.parent
    )
    items, problems, claimed = [], [], dict[str, int]()
    for row in read_rows(rows_file):
        context.check()
        values = {name: value for name, value in row.values.items() if name not in only_for_names}
        try:
            own = attrs.evolve(
                shared, row=values, row_is_text=row.is_text, output=Path(row.output(pattern))
            )
            plan = plan_render(own, context, source)
            if not plan.path.is_relative_to(folder):
                raise HtmlVideoError("invalid-input", f"{plan.path} is outside {folder}", "")
            if (first := claimed.setdefault(str(plan.path).casefold(), row.number)) != row.number:
                raise HtmlVideoError("invalid-input", f"row {first} writes {plan.path} too", "")
            items.append(_Item(row, own, plan))
        except HtmlVideoError as error:
            if error.code not in ("invalid-input", "template-invalid"):
                raise
            problems.append(f"row {row.number}: {error.message}")
    if problems:
        fix = "Correct those rows. In --output, {COLUMN} or {row} gives each its own name."
        raise HtmlVideoError.listing("invalid-input", problems, fix)
    return items


Rendered = tuple[_Item, dict[str, Any], list[Path]]


def _render_here(
    items: list[_Item], request: RenderRequest, context: ActionContext
) -> Iterator[Rendered]:
    """Rows overlap, so that one's start and finish do not leave a core idle."""
    interrupt = threading.Event()
    quiet = attrs.evolve(context, on_progress=None, stops=(*context.stops, interrupt))

    def render(item: _Item) -> Rendered:
        try:
            result = run_render(
                item.request,
                quiet,
                attrs.evolve(item.plan, job=attrs.evolve(item.plan.job, created_at=time.time())),
            )
            return item, to_json(result), result.inputs
        except (HtmlVideoError, OSError) as error:
            quiet.check()
            coded = (
                error if isinstance(error, HtmlVideoError) else HtmlVideoError.from_os_error(error)
            )
            return item, coded.as_json() | {"output_path": item.plan.path}, []

    threads = ThreadPoolExecutor(
        request.workers or context.settings.workers or min(usable_cores(), _MOST_AT_ONCE), "row"
    )
    try:
        for done in as_completed([threads.submit(render, item) for item in items]):
            yield done.result()
    finally:
        interrupt.set()
        threads.shutdown(cancel_futures=True)


def _render_on_cluster(
    items: list[_Item], request: RenderRequest, context: ActionContext
) -> Iterator[Rendered]:
    from .cluster import make_task, run_tasks

    first, loaded = items[0].plan, list[Path]()
    if not first.format.suffixes or request.subtitle_mode == "sidecar":
        raise HtmlVideoError(
            "unsupported-format",
            "A worker sends back one file for each row.",
            "Leave out --cluster.",
        )
    if (
        not first.job.source.template
    ):  # A template is sent whole. A page is played to see what it loads.
        with context.app.plugins.call(
            first.engine_plugin, "render_frames", job=first.job, context=context
        ) as source:
            list(source.frames(source.frame_count - 1, source.frame_count))
            loaded = list(source.files_loaded())
    tasks = [make_task(item.request, item.plan, loaded, context) for item in items]
    for index, outcome in run_tasks(request, tasks, context):
        path = items[index].plan.path
        if outcome.content:
            output.require_not_input(path, map(Path, tasks[index].files))
            output.write_whole(outcome.content, path)
        yield (
            items[index],
            outcome.result | {"output_path": path},
            list(map(Path, tasks[index].files)),
        )


class _Ledger:
    """A line for each finished row, beside the videos, so that a rerun does only what is missing."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._notes: dict[str, Any] = {}
        for line in path.read_bytes().splitlines() if path.is_file() else ():
            with contextlib.suppress(
                ValueError, KeyError, TypeError
            ):  # A killed run can leave half a line.
                note = json.loads(line)
                self._notes[note["path"]] = note

    def has(self, plan: RenderPlan) -> bool:
        note = self._notes.get(str(plan.path))
        return bool(
            note
            and note["key"] == plan.output_key
            and plan.path.exists()
            and unchanged(note["files"])
        )

    def note(self, plan: RenderPlan, inputs: list[Path]) -> None:
        signed = signatures([*inputs, plan.path], time.time() + 1)
        if signed is not None and plan.key:
            with self._path.open("a") as file:
                file.write(
                    "\n"
                    + json.dumps({"path": str(plan.path), "key": plan.output_key, "files": signed})
                )
