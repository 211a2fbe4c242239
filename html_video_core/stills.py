"""Pictures of a source at chosen moments."""

import math
from pathlib import Path

from PIL import Image

from html_video_hookspecs import Format, HtmlVideoError

from . import limits, output
from .actions.looking import FrameRequest, FrameResult
from .context import ActionContext
from .scratch import Scratch
from .viewing import View, open_view

_PNG = Format("png", (".png",))


def save_frame(request: FrameRequest, context: ActionContext) -> FrameResult:
    with open_view(request, context) as view:
        number = _frame_at(request.at, view)
        path = _save(_picture(view, number), request.output, view, context)
        seconds = round(float(number / view.frames.fps), 3)
        return FrameResult(
            path, seconds, round(view.duration, 3), *view.frames.size, view.findings()
        )


def _frame_at(moment: float | str, view: View) -> int:
    """The frame that is showing at that moment. The very end counts as the last frame."""
    text = str(moment).strip()
    try:
        seconds = (
            float(text[:-1]) / 100 * view.duration
            if text.endswith("%")
            else float(text.removesuffix("s"))
        )
    except ValueError:
        raise HtmlVideoError(
            "invalid-input",
            f'"{moment}" is not a moment.',
            "Give seconds, such as 2.5, or a share, such as 50%.",
        ) from None
    limits.require_within(
        "The moment in seconds", seconds, 0, math.ceil(view.duration * 1000) / 1000
    )
    return min(math.floor((seconds + 0.0005) * view.frames.fps), view.frames.frame_count - 1)


def _picture(view: View, number: int) -> Image.Image:
    [frame] = view.frames.frames(number, number + 1)
    layout = frame.pixel_format.upper().replace("0", "X")
    mode = "RGBA" if "A" in layout else "RGB"
    picture = Image.frombytes(
        mode, view.frames.size, bytes(frame.buffer), "raw", layout, frame.stride
    )
    return picture if view.job.alpha else picture.convert("RGB")


def _save(picture: Image.Image, wanted: Path | None, view: View, context: ActionContext) -> Path:
    if wanted and wanted.suffix.lower() != ".png":
        raise HtmlVideoError(
            "unsupported-format", f"{wanted.name} is not a PNG's name.", "End --output with .png."
        )
    path = output.choose_path(wanted, context.cwd, view.job.source, _PNG)
    output.require_not_input(path, [view.job.source.entry, *view.frames.files_loaded()])
    with Scratch(output.staging_parent(path)) as scratch:
        picture.save(scratch.path / "picture.png", compress_level=2)
        output.move_into_place(scratch.path / "picture.png", path)
    return path
