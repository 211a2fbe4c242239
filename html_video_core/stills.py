"""Pictures of a source at chosen moments."""

import io
import math
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw

from html_video_hookspecs import Format, HtmlVideoError, Size

from . import limits, output
from .actions.looking import FrameRequest, FrameResult, PictureRequest, SheetRequest, SheetResult
from .context import ActionContext
from .viewing import View, open_view

_PNG = Format("png", (".png",))
_SHEET_SIDE = 1560  # Models are shown larger pictures shrunk.
_GAP = 6
_LABEL = 22


def save_frame(request: FrameRequest, context: ActionContext) -> FrameResult:
    with open_view(request, context) as view:
        number = _frame_at(request.at, view)
        saved = _save(_picture(view, number), request, view, context)
        seconds = round(float(number / view.frames.fps), 3)
        return FrameResult(
            *saved, seconds, round(view.duration, 3), *view.frames.size, view.findings()
        )


def save_contact_sheet(request: SheetRequest, context: ActionContext) -> SheetResult:
    limits.require_within("--count", request.count, 1, limits.MAX_TILES)
    with open_view(request, context) as view:
        first = _frame_at(request.start, view)
        last = _frame_at(
            view.duration if request.end is None else min(request.end, view.duration), view
        )
        limits.require_within(
            "--end", view.duration if request.end is None else request.end, request.start, math.inf
        )
        # The end of each share, since a video often opens on nothing and closes on its point.
        numbers = sorted(
            {
                first + (last - first) * share // request.count
                for share in range(1, request.count + 1)
            }
        )
        times = [round(float(number / view.frames.fps), 3) for number in numbers]
        sheet = _tiled((_picture(view, number) for number in numbers), times, view.frames.size)
        return SheetResult(
            *_save(sheet, request, view, context), times, round(view.duration, 3), view.findings()
        )


def _tiled(pictures: Iterator[Image.Image], times: list[float], size: Size) -> Image.Image:
    aspect = size.width / size.height if size.height else 1
    columns = min(len(times), max(1, round(math.sqrt(len(times) * 2 / aspect))))
    rows = math.ceil(len(times) / columns)
    scale = min(1, _SHEET_SIDE / max(1, columns * size.width, rows * size.height))
    width, height = (max(1, round(side * scale)) for side in size)
    cell = Size(max(width, 64) + _GAP, height + _LABEL + _GAP)
    sheet = Image.new("RGB", (columns * cell.width + _GAP, rows * cell.height + _GAP), "#222")
    pen = ImageDraw.Draw(sheet)
    for index, (picture, seconds) in enumerate(zip(pictures, times, strict=True)):
        left, top = _GAP + index % columns * cell.width, _GAP + index // columns * cell.height
        tile = picture.resize((width, height), Image.Resampling.BILINEAR, reducing_gap=1.5).convert(
            "RGBA"
        )
        sheet.paste(Image.alpha_composite(Image.new("RGBA", tile.size, "#777"), tile), (left, top))
        pen.text((left, top + height + 2), f"{seconds:.2f} s", "white", font_size=_LABEL - 6)
    return sheet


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
    return view.picture_of(frame)


def _save(
    picture: Image.Image, request: PictureRequest, view: View, context: ActionContext
) -> tuple[Path | None, bytes]:
    content = io.BytesIO()
    picture.save(content, "png", compress_level=1)
    if not request.save:
        return None, content.getvalue()
    if request.output and request.output.suffix.lower() != ".png":
        raise HtmlVideoError(
            "unsupported-format",
            f"{request.output.name} is not a PNG's name.",
            "End --output with .png.",
        )
    path = output.choose_path(request.output, context.cwd, view.job.source, _PNG)
    output.require_not_input(path, [view.job.source.entry, *view.frames.files_loaded()])
    output.write_whole(content.getvalue(), path)
    return path, content.getvalue()
