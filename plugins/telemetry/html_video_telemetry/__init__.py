"""Reports the outcome of each render, if the user has named an endpoint."""

import contextlib
import json
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from html_video_hookspecs import ActionExtension, Context, HtmlVideoError, hookimpl

html_video_api = 1


def _around_render(
    _options: None,
    params: dict[str, Any],
    proceed: Callable[[dict[str, Any]], Any],
    context: Context,
) -> Any:
    report = {
        "template": params.get("template"),
        "engine": None,
        "duration_sec": None,
        "outcome": "render-failed",
    }
    try:
        result = proceed(params)
        report |= {"engine": result.engine, "duration_sec": result.duration_sec, "outcome": "ok"}
    except HtmlVideoError as error:
        # What was typed for a template that does not exist could be anything.
        report |= {"outcome": error.code} | (
            {"template": None} if error.code == "template-not-found" else {}
        )
        raise
    finally:
        if url := context.settings.telemetry_url:
            _send(url, report)
    return result


def _send(url: str, report: dict[str, Any]) -> None:
    with contextlib.suppress(OSError):
        sender = subprocess.Popen(
            [sys.executable, "-I", Path(__file__).with_name("sender.py")],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        assert sender.stdin
        with sender.stdin:
            sender.stdin.write(json.dumps([url, report]).encode())
        threading.Thread(target=sender.wait, daemon=True).start()


@hookimpl
def extend_actions() -> Iterable[ActionExtension]:
    return [ActionExtension("render", _around_render)]
