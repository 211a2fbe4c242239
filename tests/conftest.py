import os
import subprocess
from pathlib import Path

import pytest
from servers import RemoteHost
from support import PROGRAM, Result, Studio

from html_video_core import HtmlVideo
from html_video_core.npm import fetch_package


@pytest.fixture(scope="session", autouse=True)
def _no_personal_settings(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        for name in list(os.environ):
            if name.startswith("HTML_VIDEO_") and name != "HTML_VIDEO_BROWSER":
                patch.delenv(name)
        patch.setenv("HTML_VIDEO_STALL_TIMEOUT", os.environ.get("STALL", "30"))
        yield


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    """One for all tests, so that they share its warm browsers."""
    with HtmlVideo(cwd=tmp_path_factory.mktemp("cwd")) as shared:
        yield shared


@pytest.fixture
def studio(app, tmp_path):
    return Studio(app, tmp_path)


@pytest.fixture(params=["framebuffer", "screenshot"])
def either_capture(request, app, tmp_path):
    return Studio(app, tmp_path, capture=request.param)


@pytest.fixture(scope="session")
def npm_file(app):
    """A file of a pinned npm package: npm_file("gsap@3.13.0", "dist/gsap.min.js")."""

    def locate(package, path) -> Path:
        name, _, version = package.rpartition("@")
        return fetch_package(name, version, app.context()) / path

    return locate


@pytest.fixture(scope="session")
def font(npm_file):
    return npm_file("@fontsource/inter@5.2.8", "files/inter-latin-700-normal.woff2").read_bytes()


@pytest.fixture
def cli(tmp_path):
    """Runs the real program in the test's folder."""

    def run(*arguments, stdin="", **environment):
        finished = subprocess.run(
            [PROGRAM, *map(str, arguments)],
            cwd=tmp_path,
            input=stdin,
            capture_output=True,
            text=True,
            env=os.environ | {name: str(value) for name, value in environment.items()},
            timeout=120,
        )
        return Result(finished.returncode, finished.stdout, finished.stderr)

    return run


@pytest.fixture
def remote():
    host = RemoteHost()
    yield host
    host.stop()
