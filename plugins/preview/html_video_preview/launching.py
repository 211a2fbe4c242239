"""Starts the studio's process, and stops it."""

import contextlib
import json
import shlex
import shutil
import subprocess
import sys
import time
import webbrowser
from pathlib import Path
from typing import Any

import attrs
import psutil

from html_video_core import ActionContext, SourceRequest, to_json
from html_video_hookspecs import HtmlVideoError

from . import Preview, PreviewRequest

# -P, or a file in the user's folder could stand in for a module.
PROGRAM = [sys.executable, "-P", "-m", "html_video_core"]
_DAEMON = ["-P", "-m", "html_video_preview.daemon"]
_GRACE_SECONDS = 10


def start(request: PreviewRequest, context: ActionContext) -> Preview:
    if not (0 <= request.port < 2**16 and request.idle_timeout > 0):
        raise HtmlVideoError(
            "invalid-input",
            "--port or --idle-timeout is out of range.",
            "Give a port up to 65535, and more than 0 seconds.",
        )
    # It loads its modules while the source is checked here, where stdin is.
    daemon = subprocess.Popen(
        [sys.executable, *_DAEMON],
        cwd=context.cwd,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    )
    try:
        answer = _hand_over(daemon, _orders(request, context))
    except BaseException:
        with daemon:
            daemon.kill()
        raise
    if request.open:
        webbrowser.open(answer["url"])
    command = shlex.join([*_program(), "preview-stop", "--pid", str(daemon.pid)])
    return Preview(answer["url"], answer["engine"], daemon.pid, command)


def stop(pid: int) -> None:
    try:
        daemon = psutil.Process(pid)
        is_preview = daemon.cmdline()[1:] == _DAEMON
        if is_preview:
            family = [daemon, *daemon.children(recursive=True)]
            daemon.terminate()
    except (psutil.Error, ValueError, OverflowError):
        is_preview = False
    if not is_preview:
        raise HtmlVideoError(
            "invalid-input",
            f"No preview of yours is running with the pid {pid}.",
            "Give the pid that `html-video preview` printed. An idle preview stops by itself.",
        )
    for process in _outliving(family):
        with contextlib.suppress(psutil.Error):
            process.kill()
    _outliving(family)


def _orders(request: PreviewRequest, context: ActionContext) -> dict[str, Any]:
    from html_video_core.drafts import as_draft

    source = SourceRequest(
        **{name: getattr(request, name) for name in attrs.fields_dict(SourceRequest)}
    )
    has_source = request.source or request.template
    if not has_source and (request.vars_file or request.var or request.data):
        raise HtmlVideoError(
            "invalid-input", "There are variables, and no source.", "Give a path or --template ID."
        )
    has_file = request.vars_file and str(request.vars_file) != "-"
    return {
        "settings": to_json(context.settings),
        "port": request.port,
        "idle_timeout": request.idle_timeout,
        "request": to_json(as_draft(source, context) if has_source else source),
        "vars_file": to_json(request.vars_file) if has_file else None,
    }


def _hand_over(daemon: "subprocess.Popen[bytes]", orders: dict[str, Any]) -> dict[str, Any]:
    """Through pipes, since other users can read a command line."""
    assert daemon.stdin
    assert daemon.stdout
    with contextlib.suppress(BrokenPipeError), daemon.stdin:
        daemon.stdin.write(json.dumps(orders).encode())
    with daemon.stdout:
        printed = daemon.stdout.read().decode(errors="replace").strip()
    try:
        answer: dict[str, Any] = json.loads(printed.rpartition("\n")[2])
    except ValueError:
        raise HtmlVideoError(
            "render-failed",
            f"The preview did not start. {printed[-600:]}".strip(),
            "Run `html-video doctor`.",
        ) from None
    if "error" in answer:
        raise HtmlVideoError(answer["error"], answer["message"], answer["fix"])
    return answer


def _program() -> list[str]:
    """This html-video, whether or not it is on PATH."""
    found = shutil.which("html-video")
    is_this_one = found and Path(found).parent == Path(sys.executable).parent
    return ["html-video"] if is_this_one else PROGRAM


def _outliving(processes: list[psutil.Process]) -> list[psutil.Process]:
    """Wait for them to end. psutil's own wait would sit out a zombie that nothing reaps."""

    def is_alive(process: psutil.Process) -> bool:
        with contextlib.suppress(psutil.Error):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        return False

    deadline = time.monotonic() + _GRACE_SECONDS
    while (alive := list(filter(is_alive, processes))) and time.monotonic() < deadline:
        time.sleep(0.02)
    return alive
