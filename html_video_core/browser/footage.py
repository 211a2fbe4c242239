"""Decodes clips and animated images, so that a page gets the exact picture due, in any codec."""

import abc
import io
import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, ColorTrc, Interpolation, VideoReformatter

from ..media import open_media, start_of

# Decoding on costs less than a seek, which goes back to a key frame.
_FURTHEST_WITHOUT_SEEKING = 60
_ACCURATE = Interpolation.BILINEAR | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT
_MATRICES = {1: Colorspace.ITU709, 5: Colorspace.ITU601, 6: Colorspace.ITU601, 9: 9}
_ANIMATED_SVG = re.compile(rb"<animate|<set\b|@keyframes")


class UnplayableError(Exception):
    """Its text is the reason."""


class Footage(abc.ABC):
    path: Path
    duration: float
    times: list[float]
    """When each picture begins, in seconds. Empty for sound alone."""

    @abc.abstractmethod
    def facts(self) -> dict[str, Any]: ...

    @abc.abstractmethod
    def picture(self, index: int) -> av.VideoFrame: ...

    @abc.abstractmethod
    def close(self) -> None: ...


class Clip(Footage):
    def __init__(self, path: Path) -> None:
        self.path = path
        self._container = open_media(path)
        streams = self._container.streams
        self.has_sound = bool(streams.audio)
        pictures = (
            s for s in streams.video if not s.disposition & av.stream.Disposition.attached_pic
        )
        self._stream = next(pictures, None)
        if not (self._stream or self.has_sound):
            raise UnplayableError("it has neither sound nor pictures")
        self._decoded: Iterator[av.VideoFrame] = iter(())
        self._current: av.VideoFrame | None = None
        self._index = -1
        self._reformatter, self._packer = VideoReformatter(), VideoReformatter()
        self._read_timestamps()

    def facts(self) -> dict[str, Any]:
        first = self.picture(0) if self.times else None
        size = (
            {"width": first.width, "height": first.height} if first else {"width": 0, "height": 0}
        )
        return {"duration": self.duration, "times": self.times, "hasSound": self.has_sound, **size}

    @property
    def is_hdr(self) -> bool:
        curves = (ColorTrc.SMPTE2084, ColorTrc.ARIB_STD_B67)
        return bool(self._stream and self._stream.codec_context.color_trc in curves)

    def picture(self, index: int, size: tuple[int, int] | None = None) -> av.VideoFrame:
        wanted = self._stamps[index]
        if not self._current or not 0 <= index - self._index <= _FURTHEST_WITHOUT_SEEKING:
            self._seek(wanted)
        self._index = index
        while self._current is None or (self._current.pts or 0) < wanted:
            if (following := next(self._decoded, None)) is None:
                break
            self._current = following
        if self._current is None:
            raise UnplayableError("its pictures cannot be decoded")
        return self._upright_rgb(self._current, size)

    def close(self) -> None:
        self._container.close()

    def _read_timestamps(self) -> None:
        """From the packets: a header's length may be absent, and a rate means little if it varies."""
        zero, stamps, end = start_of(self._container), set(), 0.0
        declared = (self._container.duration or 0) / av.time_base
        streams = [*filter(None, [self._stream]), *self._container.streams.audio[:1]]
        for packet in self._container.demux(streams) if self._stream or not declared else ():
            stamp = packet.dts if packet.pts is None else packet.pts
            if stamp is not None and packet.time_base and not packet.is_discard:
                end = max(end, float((stamp + (packet.duration or 0)) * packet.time_base) - zero)
                if packet.stream is self._stream:
                    stamps.add(stamp)
        self._stamps = sorted(stamps)
        unit = float(self._stream.time_base or 0) if self._stream else 0
        self.times = [stamp * unit - zero for stamp in self._stamps]
        self.duration = min(declared, end) if declared and end else declared or end
        if self.duration <= 0:
            raise UnplayableError("it has no length")

    def _seek(self, stamp: int) -> None:
        """Some containers land after the time that is asked for, and are then read from the top."""
        for is_from_top in (stamp == self._stamps[0], True):
            if is_from_top:
                index = self._stream.index if self._stream else 0
                self._container.close()
                self._container = open_media(self.path)
                self._stream = next(s for s in self._container.streams.video if s.index == index)
            else:
                self._container.seek(stamp, stream=self._stream)
            self._decoded = self._decode()
            self._current = next(self._decoded, None)
            if is_from_top or (self._current and (self._current.pts or 0) <= stamp):
                return

    def _decode(self) -> Iterator[av.VideoFrame]:
        assert self._stream
        decoder: Any = self._stream.codec_context
        # FFmpeg's own VP8 and VP9 decoders ignore transparency.
        if "alpha_mode" in map(str.lower, self._stream.metadata):
            decoder = av.CodecContext.create(
                {"vp8": "libvpx", "vp9": "libvpx-vp9"}.get(decoder.name, decoder.name), "r"
            )
        for packet in self._container.demux(self._stream):
            for frame in decoder.decode(packet):
                frame.pts = frame.dts if frame.pts is None else frame.pts
                yield frame

    def _upright_rgb(self, frame: av.VideoFrame, size: tuple[int, int] | None) -> av.VideoFrame:
        assert self._stream
        has_alpha = any(component.is_alpha for component in frame.format.components)
        usual = Colorspace.ITU709 if frame.height >= 720 else Colorspace.ITU601
        quarter_turns = round(frame.rotation / 90) % 4
        natural = round(frame.width * (self._stream.sample_aspect_ratio or 1)), frame.height
        width, height = size[:: -1 if quarter_turns % 2 else 1] if size else natural
        rgb = self._reformatter.reformat(
            frame,
            width=width,
            height=height,
            format="rgba" if has_alpha else "gbrp",
            src_colorspace=_MATRICES.get(frame.colorspace, usual),
            dst_color_range=ColorRange.JPEG,
            interpolation=_ACCURATE,
            threads=1,
        )
        if not has_alpha:  # Exact colour is twice as fast by way of planes.
            rgb = self._packer.reformat(rgb, format="bgr24", threads=1)
        if quarter_turns:
            turned = np.ascontiguousarray(np.rot90(rgb.to_ndarray(), quarter_turns), np.uint8)
            return av.VideoFrame.from_ndarray(turned, rgb.format.name)
        return rgb


