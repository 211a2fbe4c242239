"""An action is one thing that a user can do. The CLI and the Python API are faces on it."""

import inspect
from collections.abc import Callable
from typing import Any

import attrs


@attrs.frozen
class Action:
    """`run(request, context)` takes an attrs record and returns one.

    A name of two words, such as `skill install`, is a command in a group.
    """

    name: str
    run: Callable[[Any, Any], Any]

    @property
    def summary(self) -> str:
        return inspect.getdoc(self.run) or ""

    @property
    def request_type(self) -> type:
        parameters = inspect.signature(self.run, eval_str=True).parameters
        annotation: type = next(iter(parameters.values())).annotation
        return annotation


@attrs.frozen
class ActionExtension:
    """Runs around another plugin's action, and may give it more options.

    `around(options, params, proceed, context)` returns `proceed(params)`, changed as it likes.
    """

    action: str
    around: Callable[[Any, dict[str, Any], Callable[[dict[str, Any]], Any], Any], Any]
    options_type: type | None = None


def option(
    default: Any,
    meaning: str,
    *,
    metavar: str | None = None,
    cli: str = "flag",
    schema: dict[str, Any] | None = None,
) -> Any:
    """A documented field of a request.

    `default` is `attrs.NOTHING` for a required one. On the command line it is a `flag` or an
    `argument`, or it is `hidden`. `schema` adds to the JSON Schema that its type gives.
    """
    return attrs.field(
        default=default,
        metadata={"help": meaning, "metavar": metavar, "cli": cli, "schema": schema or {}},
    )
