"""The one way through: source, variables, validate, frames, mux, verify, rename into place."""

import contextlib
import importlib
import logging
import math
import shutil
import threading
import time
from fractions import Fraction
from pathlib import Path
from typing import Any

import attrs

from html_video_hookspecs import Finding, FrameSource, HtmlVideoError, Progress, RenderJob

from . import engines, limits, output, sources, subtitles
from .actions.render import RenderRequest, RenderResult
from .caching import Entry, RenderCache
from .context import ActionContext
from .encoding import Encoding
from .planning import RenderPlan, plan_render
from .progress import ProgressMeter
from .records import to_json
from .reinforcement import Reinforcement
from .scratch import Scratch
from .workers import Workers, default_workers, may_reinforce

log = logging.getLogger(__name__)


def run_render(
    request: RenderRequest, context: ActionContext, planned: RenderPlan | None = None
) -> RenderResult:
    started = time.monotonic()
    context = sources.context_for(request, context).with_options(workers=request.workers)
    with ProgressMeter(context) as meter:
        plan = planned or plan_render(request, context)
        with Scratch(output.staging_parent(plan.path)) as scratch:
            meter.set(Progress("preparing", 3))
            staged = (scratch.path / "output").with_suffix(next(iter(plan.format.suffixes), ""))
            cache = RenderCache.for_job(plan.job, plan.engine, context)
            cached = cache.get(plan.output_key, staged) if cache else None
            made = cached or _make(request, plan, staged, meter, cache, context)
            context.check()
            size_in_bytes = _deliver(plan, staged, made)
        facts = made.facts
        meter.set(Progress("muxing", 100, facts["frames"], facts["frames"]))

    findings = [
        *context.app.config.findings,
        *plan.findings,
        *(Finding(**found) for found in facts["findings"]),
    ]
    return RenderResult(
        status="ok",
        output_path=plan.path,
        subtitles_path=plan.sidecar,
        engine=plan.engine.id,
        format=plan.format.id,
        width=facts["width"],
        height=facts["height"],
        fps=round(float(Fraction(facts["fps"])), 3),
        frames=facts["frames"],
        has_audio=facts["has_audio"],
        duration_sec=round(facts["ends"] - facts["begins"], 3),
        render_wall_clock_sec=round(time.monotonic() - started, 2),
        file_size_mb=round(size_in_bytes / 1e6, 6),
        cached=cached is not None,
        diagnostics=list(dict.fromkeys([*findings, *engines.plugin_findings(context.app.plugins)])),
        inputs=made.files,
    )


def _make(
    request: RenderRequest,
    plan: RenderPlan,
    staged: Path,
    meter: ProgressMeter,
    cache: RenderCache | None,
    context: ActionContext,
) -> Entry:
    # Its imports, PyAV and NumPy, can load while the engine starts.
    threading.Thread(target=importlib.import_module, args=["html_video_core.mixer"]).start()
    with contextlib.ExitStack() as stack:
        source, span = _open_frames(request, plan, context, stack)
        if cache:
            stack.callback(cache.shrink, cache.limit)
        encoding = Encoding(request, plan, source, span, meter, cache, context)
        muxed = encoding.write(staged)
        files = {*source.files_loaded(), *encoding.files, *(cue.path for cue in plan.added_sound)}
        facts: dict[str, Any] = {
            **to_json(muxed.size),
            "fps": str(source.fps),
            "frames": len(span),
            "begins": float(span.start / source.fps),
            "ends": float(span.stop / source.fps),
            "has_audio": muxed.has_audio,
            "findings": to_json([*source.findings(), *encoding.findings, *muxed.findings]),
        }
        # A cluster's workers have browsers and fonts of their own.
        if cache and source.is_cacheable() and staged.is_file() and not request.cluster:
            cache.put(plan.output_key, facts, files, plan.job.created_at, staged)
        return Entry(facts, sorted(files))


def _deliver(plan: RenderPlan, staged: Path, made: Entry) -> int:
    output.require_not_input(plan.path, made.files)
    sidecar = (
        staged.with_suffix(plan.sidecar.suffix) if plan.sidecar and plan.writes_sidecar else None
    )
    if sidecar:
        subtitles.write_subtitles(
            subtitles.within(plan.captions, made.facts["begins"], made.facts["ends"]), sidecar
        )
    size_in_bytes = output.move_into_place(staged, plan.path)
    if sidecar and plan.sidecar:
        shutil.move(sidecar, plan.sidecar)
    return size_in_bytes


def _open_frames(
    request: RenderRequest, plan: RenderPlan, context: ActionContext, stack: contextlib.ExitStack
) -> tuple[FrameSource, range]:
    interrupt = threading.Event()
    context = attrs.evolve(context, stops=(*context.stops, interrupt))

    def open_source() -> FrameSource:
        source: FrameSource = context.app.plugins.call(
            plan.engine_plugin, "render_frames", job=plan.job, context=context
        )
        return source

    first = stack.enter_context(open_source())
    span = _frame_span(request, plan.job, first)
    count = context.settings.workers or default_workers(first.size, len(span))
    may_grow = count == 1 and not context.settings.workers and may_reinforce(first.size)
    if not (plan.engine.capabilities.parallel and (count > 1 or may_grow)):
        return first, span
    log.info("%d workers", count)
    reinforcement = Reinforcement(open_source, len(span)) if may_grow else None
    workers = Workers(first, open_source, count, interrupt.set, reinforcement)
    return stack.enter_context(workers), span


def _frame_span(request: RenderRequest, job: RenderJob, frames: FrameSource) -> range:
    length = float(frames.frame_count / frames.fps)
    limits.require_duration(length)
    end = min(length, math.inf if request.end is None else request.end)
    at_source_rate = attrs.evolve(job, fps=frames.fps)
    span = range(at_source_rate.frames_in(request.start), at_source_rate.frames_in(end))
    if not span:
        raise HtmlVideoError(
            "invalid-input",
            f"There is no frame from {request.start:g} s to {end:g} s of this {length:g} s video.",
            "Correct --start or --end.",
        )
    return span
