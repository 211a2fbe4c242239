"""Where each scene and overlay falls, in whole frames."""

import json
from pathlib import Path
from typing import Any

import attrs

from html_video_core.geometry import choose_fps, choose_size
from html_video_hookspecs import Context, HtmlVideoError, Part, RenderJob, Size

from .document import Document
from .footage import Footage


@attrs.frozen(eq=False)
class Layer:
    spec: dict[str, Any]
    part: Part
    frames: range
    """On the video's timeline."""
    skipped: int
    """The part's frame that shows first."""
    entrance: int = 0
    """How many frames its transition takes."""
    is_overlay: bool = False

    @property
    def id(self) -> str:
        return str(self.spec["id"])

    def own(self, frame: int) -> int:
        return frame - self.frames.start + self.skipped


class Timeline:
    """Building it checks every scene, and opens only those whose length must be asked for."""

    def __init__(self, document: Document, job: RenderJob, context: Context) -> None:
        self.document, self._job, self._context = document, job, context
        self.size = (
            job.size or choose_size(document.get("resolution"), None, None) or Size(1920, 1080)
        )
        self.fps = choose_fps(document.get("fps"), None) if job.fps_is_default else job.fps
        self.scenes: list[Layer] = []
        self.overlays: list[Layer] = []
        self._require_known_overrides()
        for spec in document["scenes"]:
            self.scenes.append(self._place_scene(spec))
        self.frame_count = self.scenes[-1].frames.stop if self.scenes else 0
        for spec in document.get("overlays", ()):
            part, skipped, length = self._open(spec, is_overlay=True)
            first = self.frames_in(spec.get("at", 0))
            self.overlays.append(
                Layer(spec, part, range(first, first + length), skipped, is_overlay=True)
            )
        for name in [
            *(track["path"] for track in document.get("audio", ())),
            *filter(None, [document.get("subtitles")]),
        ]:
            self.path(name)

    @property
    def layers(self) -> list[Layer]:
        return [*self.scenes, *self.overlays]

    def frames_in(self, seconds: float) -> int:
        return round(seconds * self.fps)

    def seconds(self, frames: int) -> float:
        return float(frames / self.fps)

    def path(self, name: str) -> Path:
        path = (self._job.source.entry.parent / Path(name).expanduser()).resolve()
        self._context.require_allowed(path)
        if not path.exists():
            raise HtmlVideoError(
                "asset-missing",
                f"{path} does not exist.",
                "Paths in a storyboard start at its own folder.",
            )
        return path

    def _require_known_overrides(self) -> None:
        ids = [
            spec["id"] for spec in (*self.document["scenes"], *self.document.get("overlays", ()))
        ]
        for name in self._job.variables:
            if "." in name and name.partition(".")[0] not in ids:
                raise HtmlVideoError(
                    "template-invalid",
                    f"{name}: there is no such scene.",
                    f"The ids are {', '.join(ids)}.",
                )

    def _place_scene(self, spec: dict[str, Any]) -> Layer:
        part, skipped, length = self._open(spec, is_overlay=False)
        if not self.scenes:  # It has nothing to make a transition from.
            return Layer(spec, part, range(length), skipped)
        previous = self.scenes[-1]
        entrance = self.frames_in(spec.get("transition", {}).get("duration", 0))
        if entrance > min(length, len(previous.frames) - previous.entrance):
            message = f"{spec['id']}: its transition is longer than it, or than what is left of {previous.id}."
            raise HtmlVideoError("invalid-input", message, "Shorten the transition.")
        first = previous.frames.stop - entrance
        return Layer(spec, part, range(first, first + length), skipped, entrance)

    def _open(self, spec: dict[str, Any], *, is_overlay: bool) -> tuple[Part, int, int]:
        """The part, the frames to skip, and the frames to show."""
        skipped, duration = self.frames_in(spec.get("start", 0)), spec.get("duration", "auto")
        length = None if duration == "auto" else max(1, self.frames_in(duration))
        try:
            if "media" in spec:
                part: Part = Footage(
                    self.path(spec["media"]), self.size, self.fps, spec.get("fit", "cover")
                )
            else:
                part = self._open_source(
                    spec, None if length is None else skipped + length, is_overlay
                )
            if isinstance(part, Footage) and part.is_still:
                if length is None:
                    raise HtmlVideoError(
                        "invalid-input",
                        "a picture has no length of its own.",
                        "Give it a duration.",
                    )
            elif skipped >= part.frame_count:
                raise HtmlVideoError(
                    "invalid-input",
                    f"its source lasts only {self.seconds(part.frame_count):g} s.",
                    "Lower its start.",
                )
        except HtmlVideoError as error:
            raise HtmlVideoError(
                error.code,
                f"{spec['id']}: {error.message}",
                error.fix,
                diagnostics=error.diagnostics,
                install_hint=error.install_hint,
            ) from None
        return part, skipped, length or part.frame_count - skipped

    def _open_source(self, spec: dict[str, Any], stop: int | None, is_overlay: bool) -> Part:
        job, prefix = self._job, f"{spec['id']}."
        page = self.path(spec["page"]) if "page" in spec else None
        if page and page.name.lower().endswith(".storyboard.json"):
            raise HtmlVideoError(
                "invalid-input",
                "a storyboard cannot hold another.",
                "Render that one, and use the file as media.",
            )
        end = None if stop is None else self.seconds(stop)
        overrides = {
            name.removeprefix(prefix): value
            for name, value in job.variables.items()
            if name.startswith(prefix)
        }
        return self._context.open_part(
            alpha=is_overlay or job.alpha,
            lossy=job.lossy,
            end=end,
            template=spec.get("template"),
            source=page,
            shared_vars=self.document.get("vars", {})
            | {name: value for name, value in job.variables.items() if "." not in name},
            vars=spec.get("vars"),
            vars_dir=job.source.entry.parent,
            # As text again, since only the scene's own schema can say what 2024 is.
            var=[
                f"{name}={value if isinstance(value, str) else json.dumps(value)}"
                for name, value in overrides.items()
            ],
            data=self.path(spec["data"]) if "data" in spec else None,
            column=[f"{field}={header}" for field, header in spec.get("columns", {}).items()],
            resolution=str(self.size),
            fps=str(self.fps),
            duration=max(spec.get("source_duration", 0), end or 0) or "auto",
            commercial=job.commercial,
            allow_missing_assets=job.allow_missing_assets,
            no_cache=not job.use_cache,
        )
