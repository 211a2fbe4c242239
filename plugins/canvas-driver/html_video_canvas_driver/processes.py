"""Runs Node or npm to its end, unless the work is cancelled first."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from html_video_hookspecs import Context


def run(
    command: Sequence[str | Path], folder: Path, context: Context
) -> subprocess.CompletedProcess[str]:
    with subprocess.Popen(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
    ) as process:
        try:
            while True:
                try:
                    output, errors = process.communicate(timeout=0.1)
                    return subprocess.CompletedProcess(command, process.returncode, output, errors)
                except subprocess.TimeoutExpired:
                    context.check()
        finally:
            process.kill()
