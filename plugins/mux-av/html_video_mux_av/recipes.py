"""How each format is encoded."""

import attrs

from html_video_hookspecs import Format, Quality

Options = dict[str, str]


@attrs.frozen
class Recipe:
    format: Format
    container: str
    codec: str
    pixel_format: str
    options: dict[Quality, Options]
    container_options: Options = attrs.Factory(dict)
    lossless_pixel_format: str | None = None

    def pixel_format_at(self, quality: Quality) -> str:
        return (quality == "lossless" and self.lossless_pixel_format) or self.pixel_format


_ALL = [
    Recipe(
        Format("mp4", (".mp4", ".m4v")),
        container="mp4",
        container_options={"movflags": "+faststart"},
        codec="libx264",
        pixel_format="yuv420p",
        lossless_pixel_format="yuv444p",
        options={
            "draft": {"preset": "ultrafast", "crf": "24"},
            "standard": {"preset": "veryfast", "crf": "17"},
            "high": {"preset": "medium", "crf": "13"},
            "lossless": {"preset": "ultrafast", "qp": "0"},
        },
    ),
]

RECIPES = {recipe.format.id: recipe for recipe in _ALL}
