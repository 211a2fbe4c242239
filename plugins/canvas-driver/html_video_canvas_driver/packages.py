"""Upstream's packages: a project's own, or the pinned ones that templates use. And the bundler."""

import json
import platform
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from html_video_core.node import require_node, require_package
from html_video_core.npm import fetch_package
from html_video_hookspecs import Check, Context, HtmlVideoError, Source

from .processes import run
from .upstream import Upstream

ESBUILD_VERSION = "0.28.2"
_SETUP = "html-video setup"


def packages_home(upstream: Upstream, source: Source, context: Context) -> Path:
    """The folder from which upstream's packages are imported."""
    if source.template is None:
        _require_tested(upstream, source.root)
        return source.root
    if not (folder := pinned_folder(upstream, context)).is_dir():
        message = f"Templates need {upstream.name} {upstream.version}, which is not installed yet."
        raise HtmlVideoError(
            "engine-not-installed", message, f"Run `{_SETUP}`.", install_hint=_SETUP
        )
    return folder


def pinned_folder(upstream: Upstream, context: Context) -> Path:
    return context.cache_dir / "engines" / f"{upstream.id}@{upstream.version}"


def check_pinned(upstream: Upstream, context: Context) -> Check:
    name, folder = f"{upstream.id}-packages", pinned_folder(upstream, context)
    if folder.is_dir():
        return Check(name, "ok", str(folder), upstream.version)
    return Check(
        name,
        "warning",
        "not installed; needed only for templates",
        install_hint=_SETUP,
        install=lambda: _install_pinned(upstream, context),
    )


def fetch_esbuild(context: Context) -> tuple[Path, Path]:
    """Its module and its program. A project's Vite may have none, or an old one."""
    machine = platform.machine().lower()
    processor = {"x86_64": "x64", "amd64": "x64", "aarch64": "arm64"}.get(machine, machine)
    module = fetch_package("esbuild", ESBUILD_VERSION, context)
    native = fetch_package(f"@esbuild/{sys.platform}-{processor}", ESBUILD_VERSION, context)
    program = "esbuild.exe" if sys.platform == "win32" else "bin/esbuild"
    return module / "lib/main.js", native / program


def _pins(upstream: Upstream) -> list[str]:
    return [f"{name}@{upstream.version}" for name in upstream.packages]


def _require_tested(upstream: Upstream, project: Path) -> None:
    for name in upstream.packages:
        manifest = require_package(name, project) / "package.json"
        version = json.loads(manifest.read_bytes()).get("version")
        if version != upstream.version:
            hint = shlex.join(["npm", "install", "--prefix", str(project), "-E", *_pins(upstream)])
            message = (
                f"The project has {name} {version}. This engine drives {upstream.name}'s private"
                f" members, and is tested only with {upstream.version}."
            )
            raise HtmlVideoError("engine-not-installed", message, hint, install_hint=hint)


def _install_pinned(upstream: Upstream, context: Context) -> None:
    require_node()
    if not (npm := shutil.which("npm")):
        raise HtmlVideoError("engine-not-installed", "npm is not installed.", "Install npm.")
    fetch_esbuild(context)
    folder = pinned_folder(upstream, context)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        staged = Path(scratch) / "packages"
        staged.mkdir()
        # The peers are the editor's, and are not needed to draw.
        flags = ["--ignore-scripts", "--legacy-peer-deps", "--no-audit", "--no-fund"]
        done = run([npm, "install", "--prefix", staged, *flags, *_pins(upstream)], staged, context)
        if done.returncode:
            raise HtmlVideoError(
                "engine-not-installed",
                f"npm could not install {upstream.name}: {done.stderr.strip()[-600:]}",
                "Check the network and npm's registry setting.",
            )
        try:
            staged.rename(folder)
        except OSError:
            if not folder.is_dir():  # Otherwise another setup got there first.
                raise
