"""The one way through: source, variables, validate, frames, mux, verify, rename into place."""

import contextlib
import logging
import math
import shutil
import threading
import time

import attrs

from html_video_hookspecs import (
    AudioCue,
    FrameSource,
    HtmlVideoError,
    Muxed,
    MuxJob,
    Progress,
    RenderJob,
)

from . import engines, limits, output, sources, subtitles
from .actions.render import RenderRequest, RenderResult
from .context import ActionContext
from .planning import RenderPlan, plan_render
from .progress import ProgressMeter
from .scratch import Scratch
from .workers import Workers, default_workers

log = logging.getLogger(__name__)


def run_render(request: RenderRequest, context: ActionContext) -> RenderResult:
    started = time.monotonic()
    context = sources.context_for(request, context).with_options(workers=request.workers)
    plugins = context.app.plugins
    with contextlib.ExitStack() as stack:
        meter = stack.enter_context(ProgressMeter(context))
        plan = plan_render(request, context)
        staged = stack.enter_context(Scratch(output.staging_parent(plan.path))).path / "output"
        meter.set(Progress("preparing", 3))
        source, span = _open_frames(request, plan, context, stack)
        begins, ends = float(span.start / source.fps), float(span.stop / source.fps)
        captions = subtitles.within(plan.captions, begins, ends)
        frames = plugins.iterate(
            plan.engine_plugin, "render_frames", source.frames(span.start, span.stop)
        )
        if captions and request.subtitle_mode == "burn":
            from .burn_in import burn_in

            burning = burn_in(frames, captions, source.size, source.fps, context)
            frames = stack.enter_context(contextlib.closing(burning))
        mux_job = MuxJob(
            frames=meter.counting(frames, len(span)),
            frame_count=len(span),
            size=source.size,
            fps=source.fps,
            format=plan.format,
            quality=request.quality,
            path=staged.with_suffix(next(iter(plan.format.suffixes), "")),
            audio_cues=lambda: _retimed([*source.audio_cues(), *plan.added_sound], span, source),
            captions=captions if request.subtitle_mode == "track" else (),
        )
        muxed: Muxed = plugins.call(plan.mux_plugin, "mux", job=mux_job, context=context)
        _verify(mux_job, muxed)
        output.require_not_input(plan.path, source.files_loaded())
        findings = [*plan.findings, *source.findings(), *muxed.findings]
        if plan.sidecar:
            subtitles.write_subtitles(captions, staged.with_suffix(plan.sidecar.suffix))
        context.check()
        size_in_bytes = output.move_into_place(mux_job.path, plan.path)
        if plan.sidecar and plan.writes_sidecar:
            shutil.move(staged.with_suffix(plan.sidecar.suffix), plan.sidecar)
        meter.set(Progress("muxing", 100, len(span), len(span)))

    return RenderResult(
        status="ok",
        output_path=plan.path,
        subtitles_path=plan.sidecar,
        engine=plan.engine.id,
        format=plan.format.id,
        width=muxed.size.width,
        height=muxed.size.height,
        fps=round(float(mux_job.fps), 3),
        frames=len(span),
        has_audio=muxed.has_audio,
        duration_sec=round(ends - begins, 3),
        render_wall_clock_sec=round(time.monotonic() - started, 2),
        file_size_mb=round(size_in_bytes / 1e6, 6),
        diagnostics=[*context.app.config.findings, *findings, *engines.plugin_findings(plugins)],
    )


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
    if count == 1 or not plan.engine.capabilities.parallel:
        return first, span
    log.info("%d workers", count)
    return stack.enter_context(Workers(first, open_source, count, interrupt.set)), span


def _retimed(cues: list[AudioCue], span: range, source: FrameSource) -> list[AudioCue]:
    """Timed from the first frame of the span. A fade at the video's end stays at the video's end."""
    begins, length = float(span.start / source.fps), float(source.frame_count / source.fps)
    return [
        attrs.evolve(
            cue,
            at=cue.at - begins,
            duration=min(length - cue.at, math.inf if cue.duration is None else cue.duration),
        )
        for cue in cues
        if cue.at < span.stop / source.fps
    ]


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


def _verify(job: MuxJob, muxed: Muxed) -> None:
    padding = [written - asked for written, asked in zip(muxed.size, job.size, strict=True)]
    if not job.path.exists() or muxed.frame_count != job.frame_count or set(padding) - {0, 1}:
        raise HtmlVideoError(
            "output-corrupt",
            f"The file came out as {muxed.frame_count} frames of {muxed.size}, "
            f"not {job.frame_count} of {job.size}, and was not kept.",
            "Render again. If it repeats, report it to the engine's or muxer's author.",
        )