class AnimatedImage(Footage):
    def __init__(self, path: Path, image: Any) -> None:
        self.path, self._image = path, image
        delays = []
        for index in range(image.n_frames):
            image.seek(index)
            image.load()
            milliseconds = image.info.get("duration", 0)
            delays.append(milliseconds / 1000 if milliseconds > 10 else 0.1)  # As browsers do.
        *self.times, self.duration = itertools.accumulate(delays, initial=0)

    @classmethod
    def at(cls, path: Path) -> "AnimatedImage | None":
        """None for a still image."""
        from PIL import Image

        try:
            image = Image.open(path, formats=["GIF", "PNG", "WEBP", "AVIF"])
        except (OSError, Image.DecompressionBombError):
            if _ANIMATED_SVG.search(path.read_bytes()):
                raise UnplayableError(
                    "an SVG used as an image animates by the wall's clock; put it inline or in an <iframe>"
                ) from None
            return None
        if getattr(image, "is_animated", False):
            return cls(path, image)
        image.close()
        return None

    def facts(self) -> dict[str, Any]:
        loops = self._image.info.get("loop")
        # A GIF counts its repeats, and the others their plays. Zero is for ever.
        plays = 1 if loops is None else loops and loops + (self._image.format == "GIF")
        return {"duration": self.duration, "times": self.times, "plays": plays}

    def picture(self, index: int) -> av.VideoFrame:
        self._image.seek(index)
        return av.VideoFrame.from_ndarray(np.asarray(self._image.convert("RGBA")), "rgba")

    def close(self) -> None:
        self._image.close()


def as_image_file(picture: av.VideoFrame, *, lossy: bool) -> tuple[bytes, str]:
    """(content, type). The browser takes in a JPEG in half the time that it needs for raw pixels."""
    if lossy and picture.format.name == "bgr24":
        from PIL import Image

        plane, file = picture.planes[0], io.BytesIO()
        size, layout = (picture.width, picture.height), ("BGR", plane.line_size)
        image = Image.frombytes("RGB", size, memoryview(plane), "raw", *layout)
        image.save(file, "JPEG", quality=97, subsampling="4:4:4")
        return file.getvalue(), "image/jpeg"
    # Browsers show a wholly transparent BMP as black.
    name = "png" if picture.format.name == "rgba" else "bmp"
    encoder: Any = av.CodecContext.create(name, "w")
    encoder.width, encoder.height, encoder.pix_fmt = (
        picture.width,
        picture.height,
        picture.format.name,
    )
    encoder.options, encoder.thread_count = {"compression_level": "0"}, 1
    [packet] = encoder.encode(picture)
    return bytes(packet), f"image/{name}"
