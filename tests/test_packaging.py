"""The root wheel and the plugins' own wheels say the same, and install side by side."""

import json
import os
import subprocess
import tomllib
import zipfile

from support import REPOSITORY

from html_video_core.testing import read_frames


def project(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text())["project"]


def test_the_root_declares_what_its_bundled_plugins_do():
    root = project(REPOSITORY)
    for name, module in root["entry-points"]["html_video"].items():
        plugin = project(REPOSITORY / "plugins" / name)
        assert plugin["entry-points"]["html_video"] == {name: module}
        assert plugin["version"] == root["version"]
        assert set(plugin["dependencies"]) - set(root["dependencies"]) == {"html-video"}


def test_wheels_share_no_file_and_a_hint_installs_a_plugin_over_the_bundled_copy(
    wheels, clean_environment, tmp_path
):
    names = [name for wheel in wheels.iterdir() for name in zipfile.ZipFile(wheel).namelist()]
    assert len(names) == len(set(names))

    python, program = tmp_path / "env/bin/python", tmp_path / "env/bin/html-video"
    [site] = (tmp_path / "env").glob("lib/*/site-packages")

    def run(*arguments, **environment):
        output = subprocess.check_output(
            [program, *arguments, "--json"], cwd=tmp_path, env=os.environ | environment
        )
        return json.loads(output)

    def assert_renders():
        options = ["--example", "--resolution", "320x180", "--start", "2", "--end", "2.2"]
        frames = read_frames(
            run("render", "--template", "data-bar-chart-race", *options)["output_path"]
        )
        assert (len(frames), frames[-1, ..., :3].std() > 20) == (6, True)

    def module_file():
        code = "import html_video_engine_html as engine; print(engine.__file__)"
        return subprocess.check_output([python, "-c", code], cwd=tmp_path, text=True)

    assert module_file().startswith(f"{site}/html_video_bundled/")
    assert_renders()

    engines = run("list-engines", HTML_VIDEO_DISABLED_PLUGINS="engine-html")["engines"]
    hint = next(engine["install_hint"] for engine in engines if engine["id"] == "html")
    subprocess.run(hint, shell=True, check=True, env=clean_environment, capture_output=True)
    assert module_file().startswith(f"{site}/html_video_engine_html/")
    plugins = {plugin["name"]: plugin for plugin in run("list-plugins")["plugins"]}
    assert plugins["engine-html"]["distribution"] == "html-video-engine-html"
    assert_renders()

    project = tmp_path / "project"
    project.mkdir()
    for package in ("remotion", "@motion-canvas/core", "@revideo/core"):
        (project / "package.json").write_text(json.dumps({"dependencies": {package: "*"}}))
        refusal = json.loads(
            subprocess.run([program, "render", project, "--json"], capture_output=True).stdout
        )
        assert refusal["error"] == "engine-not-installed"
        subprocess.run(
            refusal["install_hint"],
            shell=True,
            check=True,
            env=clean_environment,
            capture_output=True,
        )
    assert [
        engine["id"] for engine in run("list-engines")["engines"] if not engine["installed"]
    ] == []
