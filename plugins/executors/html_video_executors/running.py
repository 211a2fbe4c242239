"""Runs an executor with no shell, within its time and a cap on output."""

import contextlib
import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import psutil

from html_video_core.scratch import Scratch
from html_video_hookspecs import Context

from .manifest import Executor, ExecutorError

MAX_OUTPUT_BYTES = 16 * 2**20

_HERE = Path(__file__).parent
_TAG = "HTML_VIDEO_EXECUTOR_CALL"


def run(executor: Executor, payload: dict[str, Any], context: Context) -> dict[str, Any]:
    """The reply, whose status is success or error."""
    manifest, tag = executor.manifest, secrets.token_hex(8)
    with Scratch() as scratch:
        # Files, since a pipe that a stray child holds open would hold us too.
        request, output, errors = (scratch.path / name for name in ("stdin", "stdout", "stderr"))
        request.write_text("" if manifest.protocol == "process_json_arg" else json.dumps(payload))
        try:
            with (
                request.open("rb") as stdin,
                output.open("wb") as stdout,
                errors.open("wb") as stderr,
            ):
                process = scratch.spawn(
                    _command(executor, payload),
                    stdin=stdin,
                    stdout=stdout,
                    stderr=stderr,
                    cwd=executor.folder / manifest.cwd,
                    env=os.environ | {_TAG: f"{os.environ.get(_TAG, '')} {tag}"},
                )
        except (OSError, ValueError) as error:
            raise ExecutorError(
                "EXECUTION_FAILED", f"{manifest.name} could not start: {error}"
            ) from None
        try:
            _wait(process, manifest.timeout_ms, [output, errors], context)
        finally:
            _kill_tagged(tag)
        complaint = errors.read_bytes()[-1000:].decode(errors="replace").strip()
        return _reply(output.read_bytes(), process.returncode, complaint)


def _command(executor: Executor, payload: dict[str, Any]) -> list[str]:
    manifest = executor.manifest
    local = executor.folder / manifest.executable
    if manifest.protocol == "in_process_module":
        if local.suffix in (".mjs", ".js", ".cjs"):
            return ["node", str(_HERE / "module_host.mjs"), str(local)]
        return [sys.executable, "-B", "-P", str(_HERE / "module_host.py"), str(local)]
    program = [str(local) if local.is_file() else shutil.which(manifest.executable) or str(local)]
    if Path(program[0]).suffix.lower() in (".bat", ".cmd"):
        raise ValueError("a batch file would pass its arguments through a shell")
    if local.suffix == ".py" and (sys.platform == "win32" or not os.access(local, os.X_OK)):
        program.insert(0, sys.executable)
    return [
        *program,
        *manifest.args,
        *([json.dumps(payload)] if manifest.protocol == "process_json_arg" else []),
    ]


def _wait(
    process: "subprocess.Popen[bytes]", timeout_ms: int, outputs: list[Path], context: Context
) -> None:
    deadline = time.monotonic() + timeout_ms / 1000
    while True:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(0.01)
        if any(path.stat().st_size > MAX_OUTPUT_BYTES for path in outputs):
            raise ExecutorError(
                "OUTPUT_TOO_LARGE",
                f"It printed more than the limit of {MAX_OUTPUT_BYTES // 2**20} MiB.",
            )
        if process.returncode is not None:
            return
        if time.monotonic() > deadline:
            raise ExecutorError(
                "TIMEOUT", f"It did not finish within its timeout_ms of {timeout_ms}."
            )
        context.check()


def _kill_tagged(tag: str) -> None:
    """A descendant can leave its parent and its process group, but it inherits the environment."""
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error, OSError):
            if tag in process.environ().get(_TAG, ""):
                process.kill()


def _reply(output: bytes, exit_status: int, complaint: str) -> dict[str, Any]:
    def refuse(constant: str) -> None:
        raise ValueError(f"{constant} is not JSON")

    try:
        reply, junk = json.loads(output, parse_constant=refuse), None
    except (ValueError, RecursionError) as error:
        reply, junk = None, error
    status = reply.get("status") if isinstance(reply, dict) else None
    if status == "error":
        return {
            **reply,
            "error": str(reply.get("error", "EXECUTION_FAILED")),
            "message": str(reply.get("message", "")),
        }
    if exit_status:
        raise ExecutorError(
            "EXECUTION_FAILED", f"It ended with status {exit_status}. {complaint}".strip()
        )
    if junk:
        raise ExecutorError(
            "INVALID_OUTPUT",
            f"It did not print one JSON value ({junk}): {output[:200].decode(errors='replace')}",
        )
    return {"data": None, **reply} if status == "success" else {"status": "success", "data": reply}
