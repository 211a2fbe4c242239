"""Lets a render take its variables from one executor, and hand its file to another."""

import time
from collections.abc import Callable
from typing import Any

import attrs

from html_video_hookspecs import Context, Finding, HtmlVideoError, option

from . import manifest
from .commands import parse_params
from .manifest import Executor, ExecutorError


@attrs.frozen
class StepOptions:
    vars_from: str | None = option(
        None, "Take variables from an executor's reply.", metavar="NAME:ACTION"
    )
    vars_params: str = option("{}", "Its parameters.", metavar="JSON")
    deliver_to: str | None = option(
        None, "Hand the finished file to an executor, as `path`.", metavar="NAME:ACTION"
    )
    deliver_params: str = option("{}", "Its other parameters.", metavar="JSON")


def around_render(
    options: StepOptions,
    params: dict[str, Any],
    proceed: Callable[[dict[str, Any]], Any],
    context: Context,
) -> Any:
    if not (options.vars_from or options.deliver_to):
        return proceed(params)
    # Both are checked before either runs, so that a slip does not waste a render.
    source = _prepare(options.vars_from, options.vars_params, {}, context)
    target = _prepare(options.deliver_to, options.deliver_params, {"path": ""}, context)
    trace: list[dict[str, Any]] = []
    if source:
        variables = _call(*source, trace, context, "")
        if not isinstance(variables, dict):
            raise HtmlVideoError(
                "invalid-input",
                f"{options.vars_from} did not reply with variables by name.",
                "Make its data a JSON object.",
            )
        params = params | {"vars": variables | (params.get("vars") or {})}
    result = proceed(params)
    if target:
        executor, payload = target
        path = str(result.output_path)
        reply = _call(
            executor,
            payload | {"path": path},
            trace,
            context,
            f" The video is complete, at {path}.",
        )
        trace[-1]["data"] = reply
    return attrs.evolve(result, extras=result.extras | {"trace": trace})


def _prepare(
    step: str | None, params: str, more: dict[str, Any], context: Context
) -> tuple[Executor, dict[str, Any]] | None:
    if step is None:
        return None
    name, _, action = step.partition(":")
    try:
        executor, given = manifest.find(name, context.project_dir), parse_params(params)
        return executor, executor.payload(
            action, given | more if isinstance(given, dict) else given
        )
    except ExecutorError as error:
        raise HtmlVideoError(
            "invalid-input", f"{step}: {error}", f"See `html-video executor inspect {name}`."
        ) from None


def _call(
    executor: Executor,
    payload: dict[str, Any],
    trace: list[dict[str, Any]],
    context: Context,
    comfort: str,
) -> Any:
    """The trace names the parameters but not their values, which may be secrets."""
    from .running import run

    started = time.monotonic()
    try:
        reply = run(executor, payload, context)
    except ExecutorError as error:
        reply = error.reply
    trace.append(
        {
            "executor": executor.manifest.name,
            "action": payload["action"],
            "params": [name for name in payload if name != "action"],
            "status": reply["status"],
            "elapsed_sec": round(time.monotonic() - started, 3),
        }
    )
    if reply["status"] == "error":
        raise HtmlVideoError(
            "render-failed",
            f"{executor.manifest.name}:{payload['action']} failed with {reply['error']}: {reply['message']}{comfort}",
            "Try it alone with `html-video executor call`.",
            diagnostics=[
                Finding(
                    "info",
                    "executor-call",
                    "{executor}:{action}: {status} in {elapsed_sec} s".format(**each),
                )
                for each in trace
            ],
        )
    return reply["data"]
