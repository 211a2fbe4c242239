"""Our side of Remotion's Node API, against a double of it. Remotion itself is never installed."""

import json
import os
import shutil
from pathlib import Path

import pytest
from media_samples import onset, tone, write_sound
from support import Studio

from html_video_core.testing import EngineConformance, read_frames, read_sound

DOUBLE = Path(__file__).with_name("remotion_double")
INTRO = {"id": "Intro", "width": 640, "height": 360, "fps": 30, "durationInFrames": 200}
NATURAL = {"resolution": None, "fps": None, "duration": None}


def project(folder, *compositions):
    files = Studio(None, folder)
    files.write("package.json", '{"dependencies": {"remotion": "4", "@remotion/cli": "4"}}')
    files.write("src/index.ts", json.dumps(compositions))
    files.write("node_modules/remotion/package.json", "{}")
    for name in ("bundler", "renderer"):
        package = files.write(
            f"node_modules/@remotion/{name}/package.json", '{"main": "index.cjs"}'
        ).parent
        shutil.copy(DOUBLE / f"{name}.cjs", package / "index.cjs")
    write_sound(package / "sound.wav", tone(1, 2000))
    return folder


class TestConformance(EngineConformance):
    engine = "remotion"

    @pytest.fixture(scope="class", autouse=True)
    @classmethod
    def _sources(cls, tmp_path_factory):
        tests = cls
        tests.source = tests.transparent_source = tests.sounding_source = project(
            tmp_path_factory.mktemp("good"), INTRO
        )
        tests.broken_source = project(tmp_path_factory.mktemp("broken"))
        (tests.broken_source / "src/index.ts").write_text("not its syntax")


def test_the_composition_gives_size_rate_and_length_and_gets_the_props(studio):
    folder = project(
        studio.folder / "project",
        INTRO,
        INTRO | {"id": "Small", "width": 64, "height": 36, "fps": 25},
    )
    frames = studio.frames(
        folder, composition="Small", vars={"green": 99}, output="out.png", **NATURAL
    )
    assert (frames.shape[:3], studio.result.fps) == ((200, 36, 64), 25)
    assert frames[:, 0, 0, :2].tolist() == [[number, 99] for number in range(200)]
    assert studio.warnings("engine-licence")


def test_a_file_variable_is_served_and_a_ranges_sound_is_in_step(studio):
    schema = {"properties": {"file": {"type": "string", "format": "file"}}}
    folder = project(
        studio.template(engine="remotion", source_entry="src/index.ts", inputs={"schema": schema}),
        INTRO,
    )
    path = studio.render(
        folder, vars={"file": studio.write("green.txt", "200")}, start=2, end=2.5, **NATURAL
    )
    assert read_frames(path)[0, 0, 0, :2].tolist() == pytest.approx([60, 200], abs=2)
    assert onset(read_sound(path)) < 0.002


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "Intro, Outro"),
        ({"composition": "Nope"}, "Nope"),
        ({"composition": "Intro", "fps": 60}, "30 fps"),
        ({"composition": "Intro", "resolution": "100x100"}, "only be scaled"),
        ({"composition": "Intro", "duration": 60}, "lasts only"),
    ],
)
def test_what_it_cannot_do_is_refused(studio, options, words):
    folder = project(studio.folder / "project", INTRO, INTRO | {"id": "Outro"})
    assert words in studio.failure(folder, **NATURAL | options).message


def test_a_bundler_override_is_refused_until_it_is_given_to_us(studio):
    folder = project(studio.folder / "project", INTRO)
    studio.write("project/remotion.config.ts", "Config.overrideWebpackConfig(enableTailwind);")
    assert "html-video.webpack.mjs" in studio.failure(folder, **NATURAL).fix
    studio.write(
        "project/html-video.webpack.mjs",
        "export default (page) => { page.compositions[0].durationInFrames = 3; return page }",
    )
    assert len(studio.frames(folder, **NATURAL)) == 3


def test_absent_packages_or_node_give_a_hint(studio, monkeypatch):
    folder = project(studio.folder / "project", INTRO)
    shutil.rmtree(folder / "node_modules")
    error = studio.failure(folder)
    assert (error.code, error.install_hint) == (
        "engine-not-installed",
        f"npm install --prefix {folder}",
    )
    monkeypatch.setenv("PATH", str(studio.write("bin/brew", "").parent))
    (studio.folder / "bin/brew").chmod(0o755)
    assert studio.failure(folder).install_hint == "brew install node"


def test_it_is_listed_as_restricted(app):
    [engine] = [each for each in app.call("list-engines").engines if each.id == "remotion"]
    assert engine.capabilities["licensing"] == "commercial-restricted"


@pytest.mark.skipif(
    "REMOTION_PROJECT" not in os.environ, reason="REMOTION_PROJECT names no project"
)
def test_a_real_project(studio):
    source, composition = (
        Path(os.environ["REMOTION_PROJECT"]),
        os.environ.get("REMOTION_COMPOSITION"),
    )
    frames = studio.frames(source, composition=composition, end=1, **NATURAL)
    assert len(frames) == round(studio.result.fps)
    assert frames[..., :3].std() > 0
