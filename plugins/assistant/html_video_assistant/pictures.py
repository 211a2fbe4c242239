"""A tool's picture, as it is logged and as a model is shown it."""

import hashlib
import io
from typing import Self

import attrs
from PIL import Image

_LONGEST_SIDE = 1600  # A contact sheet fits, and providers shrink or refuse much more.


@attrs.frozen
class Picture:
    sha256: str
    """Of its RGBA pixels at full size, which no version of a PNG encoder changes."""
    jpeg: bytes = attrs.field(repr=False)

    @classmethod
    def from_png(cls, png: bytes) -> Self:
        image = Image.open(io.BytesIO(png)).convert("RGBA")
        digest = hashlib.sha256(image.tobytes()).hexdigest()
        image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        flat, file = Image.new("RGB", image.size, "#777"), io.BytesIO()
        flat.paste(image, mask=image)
        flat.save(file, "JPEG", quality=85)
        return cls(digest, file.getvalue())
