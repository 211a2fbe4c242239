"""Installs and runs Hyperframes, the tool that the benchmark compares with."""

import os
import shutil
import subprocess
import sys

VERSION = "0.9.84"


def install(folder):
    """Returns the command that renders, and its environment."""
    if not (shutil.which("ffmpeg") and shutil.which("chromium-headless-shell")):
        sys.exit("Hyperframes needs: apt-get install ffmpeg chromium-headless-shell")
    shell = shutil.which("chromium-headless-shell")
    environment = os.environ | {
        "PATH": f"{folder / 'node/bin'}{os.pathsep}{os.environ['PATH']}",
        "HYPERFRAMES_BROWSER_PATH": shell,
        "PRODUCER_HEADLESS_SHELL_PATH": shell,
        "HYPERFRAMES_NO_TELEMETRY": "1",
        "HYPERFRAMES_NO_UPDATE_CHECK": "1",
        "HYPERFRAMES_NO_AUTO_INSTALL": "1",
    }
    if node_major(environment) < 22:
        if not shutil.which("micromamba"):
            sys.exit("Hyperframes needs Node 22 or later. Install that, or micromamba.")
        create = ["micromamba", "create", "-qy", "-p", folder / "node", "-c", "conda-forge"]
        subprocess.run([*create, "nodejs>=22"], check=True)
    program = folder / "node_modules/.bin/hyperframes"
    if not program.exists():
        npm = ["npm", "install", "--silent", "--ignore-scripts", "--no-package-lock"]
        subprocess.run(
            [*npm, "--prefix", folder, f"hyperframes@{VERSION}"], env=environment, check=True
        )
    return [str(program), "render"], environment


def node_major(environment):
    if not (node := shutil.which("node", path=environment["PATH"])):
        return 0
    return int(subprocess.check_output([node, "--version"], text=True)[1:].split(".")[0])
