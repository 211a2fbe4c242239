"""Motion Canvas and Revideo, with their real packages."""

import json
import shutil
import subprocess
from pathlib import Path

import attrs
import av
import numpy as np
import pytest
from media_samples import level, number_shown, onset, steady, tone, write_clip, write_sound
from PIL import Image
from support import BLUE, GREEN, RED, Studio, is_colour

import html_video_engine_motion_canvas
import html_video_engine_revideo
from html_video_canvas_driver.packages import check_pinned, pinned_folder
from html_video_core import HtmlVideo
from html_video_core.testing import EngineConformance, read_frames, read_sound

SAMPLES = Path(__file__).with_name("canvas")
PLUGINS = {"motion-canvas": html_video_engine_motion_canvas, "revideo": html_video_engine_revideo}
TEMPLATES = {"motion-canvas": "process-flow", "revideo": "cycle-diagram"}
OWN_FORMAT = {"resolution": None, "fps": None, "duration": None, "workers": 1}

# For what the driver does in the same way for both.
one_engine = pytest.mark.parametrize("projects", ["motion-canvas"], indirect=True, scope="module")


@attrs.frozen
class Projects:
    """Makes projects for one engine, beneath a folder that has its packages."""

    engine: str
    folder: Path

    @property
    def sample(self):
        return self.folder / "sample"

    def with_scene(self, name, body, imports=""):
        folder = self.folder / name
        (folder / "src").mkdir(parents=True)
        shutil.copy(self.sample / "package.json", folder)
        is_revideo = self.engine == "revideo"
        (folder / "src/scene.jsx").write_text(
            f"""{imports}
            import * as two from "@{self.engine}/2d";
            import * as core from "@{self.engine}/core";
            export default two.makeScene2D({'"scene", ' * is_revideo}function* (view) {{ {body} }});
            """
        )
        (folder / "src/project.js").write_text(
            f"""import {{ makeProject }} from "@{self.engine}/core";
            import scene from "./scene{"" if is_revideo else "?scene"}";
            export default makeProject({{ scenes: [scene] }});"""
        )
        return folder

    def template(self, name, body, imports=""):
        folder = self.with_scene(name, body, imports)
        manifest = {
            "spec_version": 1,
            "id": name,
            "name": name,
            "engine": self.engine,
            "source_entry": "src/project.js",
        }
        (folder / "template.html-video.yaml").write_text(json.dumps(manifest))
        return folder


@pytest.fixture(scope="module", params=PLUGINS)
def projects(request, app, font, tmp_path_factory):
    engine, folder = request.param, tmp_path_factory.mktemp(request.param)
    upstream = PLUGINS[engine].UPSTREAM
    if install := check_pinned(upstream, app.context()).install:
        install()
    (folder / "node_modules").symlink_to(pinned_folder(upstream, app.context()) / "node_modules")
    sample = shutil.copytree(SAMPLES / engine, folder / "sample")
    write_sound(sample / "src/tone.wav", tone(2, level=0.3))
    Image.new("RGB", (8, 8), GREEN).save(sample / "src/green.png")
    write_clip(sample / "public/clip.mp4", steady(40, 20), sound=tone(2, 1000, 0.2))
    (sample / "public/sample.woff2").write_bytes(font)
    return Projects(engine, folder)


@pytest.fixture(scope="module")
def sample_video(projects, app):
    return Studio(app, projects.folder).render(projects.sample, **OWN_FORMAT)


class TestConformance(EngineConformance):
    @pytest.fixture(scope="class", autouse=True)
    @classmethod
    def _sources(cls, projects):
        moving = "const box = <two.Rect size={400} fill='red' />; view.add(box);"
        cls.engine = projects.engine
        cls.source = cls.sounding_source = projects.sample
        cls.broken_source = projects.with_scene("broken", "throw new Error('no');")
        cls.transparent_source = projects.with_scene("clear", f"{moving} yield* box.x(9, 1)")

    @pytest.fixture(scope="class")
    @classmethod
    def whole(cls, video, _sources, tmp_path_factory):
        """Made again for each engine."""
        return cls().frames(video, tmp_path_factory.mktemp("whole"))


def test_frames_equal_those_of_upstreams_own_loop(projects, sample_video, studio, monkeypatch):
    plugin = PLUGINS[projects.engine]
    own_loop = attrs.evolve(plugin.UPSTREAM, page_script=SAMPLES / f"own-loop-{projects.engine}.js")
    monkeypatch.setattr(plugin, "UPSTREAM", own_loop)
    ours = read_frames(sample_video)
    assert len(ours) > 24
    assert np.array_equal(ours, studio.frames(projects.sample, **OWN_FORMAT))


def test_a_project_has_its_own_format_pictures_and_footage(sample_video):
    with av.open(sample_video) as container:
        assert container.streams.video[0].average_rate == 20
    frames = read_frames(sample_video)
    assert frames.shape[1:3] == (180, 320)
    for column, colour in ((20, RED), (160, BLUE), (300, GREEN)):
        assert is_colour(frames[0, 20, column], colour)
    assert len({frame[60:120, 100:220].tobytes() for frame in frames[:10]}) == 10
    shown = [number_shown(frame[45:135, 80:240]) for frame in frames[20:24]]
    assert shown == [8, 9, 10, 11]


