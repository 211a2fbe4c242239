import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from assistant_models import KEY, ScriptedModel
from servers import RemoteHost
from support import PROGRAM, REPOSITORY, Result, Studio

from html_video_core import HtmlVideo
from html_video_core.npm import fetch_package

MACHINE_SETTINGS = ("HTML_VIDEO_BROWSER", "HTML_VIDEO_STALL_TIMEOUT")


@pytest.fixture(scope="session", autouse=True)
def _no_personal_settings(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        for name in list(os.environ):
            if name.startswith("HTML_VIDEO_") and name not in MACHINE_SETTINGS:
                patch.delenv(name)
        # Or a test that renders twice would compare a file with its own copy.
        patch.setenv("HTML_VIDEO_CACHE_SIZE_MB", "0")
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


@pytest.fixture
def model(request, monkeypatch, tmp_path_factory):
    """Both providers' addresses lead to it, so that no test can reach a real one."""
    server = ScriptedModel(getattr(request, "param", "anthropic"))
    for name in list(os.environ):
        if name.startswith(("ANTHROPIC_", "OPENAI_")):
            monkeypatch.delenv(name)
    for provider, url in server.urls.items():
        monkeypatch.setenv(f"{provider.upper()}_BASE_URL", url)
    monkeypatch.setenv(f"{server.provider.upper()}_API_KEY", KEY)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
    yield server
    server.stop()


@pytest.fixture(scope="session")
def wheels(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheels")
    for source in [REPOSITORY, *(p.parent for p in REPOSITORY.glob("plugins/*/pyproject.toml"))]:
        build = [
            sys.executable,
            "-m",
            "hatchling",
            "build",
            "--target",
            "wheel",
            "--directory",
            folder,
        ]
        subprocess.run(build, cwd=source, check=True, capture_output=True)
    return folder


@pytest.fixture
def clean_environment(wheels, tmp_path):
    """The variables of a shell in a new virtual environment, `env`, that holds the root wheel."""
    venv.create(tmp_path / "env", with_pip=True)
    # pip's word for "no isolation" is this variable set to false.
    variables = {"PIP_NO_DEPS": "1", "PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "false"}
    variables = os.environ | variables | {"PATH": f"{tmp_path}/env/bin:{os.environ['PATH']}"}
    subprocess.run(
        [tmp_path / "env/bin/pip", "install", "-q", *wheels.glob("html_video-*.whl")],
        check=True,
        env=variables,
    )
    # Third-party packages are borrowed from this environment, and none of ours.
    borrowed = tmp_path / "borrowed"
    borrowed.mkdir()
    for entry in Path(sysconfig.get_path("purelib")).iterdir():
        if "html_video" not in entry.name:
            (borrowed / entry.name).symlink_to(entry)
    [site] = (tmp_path / "env").glob("lib/*/site-packages")
    (site / "zz_borrowed.pth").write_text(str(borrowed))
    return variables
