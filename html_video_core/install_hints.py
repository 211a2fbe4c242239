"""Commands that install a first-party plugin from where html-video itself came."""

import json
import shlex
import subprocess
import sys
from importlib import metadata, util
from pathlib import Path


def plugin_install_hint(*folders: str) -> str:
    """A command that installs each `plugins/<folder>`. Never by bare name: anyone could claim that."""
    requirements = list(filter(None, map(_requirement, folders)))
    if not requirements:
        return f"In a clone of html-video, run: {_install_command([f'./plugins/{f}' for f in folders])}"
    return _install_command(requirements)


def _requirement(folder: str) -> str | None:
    distribution = metadata.distribution("html-video")
    origin = json.loads(distribution.read_text("direct_url.json") or "{}")
    if not (url := origin.get("url")):
        return None
    if vcs := origin.get("vcs_info"):
        return f"{vcs['vcs']}+{url}@{vcs['commit_id']}#subdirectory=plugins/{folder}"
    if url.endswith(".whl"):
        name = f"html_video_{folder.replace('-', '_')}-{distribution.version}-py3-none-any.whl"
        return f"{url.rpartition('/')[0]}/{name}"
    if "dir_info" in origin:
        return f"{url}/plugins/{folder}"
    return None


def _install_command(requirements: list[str]) -> str:
    environment = Path(sys.prefix)
    if (environment / "pipx_metadata.json").exists():
        words = ["pipx", "inject", environment.name, *requirements]
    elif util.find_spec("pip"):
        words = [sys.executable, "-m", "pip", "install", *requirements]
    else:  # uv makes environments without pip, for `uv tool` too.
        words = ["uv", "pip", "install", "--python", sys.executable, *requirements]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
