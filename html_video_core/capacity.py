"""The cores and memory that this process really has, inside a container too."""

import math
import os
from collections.abc import Iterator
from pathlib import Path

_CGROUPS = Path("/sys/fs/cgroup")


def usable_cores(cgroups: Path = _CGROUPS) -> int:
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    quotas = [
        *_numbers(cgroups, "cpu.max"),
        *(
            quota + period
            for quota in _numbers(cgroups / "cpu", "cpu.cfs_quota_us")
            for period in _numbers(cgroups / "cpu", "cpu.cfs_period_us")
        ),
    ]
    return min([allowed or 1, *(math.ceil(quota / period) for quota, period in quotas)])


def usable_memory(cgroups: Path = _CGROUPS) -> int:
    """In bytes."""
    import psutil

    limits = [
        *_numbers(cgroups, "memory.max"),
        *_numbers(cgroups / "memory", "memory.limit_in_bytes"),
    ]
    return int(min([psutil.virtual_memory().available, *(limit for [limit] in limits)]))


def idle_seconds() -> float:
    """How long the machine's cores have had nothing to do, added up."""
    import psutil

    return float(psutil.cpu_times().idle)


def _numbers(root: Path, name: str) -> Iterator[list[int]]:
    """A limit's values in our control group and each above it. "max" and -1 are no limit."""
    membership = Path("/proc/self/cgroup")
    lines = membership.read_text().splitlines() if membership.exists() else []
    own = [Path(line.rpartition(":")[2].lstrip("/")) for line in lines]
    for group in {Path(), *own, *(parent for path in own for parent in path.parents)}:
        file = root / group / name
        if file.is_file() and all(map(str.isdecimal, words := file.read_text().split())):
            yield [int(word) for word in words]
