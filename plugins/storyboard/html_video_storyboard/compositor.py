"""Makes one picture of the layers that show at once."""

from collections.abc import Sequence
from typing import Any

from PIL import Image, ImageFilter

from html_video_hookspecs import Frame, Size

from .effects import EASES, NEUTRAL, values_at
from .timeline import Layer, Timeline

_CLEAR, _BLACK = (0, 0, 0, 0), (0, 0, 0, 255)
_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def compose(
    shown: Sequence[tuple[Layer, Frame]], number: int, timeline: Timeline, *, alpha: bool
) -> Frame:
    """`shown` is one scene, or the two of a transition, and then any overlays."""
    size = timeline.size
    effects = [
        values_at(layer.spec.get("effects", {}), timeline.seconds(number - layer.frames.start))
        for layer, _ in shown
    ]
    if len(shown) == 1 and effects[0] == NEUTRAL and (alpha or shown[0][1].pixel_format == "bgr0"):
        frame = shown[0][1]
        return Frame(frame.buffer, frame.stride, frame.pixel_format)

    canvas: Image.Image | None = None
    for (layer, frame), values in zip(shown, effects, strict=True):
        picture = _with_effects(_picture(frame, size), values)
        if layer.is_overlay and canvas:
            if box := picture.getbbox():
                canvas.alpha_composite(picture, box[:2], box)
            continue
        if not alpha and (values != NEUTRAL or frame.pixel_format != "bgr0"):
            picture = Image.alpha_composite(Image.new("RGBA", size, _BLACK), picture)
        if canvas:
            # Neither end of it, since both would repeat a frame of one scene alone.
            progress = (number - layer.frames.start + 1) / (layer.entrance + 1)
            picture = _transition(canvas, picture, layer.spec["transition"], progress)
        canvas = picture
    assert canvas
    return Frame(canvas.tobytes(), size.width * 4, "rgba")


def _picture(frame: Frame, size: Size) -> Image.Image:
    pixels: Any = frame.buffer
    if frame.pixel_format == "bgr0":
        picture = Image.frombytes("RGB", size, pixels, "raw", "BGRX", frame.stride)
        picture.putalpha(255)  # In place, where `convert` would copy.
        return picture
    return Image.frombytes("RGBA", size, pixels, "raw", frame.pixel_format.upper(), frame.stride)


def _with_effects(picture: Image.Image, values: dict[str, float]) -> Image.Image:
    width, height = picture.size
    if values["blur"]:
        # Premultiplied, or the black of clear pixels would spread.
        picture = (
            picture.convert("RGBa")
            .filter(ImageFilter.GaussianBlur(values["blur"] * min(width, height) / 1080))
            .convert("RGBA")
        )
    if (values["x"], values["y"], values["scale"]) != (0, 0, 1):
        scale = values["scale"]
        left, top = (
            width * (0.5 + values["x"] - scale / 2),
            height * (0.5 + values["y"] - scale / 2),
        )
        if scale < 0.75:  # A transform alone would skip pixels.
            picture = picture.resize(
                (max(1, round(width * scale)), max(1, round(height * scale))),
                Image.Resampling.BILINEAR,
            )
        across, down = picture.width / (width * scale), picture.height / (height * scale)
        matrix = (across, 0, -left * across, 0, down, -top * down)
        picture = picture.transform(
            (width, height),
            Image.Transform.AFFINE,
            matrix,
            Image.Resampling.BILINEAR,
            fillcolor=_CLEAR,
        )
    if values["opacity"] < 1:
        picture.putalpha(
            picture.getchannel("A").point(
                [round(level * values["opacity"]) for level in range(256)]
            )
        )
    return picture


def _transition(
    old: Image.Image, new: Image.Image, spec: dict[str, str], progress: float
) -> Image.Image:
    if spec["type"] == "fade":
        if all(each.getchannel("A").getextrema() == (255, 255) for each in (old, new)):
            return Image.blend(old, new, progress)
        return Image.blend(old.convert("RGBa"), new.convert("RGBa"), progress).convert("RGBA")
    width, height = old.size
    across, down = _DIRECTIONS[
        spec.get("direction", "left" if spec["type"] == "slide" else "right")
    ]
    eased = EASES["in-out"](progress)
    shift = round(across * eased * width), round(down * eased * height)
    left, top = shift[0] - across * width, shift[1] - down * height
    if spec["type"] == "wipe":
        box = (max(0, left), max(0, top), min(width, left + width), min(height, top + height))
        old.paste(new.crop(box), box[:2])
        return old
    canvas = Image.new("RGBA", old.size)
    canvas.paste(old, shift)
    canvas.paste(new, (left, top))
    return canvas
