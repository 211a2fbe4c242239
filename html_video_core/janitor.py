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
    groups = [int(line) for line in reversed(sys.stdin.readlines())]
    time.sleep(
        0.3 if groups else 0
    )  # Their pipes have closed too: let them end their own children.
    for group in groups:
        kill_group(group)
    remove(sys.argv[1])
