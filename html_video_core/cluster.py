"""Renders on machines that share no files with this one. A plugin supplies the machines."""

import functools
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePath
from typing import Any

import attrs

from html_video_hookspecs import Finding, FrameSource, HtmlVideoError, Source

from . import limits
from .actions.render import RenderRequest
from .app import HtmlVideo
from .context import ActionContext
from .planning import RenderPlan
from .records import to_json

_FORWARDED = (
    "quality",
    "composition",
    "allow_missing_assets",
    "no_cache",
    "subtitle_mode",
    "start",
    "end",
)


@attrs.frozen
class Task:
    """Plain data that a worker can render with nothing but html-video."""

    files: dict[str, bytes]
    """By their paths here, which the worker mirrors under a folder of its own."""
    cwd: str
    params: dict[str, Any]
    settings: dict[str, Any]


@attrs.frozen
class Outcome:
    result: dict[str, Any]
    """A render's JSON, or a failure's."""
    content: bytes = b""

    def require_ok(self) -> list[Finding]:
        result = self.result
        findings = [Finding(**found) for found in result["diagnostics"]]
        if result["status"] != "ok":
            raise HtmlVideoError(
                result["error"],
                f"On a worker: {result['message']}",
                result["fix"],
                diagnostics=findings,
            )
        return findings


def run_task(task: Task) -> Outcome:
    """What a worker runs."""
    with tempfile.TemporaryDirectory(prefix="html-video-task-") as scratch:

        def mirrored(path: PurePath) -> Path:
            return Path(scratch, "files", *path.parts[1:])

        def moved(value: Any) -> Any:
            if isinstance(value, dict):
                return {key: moved(item) for key, item in value.items()}
            if isinstance(value, list | tuple):
                return list(map(moved, value))
            return mirrored(value) if isinstance(value, PurePath) else value

        for name, content in task.files.items():
            mirrored(Path(name)).parent.mkdir(parents=True, exist_ok=True)
            mirrored(Path(name)).write_bytes(content)
        mirrored(Path(task.cwd)).mkdir(parents=True, exist_ok=True)
        try:
            with HtmlVideo(cwd=mirrored(Path(task.cwd)), cache_size_mb=0, **task.settings) as video:
                result = video.render(output=Path(scratch, "output"), **moved(task.params))
        except HtmlVideoError as error:
            return Outcome(
                error.as_json()
                | {"message": error.message.replace(str(Path(scratch, "files")), "")}
            )
        return Outcome(to_json(result), result.output_path.read_bytes())


def render_segments(
    request: RenderRequest,
    plan: RenderPlan,
    source: FrameSource,
    paths: dict[range, Path],
    context: ActionContext,
) -> Iterator[tuple[range, list[Finding]]]:
    """Writes each span's pictures to its path, and yields as they arrive."""
    if not plan.format.joinable:
        raise HtmlVideoError(
            "unsupported-format",
            f"{plan.format.id} cannot be made in pieces.",
            "Leave out --cluster.",
        )
    whole = make_task(request, plan, source.files_loaded(), context)
    spans = list(paths)
    tasks = [
        attrs.evolve(
            whole,
            params=whole.params
            | {
                "start": float(span.start / source.fps),
                "end": float(span.stop / source.fps),
                "pictures_only": True,
            },
        )
        for span in spans
    ]
    for index, outcome in run_tasks(request, tasks, context):
        findings = outcome.require_ok()
        paths[spans[index]].write_bytes(outcome.content)
        yield spans[index], findings


def run_tasks(
    request: RenderRequest, tasks: Sequence[Task], context: ActionContext
) -> Iterator[tuple[int, Outcome]]:
    answers = context.app.plugins.hook.map_on_cluster(
        address=request.cluster, function=run_task, tasks=tasks, context=context
    )
    if answers is None:
        from .install_hints import plugin_install_hint

        hint = plugin_install_hint("dask")
        raise HtmlVideoError(
            "engine-not-installed",
            f"No installed plugin reaches {request.cluster}.",
            hint,
            install_hint=hint,
        )
    yield from answers


def make_task(
    request: RenderRequest, plan: RenderPlan, loaded: Iterable[Path], context: ActionContext
) -> Task:
    """It carries the files that the source is known to load, and no others of the user's."""
    job, settings = plan.job, context.settings
    named = {
        "audio": [cue.path for cue in plan.added_sound],
        "subtitles": request.subtitles and context.cwd / request.subtitles,
    }
    own = [file for file in loaded if not file.is_relative_to(context.cache_dir)]
    files = {
        job.source.entry,
        *own,
        *_template_files(job.source),
        *_paths_in([job.variables, named]),
    }
    read = context.memo.setdefault(
        "shipped", functools.cache(Path.read_bytes)
    )  # Rows share their bytes.
    limits.require_within(
        "What the workers need, in MB,",
        sum(f.stat().st_size for f in files if f.is_file()) / 1e6,
        0,
        limits.MAX_SHIPPED_MB,
    )
    params = {
        **{
            name: getattr(request, name)
            for name in attrs.fields_dict(RenderRequest)
            if name in _FORWARDED or name.startswith("audio_")
        },
        **named,
        "source": job.source.template.folder if job.source.template else job.source.entry,
        "engine": job.source.engine,
        "vars": job.variables,
        "resolution": job.size and str(job.size),
        "fps": None if job.fps_is_default else str(job.fps),
        "duration": job.duration or "auto",
        "format": plan.format.id,
    }
    forwarded = {
        "page_date": settings.page_date,
        "allow_hosts": settings.allow_hosts,
        "stall_timeout": settings.stall_timeout,
    }
    return Task(
        {str(file): read(file) for file in files if file.is_file()},
        str(context.project_dir),
        params,
        forwarded,
    )


def _template_files(source: Source) -> Iterator[Path]:
    for file in source.root.rglob("*") if source.template else ():
        is_hidden = any(
            part.startswith(".") or part == "node_modules"
            for part in file.relative_to(source.root).parts
        )
        if not is_hidden and file.resolve().is_relative_to(source.root):
            yield file


def _paths_in(value: Any) -> Iterator[Path]:
    if isinstance(value, Path):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _paths_in(item)
