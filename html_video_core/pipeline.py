"""The one way through: source, variables, validate, frames, mux, verify, rename into place."""

import contextlib
import math
import time

import attrs

from html_video_hookspecs import (
    Format,
    FrameSource,
    HtmlVideoError,
    Muxed,
    MuxJob,
    Progress,
    RenderJob,
)

from . import engines, limits, output, sources
from .actions.render import RenderRequest, RenderResult
from .context import ActionContext
from .progress import ProgressMeter
from .scratch import Scratch


def run_render(request: RenderRequest, context: ActionContext) -> RenderResult:
    context = sources.context_for(request, context)
    plugins = context.app.plugins
    with contextlib.ExitStack() as stack:
        meter = stack.enter_context(ProgressMeter(context))
        source = sources.find_source(request, context)
        engine_plugin, engine = engines.require_engine(plugins, source.engine)
        formats = engines.formats_of(plugins)
        offered = {name: item for name, (_, item) in formats.items()}
        chosen = output.choose_format(request.format, request.output, source, offered)
        path = output.choose_path(request.output, context.cwd, source, chosen)
        job = attrs.evolve(sources.build_job(request, source, context), alpha=chosen.alpha)
        findings = engines.validate_job(job, engine, context)
        _require_writable(request, job, chosen)

        staged = stack.enter_context(Scratch(output.staging_parent(path))).path / path.name
        meter.set(Progress("preparing", 3))
        frames: FrameSource = plugins.call(engine_plugin, "render_frames", job=job, context=context)
        stack.enter_context(frames)
        span = _frame_span(request, job, frames)
        pictures = plugins.iterate(
            engine_plugin, "render_frames", frames.frames(span.start, span.stop)
        )
        mux_job = MuxJob(
            frames=meter.counting(pictures, len(span)),
            frame_count=len(span),
            size=frames.size,
            fps=frames.fps,
            format=chosen,
            quality=request.quality,
            path=staged,
        )
        muxed: Muxed = plugins.call(formats[chosen.id][0], "mux", job=mux_job, context=context)
        _verify(mux_job, muxed)
        output.require_not_input(path, [source.entry, *frames.files_loaded()])
        findings += [*frames.findings(), *muxed.findings]
        context.check()
        size_in_bytes = output.move_into_place(staged, path)
        meter.set(Progress("muxing", 100, len(span), len(span)))

    return RenderResult(
        status="ok",
        output_path=path,
        engine=engine.id,
        format=chosen.id,
        width=muxed.size.width,
        height=muxed.size.height,
        fps=round(float(mux_job.fps), 3),
        frames=len(span),
        has_audio=muxed.has_audio,
        duration_sec=round(float(len(span) / mux_job.fps), 3),
        render_wall_clock_sec=round(time.monotonic() - context.started, 2),
        file_size_mb=round(size_in_bytes / 1e6, 6),
        diagnostics=[*context.app.config.findings, *findings, *engines.plugin_findings(plugins)],
    )


def _require_writable(request: RenderRequest, job: RenderJob, chosen: Format) -> None:
    """Refuse what can be refused before a browser starts."""
    limits.require_within("--start", request.start, 0, limits.MAX_SECONDS)
    if request.end is not None:
        limits.require_within("--end", request.end, request.start, limits.MAX_SECONDS)
    if chosen.max_fps and job.fps > chosen.max_fps:
        raise HtmlVideoError(
            "unsupported-format",
            f"Players show {chosen.id} at {chosen.max_fps} fps at most.",
            f"Give --fps {chosen.max_fps} or less.",
        )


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
