"""A clip or a picture as a part, fitted to the video's frame."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from pathlib import Path

from PIL import Image, ImageOps

from html_video_core.media_source import MediaFile
from html_video_hookspecs import AudioCue, Frame, HtmlVideoError, Part, Size

_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".avif", ".bmp")


class Footage(Part):
    """Past its end, a clip holds its last frame."""

    def __init__(self, path: Path, size: Size, fps: Fraction, fit: str) -> None:
        self.size, self.fps, self.key = size, fps, f"{path} {size} {fps} {fit}"
        self._path, self._fit = path, fit
        self.is_still = path.suffix.lower() in _PICTURES
        self._has_sound, self.frame_count = False, 0
        self._clip: MediaFile | None = None
        if self.is_still:
            self._still()
        else:
            clip = self._open()
            self._has_sound, self.frame_count = bool(clip.audio_cues()), clip.frame_count
            self.close()
            if not clip.size.width:
                raise HtmlVideoError(
                    "invalid-input", f"{path} has no pictures.", "Put it under audio."
                )

    def frames(self, start: int, stop: int) -> Iterator[Frame]:
        if self.is_still:
            picture = self._still()
            fitted = (ImageOps.fit if self._fit == "cover" else ImageOps.pad)(
                picture, self.size, Image.Resampling.LANCZOS
            ).tobytes()
            yield from (
                Frame(fitted, self.size.width * 4, "rgba", range(0) if n > start else None)
                for n in range(start, stop)
            )
        else:
            yield from self._open().fitted_frames(
                start, stop, self.size, cover=self._fit == "cover"
            )

    def audio_cues(self) -> Sequence[AudioCue]:
        return [AudioCue(self._path)] if self._has_sound else []

    def files_loaded(self) -> Collection[Path]:
        return [self._path]

    def is_cacheable(self) -> bool:
        return True

    def close(self) -> None:
        clip, self._clip = self._clip, None
        if clip:
            clip.close()

    def _open(self) -> MediaFile:
        self._clip = self._clip or MediaFile(self._path, self.fps)
        return self._clip

    def _still(self) -> Image.Image:
        try:
            with Image.open(self._path) as picture:
                return ImageOps.exif_transpose(picture).convert("RGBA")
        except (OSError, Image.DecompressionBombError) as error:
            raise HtmlVideoError(
                "invalid-input", f"Cannot show {self._path}: {error}", "Check the file."
            ) from None
