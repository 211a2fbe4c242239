"""The Python API: the plugins, the settings and a warm browser, behind one object."""

import contextlib
import functools
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

import attrs

from html_video_hookspecs import ActionExtension, HtmlVideoError, Progress

from .config import load_config, override
from .confinement import require_request_inside
from .context import ActionContext
from .plugins import Plugins
from .records import from_json

if TYPE_CHECKING:
    from .actions.render import RenderResult

Resource = TypeVar("Resource")


class HtmlVideo:
    """Runs actions. Use it in a `with` block, which ends the browsers that it keeps warm.

    Keywords are settings. Calls block, and may come from any thread or a running event loop.
    With `confine`, no request may name a file outside `cwd`. With `may_prompt`, an action may ask
    a person on stdin.
    """

    def __init__(
        self,
        *,
        cwd: str | Path = ".",
        config: str | Path | None = None,
        plugins: Plugins | None = None,
        confine: bool = False,
        may_prompt: bool = False,
        **settings: Any,
    ) -> None:
        self.cwd = Path(cwd).resolve()
        self.confined_to = self.cwd if confine else None
        self.may_prompt = may_prompt
        self.config = load_config(self.cwd, Path(config) if config else None)
        self.settings = override(self.config.settings, settings, "arguments", self.cwd)
        self.plugins = plugins or Plugins(self.settings.disabled_plugins)
        self._resources: dict[object, Any] = {}
        self._resources_lock = threading.RLock()
        self._cleanup = contextlib.ExitStack()

    def call(
        self,
        action: str,
        /,
        *,
        on_progress: Callable[[Progress], None] | None = None,
        cancel: threading.Event | None = None,
        **params: Any,
    ) -> Any:
        """Run an action by its command's name, with that command's options as keywords."""
        return self.run(action, params, self.context(on_progress, cancel))

    def context(
        self,
        on_progress: Callable[[Progress], None] | None = None,
        cancel: threading.Event | None = None,
    ) -> ActionContext:
        """A `Context`, for calling a hook or the toolkit directly."""
        return ActionContext(self, self.settings, on_progress, cancel or threading.Event())

    def render(self, source: str | Path | None = None, **params: Any) -> "RenderResult":
        """`call("render", ...)`, with a typed result."""
        result: RenderResult = self.call("render", source=source, **params)
        return result

    def run(self, name: str, params: dict[str, Any], context: ActionContext) -> Any:
        actions = self.plugins.actions()
        if name not in actions:
            known = ", ".join(sorted(actions))
            raise HtmlVideoError(
                "invalid-input", f"There is no action {name}.", f"Use one of {known}."
            )

        def parsed(values: dict[str, Any], record: type) -> Any:
            request: Any = from_json(
                values, record, code="invalid-input", fix=f"See `html-video {name} --help`."
            )
            require_request_inside(request, self.confined_to)
            return request

        def proceed(extensions: list[ActionExtension], values: dict[str, Any]) -> Any:
            try:
                if not extensions:
                    return actions[name].run(parsed(values, actions[name].request_type), context)
                extension, *inner = extensions
                record = extension.options_type
                own = {
                    key: value
                    for key, value in values.items()
                    if record and key in attrs.fields_dict(record)
                }
                rest = {key: value for key, value in values.items() if key not in own}
                options = parsed(own, record) if record else None
                return extension.around(options, rest, functools.partial(proceed, inner), context)
            except OSError as error:
                raise HtmlVideoError.from_os_error(error) from error

        return proceed(self.plugins.extensions_of(name), params)

    def shared(
        self, factory: Callable[[], contextlib.AbstractContextManager[Resource]]
    ) -> Resource:
        with self._resources_lock:
            if factory not in self._resources:
                self._resources[factory] = self._cleanup.enter_context(factory())
            resource: Resource = self._resources[factory]
            return resource

    def close(self) -> None:
        self._resources.clear()
        self._cleanup.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.close()
