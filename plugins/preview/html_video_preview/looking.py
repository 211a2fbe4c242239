"""What a reel and a glimpse have in common."""

import io
import math
import threading
from collections.abc import Callable

import attrs
from PIL import Image

from html_video_core import ActionContext, HtmlVideo

_PATIENCE_SECONDS = 2
_LONGEST_SKETCH_SIDE = 1920
# As the page's own, behind a frame with transparency.
_BACKDROP = "#5b606b"


def patient_context(app: HtmlVideo, cancel: threading.Event) -> ActionContext:
    """A view stays open for as long as someone looks, so a render's time limit is not for it."""
    untimed = attrs.evolve(app.settings, timeout=None)
    return attrs.evolve(app.context(cancel=cancel), settings=untimed)


def after_patience(give_up: Callable[[], None]) -> None:
    """Cancelling ends the browser, so work on an old reel is first given time to finish."""
    timer = threading.Timer(_PATIENCE_SECONDS, give_up)
    timer.daemon = True
    timer.start()


def as_sketch(picture: Image.Image) -> bytes:
    if (factor := math.ceil(max(picture.size) / _LONGEST_SKETCH_SIDE)) > 1:
        picture = picture.reduce(factor)
    if picture.mode == "RGBA":
        backdrop = Image.new("RGB", picture.size, _BACKDROP)
        backdrop.paste(picture, mask=picture)
        picture = backdrop
    content = io.BytesIO()
    picture.save(content, "jpeg", quality=88)
    return content.getvalue()
