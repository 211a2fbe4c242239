"""How each format is encoded."""

from collections.abc import Mapping
from typing import get_args

import attrs

from html_video_hookspecs import Format, Quality

Options = dict[str, str]


@attrs.frozen
class Recipe:
    format: Format
    container: str
    codec: str
    pixel_format: str
    options: Mapping[Quality, Options]
    container_options: Options = attrs.Factory(dict)
    lossless_pixel_format: str | None = None
    audio_codec: str | None = None
    subtitle_codec: str | None = None

    def pixel_format_at(self, quality: Quality) -> str:
        return (quality == "lossless" and self.lossless_pixel_format) or self.pixel_format


def _always(options: Options) -> dict[Quality, Options]:
    return dict.fromkeys(get_args(Quality), options)


_FAST_START = {"movflags": "+faststart"}
# Headers that do not depend on the content, so that segments can be joined.
_X264 = {"x264-params": "stitchable=1"}
# Drawn pictures have no grain to keep and few cuts to find, so those analyses mostly cost time.
# A fixed quantiser needs no look ahead, and B-frames that nothing refers to are the cheapest kind.
_X264_FOR_GRAPHICS = {
    "x264-params": "stitchable=1:aq-mode=0:psy=0:weightp=0:scenecut=0:no-chroma-me=1"
    ":b-adapt=0:b-pyramid=none"
}
_VP9 = {"b": "0", "row-mt": "1", "tile-columns": "2", "deadline": "realtime", "lag-in-frames": "0"}
_VP9_OPTIONS: dict[Quality, Options] = {
    "draft": _VP9 | {"cpu-used": "8", "crf": "36"},
    "standard": _VP9 | {"cpu-used": "8", "crf": "20"},
    "high": _VP9 | {"deadline": "good", "cpu-used": "4", "crf": "14"},
    "lossless": _VP9 | {"cpu-used": "8", "lossless": "1"},
}
_PNG = _always({"compression_level": "3", "pred": "up"})

_ALL = [
    Recipe(
        Format("mp4", (".mp4", ".m4v"), audio=True, subtitle_track=True, joinable=True, lossy=True),
        container="mp4",
        container_options=_FAST_START,
        codec="libx264",
        pixel_format="yuv420p",
        lossless_pixel_format="yuv444p",
        options={
            "draft": _X264 | {"preset": "ultrafast", "qp": "28"},
            "standard": _X264_FOR_GRAPHICS | {"preset": "superfast", "qp": "21"},
            "high": _X264 | {"preset": "medium", "crf": "13"},
            "lossless": _X264 | {"preset": "ultrafast", "qp": "0"},
        },
        audio_codec="aac",
        subtitle_codec="mov_text",
    ),
    Recipe(
        Format("webm", (".webm",), audio=True, subtitle_track=True, joinable=True, lossy=True),
        container="webm",
        codec="libvpx-vp9",
        pixel_format="yuv420p",
        lossless_pixel_format="yuv444p",
        options=_VP9_OPTIONS,
        audio_codec="libopus",
        subtitle_codec="webvtt",
    ),
    Recipe(
        Format(
            "webm-alpha", (".webm",), alpha=True, audio=True, subtitle_track=True, joinable=True
        ),
        container="webm",
        codec="libvpx-vp9",
        pixel_format="yuva420p",
        options=_VP9_OPTIONS,
        audio_codec="libopus",
        subtitle_codec="webvtt",
    ),
    Recipe(
        Format("mov", (".mov",), alpha=True, audio=True, subtitle_track=True, joinable=True),
        container="mov",
        container_options=_FAST_START,
        codec="prores_aw",
        pixel_format="yuva444p10le",
        options=_always({"profile": "4", "vendor": "apl0"}),
        audio_codec="aac",
        subtitle_codec="mov_text",
    ),
    Recipe(
        # Browsers play a delay of under 20 ms as 100 ms.
        Format("gif", (".gif",), max_fps=50),
        container="gif",
        codec="gif",
        pixel_format="pal8",
        options=_always({}),
    ),
    Recipe(
        Format("apng", (".apng", ".png"), alpha=True),
        container="apng",
        container_options={"plays": "0"},
        codec="apng",
        pixel_format="rgba",
        options=_PNG,
    ),
    Recipe(
        Format("png-sequence", (), alpha=True),
        container="image2",
        codec="png",
        pixel_format="rgba",
        options=_PNG,
    ),
]

RECIPES = {recipe.format.id: recipe for recipe in _ALL}
