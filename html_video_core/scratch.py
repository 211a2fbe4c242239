"""Temporary folders and child processes that cannot outlive this program, however it ends."""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Self

from . import janitor


class Scratch:
    """A private folder, and processes that end before it is removed.

    A janitor process waits on a pipe from us. SIGKILL closes the pipe too, and it then cleans up.
    """

    def __init__(self, parent: Path | None = None) -> None:
        self.path = Path(tempfile.mkdtemp(prefix=".html-video-", dir=parent))
        self._processes: list[subprocess.Popen[bytes]] = []
        self._janitor = subprocess.Popen(
            [sys.executable, "-I", "-S", janitor.__file__, self.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            bufsize=0,
        )

    def spawn(self, command: list[str], **options: Any) -> "subprocess.Popen[bytes]":
        """Start a process in a group of its own, which Ctrl-C at the terminal does not reach."""
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, **options}
        process = subprocess.Popen(command, start_new_session=True, **options)
        self._processes.append(process)
        if self._janitor.stdin:
            self._janitor.stdin.write(f"{process.pid}\n".encode())
        return process

    def close(self) -> None:
        while self._processes:
            process = self._processes.pop()
            janitor.kill_group(process.pid)
            process.wait()
        janitor.remove(str(self.path))
        self._janitor.kill()
        self._janitor.communicate()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.close()
