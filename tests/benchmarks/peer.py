"""Installs Hyperframes and Revideo, the tools that the benchmark compares with."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

VERSION = "0.9.84"
NPM_INSTALL = ["npm", "install", "--silent", "--ignore-scripts", "--no-package-lock"]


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
        subprocess.run(
            [*NPM_INSTALL, "--prefix", folder, f"hyperframes@{VERSION}"],
            env=environment,
            check=True,
        )
    return [str(program), "render"], environment


def install_revideo(project, environment):
    """Returns the command that renders `project`, but for its output, and its environment."""
    environment = environment | {"DISABLE_TELEMETRY": "true"}
    shutil.copytree(Path(__file__).with_name("revideo"), project, dirs_exist_ok=True)
    if not (project / "node_modules").exists():
        subprocess.run([*NPM_INSTALL, "--prefix", project], env=environment, check=True)
    return ["node", project / "render.mjs", shutil.which("chromium-headless-shell")], environment


def node_major(environment):
    if not (node := shutil.which("node", path=environment["PATH"])):
        return 0
    return int(subprocess.check_output([node, "--version"], text=True)[1:].split(".")[0])
