"""Everything about a render that can be decided, or refused, before a browser starts."""

from pathlib import Path

import attrs

from html_video_hookspecs import (
    AudioCue,
    Caption,
    Engine,
    Finding,
    Format,
    HtmlVideoError,
    RenderJob,
    Source,
    TemplateFolder,
)

from . import engines, limits, output, sources
from .actions.render import RenderRequest
from .caching import describe_job, digest
from .context import ActionContext
from .records import to_json
from .soundtrack import added_sound
from .subtitles import read_subtitles


@attrs.frozen
class RenderPlan:
    job: RenderJob
    engine: Engine
    engine_plugin: str
    format: Format
    mux_plugin: str
    path: Path
    added_sound: list[AudioCue]
    captions: list[Caption]
    sidecar: Path | None
    writes_sidecar: bool
    """False when the user's own subtitles are already in that place."""
    findings: list[Finding]
    key: str
    """Of the frames, but for the content of the files that they turn out to load."""
    output_key: str
    """Of the whole file, likewise."""


def plan_render(
    request: RenderRequest, context: ActionContext, source: Source | None = None
) -> RenderPlan:
    source = source or sources.find_source(request, context)
    engine_plugin, engine = engines.require_engine(context.app.plugins, source.engine)
    formats = engines.formats_of(context.app.plugins)
    offered = {name: item for name, (_, item) in formats.items()}
    chosen = output.choose_format(request.format, request.output, source, offered)
    path = output.choose_path(request.output, context.cwd, source, chosen)
    job, findings = sources.build_job(request, source, context)
    lossy = chosen.lossy and request.quality in ("draft", "standard")
    job = attrs.evolve(job, alpha=chosen.alpha, lossy=lossy)
    findings += engines.validate_job(job, engine, context)
    _require_writable(request, job, chosen)

    sound = added_sound(request, context.cwd)
    output.require_not_input(path, [source.entry, *(cue.path for cue in sound)])
    subtitles = (
        (context.cwd / request.subtitles.expanduser()).resolve() if request.subtitles else None
    )
    sidecar = None
    if subtitles and request.subtitle_mode == "sidecar":
        sidecar = path.with_suffix(".vtt" if subtitles.suffix.lower() == ".vtt" else ".srt")
        if request.start:
            output.require_not_input(sidecar, [subtitles])
    captions = read_subtitles(subtitles) if subtitles else []
    key = (
        describe_job(job, engine, context)
        if engine.capabilities.cacheable and job.use_cache
        else ""
    )
    # Which templates there are decides what the ids in a storyboard mean.
    known = context.app.plugins.collect(
        "discover_templates", TemplateFolder, project_dir=context.project_dir
    )
    encoding = (
        chosen.id,
        request.quality,
        request.start,
        request.end,
        request.subtitle_mode,
        request.pictures_only,
    )
    return RenderPlan(
        job=job,
        engine=engine,
        engine_plugin=engine_plugin,
        format=chosen,
        mux_plugin=formats[chosen.id][0],
        path=path,
        added_sound=sound,
        captions=captions,
        sidecar=sidecar,
        writes_sidecar=bool(
            sidecar and subtitles and not (sidecar.exists() and sidecar.samefile(subtitles))
        ),
        findings=findings,
        key=key,
        output_key=digest(key, encoding, job.commercial, to_json([sound, captions, known])),
    )


def _require_writable(request: RenderRequest, job: RenderJob, chosen: Format) -> None:
    limits.require_within("--start", request.start, 0, limits.MAX_SECONDS)
    if request.end is not None:
        limits.require_within("--end", request.end, request.start, limits.MAX_SECONDS)
    if chosen.max_fps and job.fps > chosen.max_fps:
        problem, fix = f"over {chosen.max_fps} fps", f"Give --fps {chosen.max_fps} or less."
    elif request.audio and not chosen.audio:
        problem, fix = "sound", "Leave out --audio, or choose a format with sound."
    elif request.subtitles and request.subtitle_mode == "track" and not chosen.subtitle_track:
        problem, fix = "a subtitle track", "Use --subtitle-mode burn or sidecar."
    else:
        return
    raise HtmlVideoError("unsupported-format", f"{chosen.id} cannot hold {problem}.", fix)
