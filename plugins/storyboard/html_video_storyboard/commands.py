"""The storyboard actions. Every edit, alone or in a list, is one transaction."""

import inspect
import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import attrs

from html_video_core import from_json, schema_of
from html_video_hookspecs import Action, Context, HtmlVideoError, RenderJob, Source, option

from . import ENGINE, SUFFIX
from .cuts import cuts
from .document import KINDS, Document, read_storyboard, require_valid
from .edits import EDITS
from .history import History, locked_history

if TYPE_CHECKING:
    from .timeline import Timeline


def _edit_schema(name: str, kind: type) -> dict[str, Any]:
    own = schema_of(kind)
    return own | {
        "description": inspect.getdoc(kind),
        "required": ["op", *own["required"]],
        "properties": {"op": {"const": name}, **own["properties"]},
    }


@attrs.frozen(kw_only=True)
class FileRequest:
    file: Path = option(attrs.NOTHING, f"The *{SUFFIX} file.", cli="argument")


@attrs.frozen(kw_only=True)
class CreateRequest(FileRequest):
    resolution: str = option("1920x1080", "The size in pixels.", metavar="WxH")
    fps: float | str = option(30, "Frames a second.", metavar="RATE")


@attrs.frozen(kw_only=True)
class EditRequest(FileRequest):
    edits: list[dict[str, Any]] = option(
        attrs.NOTHING,
        'A list such as [{"op": "trim", "id": "intro", "tail": 1}]. All are applied, or none.',
        schema={"items": {"anyOf": [_edit_schema(name, kind) for name, kind in EDITS.items()]}},
    )
    label: str | None = option(None, "What undo calls it.")


@attrs.frozen(kw_only=True)
class StepRequest(FileRequest):
    labelled: str | None = option(
        None, "Refuse unless the step's label begins with this.", metavar="TEXT"
    )
    all: bool = option(False, "Every step, or every one with that label, at once.")


@attrs.frozen
class ProbeRequest:
    media: Path = option(attrs.NOTHING, "A video or sound file.", cli="argument")


@attrs.frozen
class Shown:
    path: Path
    resolution: str
    fps: float
    duration_sec: float
    frames: int
    scenes: list[dict[str, Any]]
    overlays: list[dict[str, Any]]
    storyboard: Document
    undo: list[str]
    redo: list[str]
    status: Literal["ok"] = "ok"


@attrs.frozen
class Probed:
    duration_sec: float
    width: int
    height: int
    fps: float | None
    has_audio: bool
    status: Literal["ok"] = "ok"


def create(request: CreateRequest, context: Context) -> Shown:
    """Start an empty storyboard."""
    path = (context.cwd / request.file).resolve()
    if not path.name.lower().endswith(SUFFIX) or path.exists():
        raise HtmlVideoError(
            "invalid-input",
            f"{path} exists, or does not end in {SUFFIX}.",
            f"Give a new name, such as launch{SUFFIX}.",
        )
    fps = int(request.fps) if str(request.fps).isdecimal() else request.fps
    document = {"version": 1, "resolution": request.resolution, "fps": fps, "scenes": []}
    _lay_out(document, path, context)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(_serialised(document))
    return show(request, context)


def show(request: FileRequest, context: Context) -> Shown:
    """Show when each scene starts, how long it lasts, and what can be undone."""
    with locked_history((context.cwd / request.file).resolve()) as history:
        return _shown(_lay_out(read_storyboard(history.path), history.path, context), history)


def edit(request: EditRequest, context: Context) -> Shown:
    """Apply a list of edits as one step that can be undone."""
    edits: list[Any] = []
    for index, values in enumerate(request.edits):
        if (name := str(values.get("op"))) not in EDITS:
            raise HtmlVideoError(
                "invalid-input",
                f"edits[{index}].op: there is no edit {name}.",
                f"Use one of {', '.join(EDITS)}.",
            )
        own = {key: value for key, value in values.items() if key != "op"}
        edits.append(
            from_json(
                own,
                EDITS[name],
                code="invalid-input",
                fix=f"See `html-video storyboard {name} --help`.",
                origin=f"edits[{index}]",
            )
        )
    return _transact(
        request.file,
        edits,
        request.label or ", ".join(each["op"] for each in request.edits),
        context,
    )


