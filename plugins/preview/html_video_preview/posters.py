"""Small pictures for the gallery and the scene strip.

Each is encoded afresh, so that nothing of a stranger's but pixels is served from the studio's origin.
"""

import io
from pathlib import Path

from PIL import Image

from html_video_core.media_source import MediaFile
from html_video_core.viewing import picture_of
from html_video_hookspecs import Size

from .session import Session

_LARGEST = Size(640, 640)
_TILE = Size(192, 108)


class Posters:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._files: dict[str, Path | None] = {}

    def of_template(self, template: str) -> bytes | None:
        if template not in self._files:
            listed = self._session.call("list-templates").templates
            self._files = {each.id: each.preview_poster for each in listed}
        if not (path := self._files.get(template)):
            return None
        with Image.open(path, formats=["png", "jpeg", "webp", "gif"]) as picture:
            picture.thumbnail(_LARGEST)
            return _encoded(picture)

    def of_footage(self, path: Path, seconds: float) -> bytes:
        with MediaFile(path.expanduser()) as media:
            number = round(seconds * media.fps)
            [frame] = media.fitted_frames(number, number + 1, _TILE, cover=True)
            return _encoded(picture_of(frame, _TILE))


def _encoded(picture: Image.Image) -> bytes:
    content = io.BytesIO()
    picture.convert("RGBA").save(content, "webp", quality=85, method=0)
    return content.getvalue()
