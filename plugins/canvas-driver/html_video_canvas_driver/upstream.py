"""One upstream, and its answers to an engine's hooks."""

from collections.abc import Iterator
from pathlib import Path

import attrs

from html_video_hookspecs import (
    Capabilities,
    Check,
    Context,
    Engine,
    Finding,
    FrameSource,
    RenderJob,
    Source,
)

_SUFFIXES = (".ts", ".tsx", ".js", ".jsx")


@attrs.frozen
class Upstream:
    id: str
    name: str
    scope: str
    """Of its npm packages, `core` and `2d`."""
    version: str
    """The one whose private members the driver is tested against."""
    page_script: Path
    """Imports `html-video:project`, and hands it to `play` from `html-video:driver`."""

    @property
    def packages(self) -> tuple[str, str]:
        return f"{self.scope}/core", f"{self.scope}/2d"

    def describe(self) -> Engine:
        capabilities = Capabilities(
            paradigms=("ts-generator",),
            alpha=True,
            audio=True,
            parallel=True,
            licensing="free-osi",
            best_for=(f"Existing {self.name} projects", "Diagrams and explainers"),
            weaknesses=("Needs Node", f"Only {self.name} {self.version}"),
        )
        return Engine(self.id, self.name, self.version, capabilities)

    def project_folder(self, path: Path) -> Path | None:
        from html_video_core.node import project_using

        return next(filter(None, (project_using(name, path) for name in self.packages)), None)

    def claim(self, path: Path) -> Iterator[Source]:
        if (path.is_dir() or path.suffix in _SUFFIXES) and (folder := self.project_folder(path)):
            usual = (path / f"src/project{suffix}" for suffix in _SUFFIXES)
            yield Source(self.id, next((file for file in usual if file.is_file()), path), folder)

    def problems(self, job: RenderJob) -> Iterator[Finding]:
        if job.source.engine != self.id:
            return
        entry, fix = job.source.entry, "Give the file whose default export is makeProject(...)."
        if not entry.is_file() or entry.suffix not in _SUFFIXES:
            message = f"{entry} is no {self.name} project file, and holds no src/project.ts."
            yield Finding("error", "invalid-input", message, fix)
        if job.composition:
            message = f"A {self.name} project file is one video, so it has no compositions."
            yield Finding("error", "invalid-input", message, f"Leave out --composition. {fix}")

    def checks(self, context: Context) -> list[Check]:
        from html_video_core.node import check_node

        from .packages import check_pinned

        return [check_node(), check_pinned(self, context)]

    def open(self, job: RenderJob, context: Context) -> FrameSource:
        from .project_source import ProjectSource

        return ProjectSource(self, job, context)
