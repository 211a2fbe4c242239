"""What a source can tell about a frame beyond its pixels."""

import attrs

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in the frame's pixels."""


@attrs.frozen
class ShownText:
    """The text of one element, as it is drawn in one frame."""

    key: str
    """The same for this element in every frame."""
    selector: str
    text: str
    lines: tuple[Box, ...]
    """The ink of each line, before anything clips it."""
    clip: Box | None
    """What its containers let through."""
    font_px: float
    opacity: float
    colour: tuple[float, float, float] | None
    """None where it is not one flat colour, or has an outline or a shadow to carry it."""
    is_upright: bool = True
    absent_font: str | None = None
    """The font that it asks for first, if that is not to be had."""
