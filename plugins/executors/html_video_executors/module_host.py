"""Run as a script: calls a Python module's `run(payload)`, and prints what it returns."""

import asyncio
import inspect
import json
import os
import runpy
import sys
from pathlib import Path

if __name__ == "__main__":
    module = Path(sys.argv[1])
    with open(os.dup(1), "w") as reply:
        os.dup2(2, 1)  # What the module prints is not its reply.
        sys.path.insert(0, str(module.parent))
        result = runpy.run_path(str(module))["run"](json.load(sys.stdin))
        json.dump(asyncio.run(result) if inspect.iscoroutine(result) else result, reply)
