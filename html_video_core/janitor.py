"""Run as a script by `scratch`: reads process ids until its input closes, then cleans up."""

import contextlib
import os
import signal
import sys
import time


def kill_group(pid: int) -> None:
    """End a process and all that it started."""
    if sys.platform == "win32":
        import subprocess

        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True, check=False)
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)


def remove(folder: str) -> None:
    import shutil

    for _ in range(50):  # A process that is dying may still write a file.
        shutil.rmtree(folder, ignore_errors=True)
        if not os.path.exists(folder):
            return
        time.sleep(0.02)


if __name__ == "__main__":
    for line in reversed(sys.stdin.readlines()):
        kill_group(int(line))
    remove(sys.argv[1])
