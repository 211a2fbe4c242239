"""Whole-process time, peak memory and fidelity."""

import contextlib
import math
import os
import subprocess
import sys
import time

import av
import numpy as np
import psutil


def offline(command):
    """In a network namespace with loopback alone, so that no tool waits on a look-up."""
    unshare = ["unshare", "-n"] if os.geteuid() == 0 else ["unshare", "-rn"]
    return [*unshare, "sh", "-c", 'ip link set lo up && exec "$@"', "sh", *map(str, command)]


def seconds(command, environment=None):
    started = time.perf_counter()
    finished = subprocess.run(offline(command), env=environment, capture_output=True, text=True)
    if finished.returncode:
        sys.exit(f"{command} failed:\n{finished.stdout[-2000:]}{finished.stderr[-2000:]}")
    return time.perf_counter() - started


def seconds_and_megabytes(command, environment=None):
    """With the peak proportional set size of the whole tree. Sampling it costs a little time."""
    peak, started = 0, time.perf_counter()
    with subprocess.Popen(
        offline(command), env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as root:
        while root.poll() is None:
            with contextlib.suppress(psutil.Error):
                tree = [top := psutil.Process(root.pid), *top.children(recursive=True)]
                peak = max(peak, sum(process.memory_full_info().pss for process in tree))
            with contextlib.suppress(subprocess.TimeoutExpired):
                root.wait(0.5)
    if root.returncode:
        sys.exit(f"{command} failed")
    return time.perf_counter() - started, peak / 1e6


def peak_megabytes(command, environment=None):
    return seconds_and_megabytes(command, environment)[1]


def luma_psnr(path, reference):
    """Of the mean squared error over every frame."""

    def lumas(video):
        with av.open(video) as container:
            for frame in container.decode(video=0):
                plane = frame.planes[0]
                rows = np.frombuffer(plane, np.uint8).reshape(-1, plane.line_size)
                yield rows[:, : frame.width].astype(np.float32)

    pairs = zip(lumas(path), lumas(reference), strict=True)
    error = np.mean([np.mean(np.square(ours - exact)) for ours, exact in pairs])
    return 10 * math.log10(255**2 / error) if error else math.inf
