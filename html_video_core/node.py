"""For engines whose upstream runs on Node: finding it, and the project's own packages."""

import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

from html_video_hookspecs import Check, HtmlVideoError

LEAST_VERSION = 18


def check_node() -> Check:
    """For `doctor`. Node is optional, so its absence is a warning."""
    if not (node := shutil.which("node")):
        return Check("node", "warning", "not installed", install_hint=_node_hint())
    version = subprocess.run(
        [node, "--version"], capture_output=True, text=True, check=False
    ).stdout
    major = re.match(r"v(\d+)", version)
    if not major or int(major[1]) < LEAST_VERSION:
        return Check(
            "node", "warning", f"older than {LEAST_VERSION}", version.strip(), _node_hint()
        )
    return Check("node", "ok", node, version.strip().removeprefix("v"))


def require_node() -> Path:
    check = check_node()
    if check.status != "ok" or not check.value:
        message = f"This engine needs Node {LEAST_VERSION} or later, and it is {check.value}."
        raise HtmlVideoError(
            "engine-not-installed", message, _node_hint(), install_hint=_node_hint()
        )
    return Path(check.value)


def project_using(package: str, path: Path) -> Path | None:
    """The folder of the package.json that governs `path`, if that names the package."""
    for folder in [path] if path.is_dir() else path.parents:
        if (folder / "package.json").is_file():
            try:
                manifest = json.loads((folder / "package.json").read_bytes())
                named = {*manifest.get("dependencies", ()), *manifest.get("devDependencies", ())}
            except (ValueError, AttributeError, TypeError):
                return None
            return folder if package in named else None
    return None


def find_package(package: str, project: Path) -> Path | None:
    """Where Node would find it from the project."""
    folders = (folder / "node_modules" / package for folder in (project, *project.parents))
    return next((folder for folder in folders if (folder / "package.json").is_file()), None)


def require_package(package: str, project: Path) -> Path:
    if found := find_package(package, project):
        return found
    words = ["npm", "install", "--prefix", str(project)]
    hint = shlex.join(words if project_using(package, project) else [*words, package])
    message = f"The project {project} does not have {package} installed."
    raise HtmlVideoError("engine-not-installed", message, hint, install_hint=hint)


def _node_hint() -> str:
    for manager, command in {
        "apt-get": "apt-get install -y nodejs npm",
        "dnf": "dnf install -y nodejs npm",
        "brew": "brew install node",
        "winget": "winget install OpenJS.NodeJS.LTS",
    }.items():
        if shutil.which(manager):
            return (
                f"sudo {command}"
                if manager in ("apt-get", "dnf") and shutil.which("sudo")
                else command
            )
    return "Install Node from https://nodejs.org"
