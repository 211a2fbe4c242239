"""What every action and hook may ask of its surroundings."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Literal, Protocol, TypeVar

import attrs

from .frames import Part

Resource = TypeVar("Resource")

_GUARDED = {"guarded": True}


@attrs.frozen
class Settings:
    """A config file that was merely found may not set the guarded ones."""

    browser: Path | None = attrs.field(default=None, metadata=_GUARDED)
    cache_dir: Path | None = attrs.field(default=None, metadata=_GUARDED)
    allow_hosts: tuple[str, ...] = attrs.field(default=(), metadata=_GUARDED)
    telemetry_url: str | None = attrs.field(default=None, metadata=_GUARDED)
    capture: Literal["auto", "framebuffer", "screenshot"] = "auto"
    disabled_plugins: tuple[str, ...] = ()
    workers: int | None = None
    timeout: float | None = None
    stall_timeout: float = 30
    cache_size_mb: float = attrs.field(default=2000, metadata=_GUARDED)
    page_date: str = "2026-01-01T12:00:00Z"


@attrs.frozen
class Progress:
    stage: Literal["preparing", "rendering", "muxing"]
    pct: int
    frame: int = 0
    total_frames: int = 0


class Context(Protocol):
    @property
    def settings(self) -> Settings:
        """The settings, with this request's own options applied."""

    @property
    def cwd(self) -> Path:
        """Where the user's relative paths start."""

    @property
    def project_dir(self) -> Path:
        """The folder of the nearest config file, or else `cwd`."""

    @property
    def cache_dir(self) -> Path:
        """Where downloads are kept between runs."""

    def check(self) -> None:
        """Raise `cancelled` or `render-timeout` if the work should stop. Call it in every wait."""

    def report(self, progress: Progress) -> None:
        """Tell the caller how far the work is."""

    def call(self, action: str, /, **params: Any) -> Any:
        """Run another action by name: the way that plugins use each other."""

    def open_part(
        self,
        *,
        alpha: bool = False,
        lossy: bool = False,
        end: float | None = None,
        **source_options: Any,
    ) -> Part:
        """Check another source, by the options that `frame` takes. It stops at `end` seconds."""

    def require_allowed(self, path: Path) -> None:
        """Raise if the caller is confined to a folder that does not hold the path."""

    def shared(self, factory: Callable[[], AbstractContextManager[Resource]]) -> Resource:
        """The one resource from `factory`, entered on first use and left when the program ends."""

    def collect(self, hook: str, record: type[Resource]) -> list[Resource]:
        """All that the plugins offer through a hook that takes no arguments."""
