"""Loads and calls plugins under guard, so that a broken one stops nothing else."""

import contextlib
import itertools
import logging
from collections.abc import Collection, Iterable, Iterator, Sequence
from importlib import metadata
from pathlib import Path
from typing import Any, Self, TypeVar

import pluggy

from html_video_hookspecs import (
    HOOK_API,
    PROJECT_NAME,
    Action,
    ActionExtension,
    HtmlVideoError,
    hooks,
)

from .config import load_config

CORE = "core"

Record = TypeVar("Record")

log = logging.getLogger(__name__)


class Plugins:
    """The installed plugins, with a note of each that is switched off or has failed."""

    def __init__(self, disabled: Collection[str] = ()) -> None:
        from . import builtin  # It holds the actions, which use this module.

        self.disabled = frozenset(disabled)
        self.faults: dict[str, str] = {}
        self.entry_points = _installed_entry_points()
        self._manager = pluggy.PluginManager(PROJECT_NAME)
        self._manager.add_hookspecs(hooks)
        self.hook = self._manager.hook
        self.register(CORE, builtin)
        for name, entry_point in self.entry_points.items():
            if name not in self.disabled:
                try:
                    self.register(name, entry_point.load())
                except (Exception, SystemExit) as error:
                    self._blame(name, "failed to load", error)

    @classmethod
    def for_command_line(cls, arguments: Sequence[str]) -> Self:
        """Plugins load before the arguments are parsed, yet two flags say where settings are."""
        words = [part for argument in arguments for part in argument.split("=", 1)]
        after = dict(itertools.pairwise(words))
        config = Path(after["--config"]) if "--config" in after else None
        with contextlib.suppress(HtmlVideoError):  # The command line reports it, in its format.
            return cls(load_config(Path(after.get("--cwd", ".")), config).settings.disabled_plugins)
        return cls()

    def register(self, name: str, plugin: object) -> None:
        """Add a module or object with hook implementations, wholly or not at all."""
        if self._manager.has_plugin(name):
            raise ValueError(f"a plugin named {name} is already registered")
        if (version := getattr(plugin, "html_video_api", HOOK_API)) != HOOK_API:
            raise ValueError(
                f"it is built for hook API {version}, and this html-video has {HOOK_API}; update whichever is older"
            )
        hash(plugin)  # pluggy would fail on it later, in every other plugin's calls.
        try:
            self._manager.register(plugin, name)
            self._manager.check_pending()
        except Exception:
            self._manager.unregister(name=name)
            raise

    def hooks_of(self, name: str) -> list[str]:
        plugin = self._manager.get_plugin(name)
        return sorted(caller.name for caller in self._manager.get_hookcallers(plugin) or ())

    def actions(self) -> dict[str, Action]:
        """By name. The core's come last, so that no plugin replaces one."""
        return {action.name: action for _, action in self.collect("register_actions", Action)}

    def extensions_of(self, action: str) -> list[ActionExtension]:
        return [
            each
            for _, each in self.collect("extend_actions", ActionExtension)
            if each.action == action
        ]

    def collect(
        self, hook: str, record: type[Record], **arguments: Any
    ) -> list[tuple[str, Record]]:
        """(plugin, record) for all that the plugins return. A failing one gives nothing."""
        collected: list[tuple[str, Record]] = []
        for implementation in reversed(getattr(self.hook, hook).get_hookimpls()):
            name = implementation.plugin_name
            try:
                items = list(self._call(name, hook, arguments) or ())
                if strays := [item for item in items if not isinstance(item, record)]:
                    raise TypeError(f"returned {strays[0]!r}, which is no {record.__name__}")
            except (Exception, SystemExit) as error:
                self._blame(name, f"failed in {hook}", error)
            else:
                collected += [(name, item) for item in items]
        return collected

    def call(self, name: str, hook: str, **arguments: Any) -> Any:
        """One plugin's answer, where the work cannot go on without it."""
        with self.blaming(name, hook):
            answer = self._call(name, hook, arguments)
            if answer is None:
                raise TypeError("it returned nothing")
            return answer

    def iterate(self, name: str, hook: str, items: Iterable[Record]) -> Iterator[Record]:
        """What a hook gives lazily. A failure is its plugin's, whoever is iterating."""
        with self.blaming(name, hook):
            yield from items

    @contextlib.contextmanager
    def blaming(self, name: str, hook: str) -> Iterator[None]:
        """Turn an uncoded failure into one that names the plugin."""
        try:
            yield
        except (HtmlVideoError, OSError):
            raise
        except (Exception, SystemExit) as error:
            log.debug("plugin %s failed in %s", name, hook, exc_info=error)
            raise HtmlVideoError(
                "render-failed",
                f"The plugin {name} failed in {hook}: {type(error).__name__}: {error}",
                "Run again with --verbose, and send the traceback to the plugin's author.",
            ) from error

    def _call(self, name: str, hook: str, arguments: dict[str, Any]) -> Any:
        others = [plugin for other, plugin in self._manager.list_name_plugin() if other != name]
        caller = self._manager.subset_hook_caller(hook, others)
        answer = caller(**arguments)
        return (
            answer if caller.spec and caller.spec.opts["firstresult"] else next(iter(answer), None)
        )

    def _blame(self, name: str, what: str, error: BaseException) -> None:
        self.faults[name] = f"{what}: {type(error).__name__}: {error}"
        log.debug("plugin %s %s", name, what, exc_info=error)


def _installed_entry_points() -> dict[str, metadata.EntryPoint]:
    """By name. A plugin installed on its own replaces the copy that html-video bundles."""

    def is_standalone(entry_point: metadata.EntryPoint) -> bool:
        return entry_point.dist is None or entry_point.dist.name != "html-video"

    found = sorted(metadata.entry_points(group=PROJECT_NAME), key=is_standalone)
    return dict(sorted({entry_point.name: entry_point for entry_point in found}.items()))
