"""The context of one running action."""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import attrs
import platformdirs

from html_video_hookspecs import HtmlVideoError, Part, Progress, Settings

from .config import override
from .confinement import require_inside, require_request_inside
from .records import from_json

if TYPE_CHECKING:
    from .app import HtmlVideo

Resource = TypeVar("Resource")


@attrs.frozen
class ActionContext:
    """The `Context` that plugins see, and through `app` what only the core needs."""

    app: "HtmlVideo"
    settings: Settings
    on_progress: Callable[[Progress], None] | None
    cancel: threading.Event
    started: float = attrs.Factory(time.monotonic)
    stops: tuple[threading.Event, ...] = ()
    """More events that cancel this part of the action."""
    memo: dict[str, Any] = attrs.Factory(dict)
    """What need be worked out only once in an action."""

    @property
    def cwd(self) -> Path:
        return self.app.cwd

    @property
    def project_dir(self) -> Path:
        return self.app.confined_to or self.app.config.project_dir

    @property
    def cache_dir(self) -> Path:
        return self.settings.cache_dir or platformdirs.user_cache_path(
            "html-video", appauthor=False
        )

    def with_options(self, **options: Any) -> "ActionContext":
        """This context, with the settings that a request gives on top."""
        given = {name: value for name, value in options.items() if value is not None}
        return attrs.evolve(self, settings=override(self.settings, given, "options", self.cwd))

    def check(self) -> None:
        if self.cancel.is_set() or any(stop.is_set() for stop in self.stops):
            raise HtmlVideoError("cancelled", "Cancelled.", "Run it again when you are ready.")
        timeout = self.settings.timeout
        if timeout is not None and time.monotonic() - self.started > timeout:
            raise HtmlVideoError(
                "render-timeout", f"The time limit of {timeout:g} s ran out.", "Raise --timeout."
            )

    def report(self, progress: Progress) -> None:
        if self.on_progress:
            self.on_progress(progress)

    def call(self, action: str, /, **params: Any) -> Any:
        return self.app.run(action, params, attrs.evolve(self, on_progress=None, memo={}))

    def open_part(
        self,
        *,
        alpha: bool = False,
        lossy: bool = False,
        end: float | None = None,
        **source_options: Any,
    ) -> Part:
        from .actions.source_request import SourceRequest
        from .parts import LazyPart

        request = from_json(
            source_options, SourceRequest, code="invalid-input", fix="Correct the source's options."
        )
        require_request_inside(request, self.app.confined_to)
        return LazyPart(request, self, alpha=alpha, lossy=lossy, end=end)

    def require_allowed(self, path: Path) -> None:
        require_inside(path, self.app.confined_to)

    def shared(self, factory: Callable[[], AbstractContextManager[Resource]]) -> Resource:
        return self.app.shared(factory)

    def collect(self, hook: str, record: type[Resource]) -> list[Resource]:
        return [item for _, item in self.app.plugins.collect(hook, record)]