def undo(request: StepRequest, context: Context) -> Shown:
    """Take back the last step."""
    return _step(request, -1, context)


def redo(request: StepRequest, context: Context) -> Shown:
    """Make an undone step again."""
    return _step(request, 1, context)


def probe(request: ProbeRequest, context: Context) -> Probed:
    """Give the length, size and rate of a clip or a sound."""
    from html_video_core.media_source import MediaFile

    with MediaFile(context.cwd / request.media) as media:
        fps = round(float(media.fps), 3) if media.size.width else None
        return Probed(
            round(float(media.frame_count / media.fps), 3),
            *media.size,
            fps,
            bool(media.audio_cues()),
        )


def _transact(file: Path, edits: Sequence[Any], label: str, context: Context) -> Shown:
    with locked_history((context.cwd / file).resolve()) as history:
        path = history.path
        document = read_storyboard(path)
        for index, each in enumerate(edits):
            try:
                each.apply(document, lambda: _lay_out(document, path, context))
                require_valid(document, path)
            except HtmlVideoError as error:
                raise HtmlVideoError(
                    error.code,
                    f"edits[{index}]: {error.message} Nothing was changed.",
                    error.fix,
                    diagnostics=error.diagnostics,
                ) from None
        timeline = _lay_out(document, path, context)
        if edits:
            history.record(label, _serialised(document))
        return _shown(timeline, history)


def _step(request: StepRequest, way: int, context: Context) -> Shown:
    with locked_history((context.cwd / request.file).resolve()) as history:
        history.step(way, request.labelled or "", every=request.all)
        try:
            return _shown(_lay_out(read_storyboard(history.path), history.path, context), history)
        except HtmlVideoError as error:
            raise HtmlVideoError(
                error.code,
                f"The step was taken, but the file now has a fault: {error.message}",
                error.fix,
            ) from None


def _lay_out(document: Document, path: Path, context: Context) -> "Timeline":
    from .timeline import Timeline

    require_valid(document, path)
    return Timeline(
        document, RenderJob(Source(ENGINE.id, path, path.parent), fps_is_default=True), context
    )


def _shown(timeline: "Timeline", history: History) -> Shown:
    scenes, overlays = (
        [
            {
                "id": layer.id,
                "source": next(layer.spec[kind] for kind in KINDS if kind in layer.spec),
                "start_sec": round(timeline.seconds(layer.frames.start), 3),
                "duration_sec": round(timeline.seconds(len(layer.frames)), 3),
            }
            for layer in layers
        ]
        for layers in (timeline.scenes, timeline.overlays)
    )
    count = timeline.frame_count
    facts = (
        str(timeline.size),
        round(float(timeline.fps), 3),
        round(timeline.seconds(count), 3),
        count,
    )
    return Shown(
        history.path,
        *facts,
        scenes,
        overlays,
        timeline.document,
        history.undoable,
        history.redoable,
    )


def _serialised(document: Document) -> bytes:
    return (json.dumps(document, indent=2, ensure_ascii=False) + "\n").encode(
        errors="backslashreplace"
    )


def _single_edit(name: str, kind: type) -> Action:
    """The edit's own record, with a file to apply it to, is the command's request."""
    members = {
        "__annotations__": {"file": Path},
        "file": option(attrs.NOTHING, f"The *{SUFFIX} file.", cli="argument"),
    }
    request_type = attrs.frozen(kw_only=True)(type(kind.__name__, (kind,), members))

    def run(request: Any, context: Context) -> Shown:
        return _transact(request.file, [request], name, context)

    run.__doc__, run.__annotations__["request"] = kind.__doc__, request_type
    return Action(f"storyboard {name}", run)


ACTIONS = [
    *(
        Action(f"storyboard {run.__name__}", run)
        for run in (create, show, probe, cuts, edit, undo, redo)
    ),
    *(_single_edit(name, kind) for name, kind in EDITS.items()),
]
