"""Templates and their manifests. A manifest may hold more keys than these records name."""

from pathlib import Path
from typing import Any, Literal

import attrs

MANIFEST_NAME = "template.html-video.yaml"


@attrs.frozen
class Dimensions:
    width: int
    height: int


@attrs.frozen
class Resolution:
    default: Dimensions = Dimensions(1920, 1080)
    supported_aspects: tuple[str, ...] = ()


@attrs.frozen
class FrameRates:
    default: float = 30
    supported: tuple[float, ...] = ()


@attrs.frozen
class Duration:
    type: Literal["fixed", "variable"] = "variable"
    default_sec: float | None = None
    min_sec: float | None = None
    max_sec: float | None = None


@attrs.frozen
class Output:
    formats: tuple[str, ...] = ()
    default_format: str = "mp4"
    resolution: Resolution = Resolution()
    fps: FrameRates = FrameRates()
    duration: Duration = Duration()
    alpha: bool = False


@attrs.frozen
class Inputs:
    schema: dict[str, Any] = attrs.Factory(dict)
    examples: tuple[dict[str, Any], ...] = ()


@attrs.frozen
class License:
    spdx: str | None = None
    commercial_use: bool | None = None
    attribution_required: bool = False


@attrs.frozen
class Preview:
    poster: str | None = None


@attrs.frozen
class Manifest:
    spec_version: Literal[1]
    id: str
    name: str
    engine: str
    source_entry: str
    composition: str | None = None
    description: str = ""
    category: str | None = None
    tags: tuple[str, ...] = ()
    best_for: tuple[str, ...] = ()
    not_for: tuple[str, ...] = ()
    output: Output = Output()
    inputs: Inputs = attrs.Factory(Inputs)
    network: tuple[str, ...] = ()
    license: License = License()
    preview: Preview = Preview()


@attrs.frozen
class TemplateFolder:
    """A folder that holds a manifest. The core reads it, so a broken one hides no other."""

    path: Path

    @classmethod
    def under(cls, parent: Path) -> list["TemplateFolder"]:
        """Every template directly inside `parent`."""
        return [cls(manifest.parent) for manifest in sorted(parent.glob(f"*/{MANIFEST_NAME}"))]


@attrs.frozen
class Template:
    folder: Path
    provider: str
    """The plugin that offers it, or `project`."""
    manifest: Manifest
    document: dict[str, Any] = attrs.field(repr=False)
    """The manifest as written, unknown keys included."""

    @property
    def entry(self) -> Path:
        return self.folder / self.manifest.source_entry

    @property
    def poster(self) -> Path | None:
        poster = self.manifest.preview.poster
        return self.folder / poster if poster and (self.folder / poster).is_file() else None