def test_sound_is_in_its_place(projects, sample_video):
    sound = read_sound(sample_video)
    assert onset(sound) == pytest.approx(0.5, abs=0.01)
    is_revideo = projects.engine == "revideo"
    assert level(sound, 0.52, 0.58) == pytest.approx(0.6 if is_revideo else 0.3, rel=0.1)
    # A Revideo sound ends with its scene, and only Revideo plays a video's sound.
    assert level(sound, 0.9, 1.1) == pytest.approx(0 if is_revideo else 0.3, abs=0.03)
    assert level(sound, 0.9, 1.1, 1000) == pytest.approx(0.2 if is_revideo else 0, abs=0.03)


@one_engine
def test_the_job_sets_variables_size_and_length(projects, studio):
    [entry] = projects.sample.glob("src/project.ts*")
    frames = studio.frames(entry, vars={"fill": "#00ff00"}, resolution="214x214", duration=2)
    assert frames.shape[:3] == (20, 214, 214)
    assert is_colour(frames[0, 60, 12], GREEN)
    assert is_colour(frames[0, -1], BLUE)
    assert np.array_equal(frames[-1], frames[-5])


@one_engine
@pytest.mark.parametrize(
    ("name", "body", "code", "named"),
    [
        ("no-clip", "view.add(<two.Video src='/gone.mp4' />);", "asset-missing", "gone.mp4"),
        ("throws", "yield; null.x;", "render-failed", "in src/scene.jsx"),
        ("syntax", "const = 1;", "render-failed", "src/scene.jsx:4"),
    ],
)
def test_a_failure_names_its_cause(projects, studio, name, body, code, named):
    error = studio.failure(projects.with_scene(name, body))
    assert (error.code, named in error.message) == (code, True), error.message


def test_text_bound_in_a_prop_is_drawn_from_the_first_frame(projects, studio):
    body = "yield view.add(<two.Txt text={() => 'H'} fontSize={600} fill='white' />);"
    assert studio.frames(projects.with_scene("bound", body), duration=0.1)[0, ..., 0].max() > 250


@one_engine
def test_vites_imports_work(projects, studio):
    imports = """import raw from './a.txt?raw'; import url from '/src/a.txt?url';
        import shader from './a.glsl';"""
    body = """const fetched = yield fetch(url).then((answer) => answer.text());
        view.fill(raw === fetched && shader === raw ? raw : 'red');"""
    folder = projects.with_scene("imports", body, imports)
    (folder / "src/a.txt").write_text("#00ff00")
    (folder / "src/a.glsl").write_text('#include "./a.txt"')
    assert is_colour(studio.frames(folder, duration=0.1), GREEN)


@one_engine
def test_a_template_imports_only_from_its_folder(projects, studio):
    for name in ("private.json", "private.txt"):
        (projects.folder / name).write_text("1")
    names = ["../../private.json", "../../private.txt?raw", "./link.json", "./.hidden.json"]
    imports = "".join(
        f"import v{n} from '{name}'; console.log(v{n});" for n, name in enumerate(names)
    )
    folder = projects.template("prying", "", imports)
    (folder / "src/link.json").symlink_to(projects.folder / "sample/package.json")
    (folder / "src/.hidden.json").write_text("1")
    error = studio.failure(folder)
    assert error.code == "template-invalid"
    assert error.message.count("may not import") == len(names)


@one_engine
def test_a_template_without_packages_says_to_run_setup(projects, tmp_path, monkeypatch):
    monkeypatch.setenv("HTML_VIDEO_CACHE_DIR", str(tmp_path / "cache"))
    with HtmlVideo(cwd=tmp_path) as app:
        error = Studio(app, tmp_path).failure(projects.template("early", ""))
    assert (error.code, error.install_hint) == ("engine-not-installed", "html-video setup")


@one_engine
def test_a_missing_or_untested_package_has_a_hint(projects, studio, tmp_path):
    folder = shutil.copytree(projects.sample, tmp_path / "my project")
    error = studio.failure(folder)
    assert error.code == "engine-not-installed"
    assert error.install_hint.startswith("npm install")

    package = f"@{projects.engine}/core"
    studio.write(f"my project/node_modules/{package}/package.json", '{"version": "0.0.1"}')
    error = studio.failure(folder)
    assert error.code == "engine-not-installed"
    assert f"{package} 0.0.1" in error.message
    command = f"{error.install_hint} --ignore-scripts --prefer-offline --no-audit"
    subprocess.run(command, shell=True, check=True, capture_output=True)
    assert len(studio.frames(folder, duration=0.2)) == 2


def test_the_template_draws_its_example(projects, app, tmp_path):
    result = app.render(
        template=TEMPLATES[projects.engine],
        example=True,
        resolution="320x180",
        fps=2,
        output=tmp_path / "out.mp4",
    )
    frames = read_frames(result.output_path)
    bright = (frames[..., 2] > 120).mean(axis=(1, 2))
    assert bright[0] == 0 < bright[2] < bright[-2]
    assert not [found for found in result.diagnostics if found.severity == "warning"]
