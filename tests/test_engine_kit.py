"""What an engine's author is given: the protocol, the conformance suite, the example, the tutorial."""

import re
import runpy
import subprocess
import sys
import types

import psutil
import pytest
from media_samples import tone, write_sound
from support import REPOSITORY, Studio, install_plugin

from html_video_core import HtmlVideo, Plugins
from html_video_core.subprocess_engine import open_subprocess
from html_video_core.testing import EngineConformance, read_frames
from html_video_hookspecs import Engine, HtmlVideoError, hookimpl

LIFE = REPOSITORY / "examples/engine-life"
GUIDE = (REPOSITORY / "docs/engines.md").read_text()


def plugins_with(**members):
    plugins = Plugins()
    module = types.ModuleType("extra")
    vars(module).update(members)
    plugins.register("extra", module)
    return plugins


class TestHtmlEngine(EngineConformance):
    engine = "html"

    @pytest.fixture(scope="class", autouse=True)
    @classmethod
    def _sources(cls, tmp_path_factory):
        files, tests = Studio(None, tmp_path_factory.mktemp("html")), cls
        write_sound(files.folder / "page/a.wav", tone(1))
        page = '<body style="background: none"><div class="box" style="animation: slide 2s linear; background: red"></div><audio src="a.wav" autoplay>'
        tests.source = tests.transparent_source = tests.sounding_source = files.page(page)
        tests.broken_source = files.page("<script>broken(</script>", "broken.html")


class TestTheExampleEngine(EngineConformance):
    engine = "life"
    source = transparent_source = LIFE / "r-pentomino.cells"

    @pytest.fixture(scope="class", autouse=True)
    @classmethod
    def _sources(cls, tmp_path_factory):
        cls.broken_source = Studio(None, tmp_path_factory.mktemp("life")).write("a.cells", "O?O")

    @classmethod
    def open_video(cls):
        return HtmlVideo(plugins=plugins_with(**runpy.run_path(LIFE / "html_video_life.py")))


def test_the_suite_catches_an_engine_that_does_not_replay(tmp_path):
    members = runpy.run_path(LIFE / "html_video_life.py")

    class Forgetful(members["Life"]):
        def frames(self, start, stop):
            return super().frames(0, stop - start)

    suite = TestTheExampleEngine()
    with HtmlVideo(
        plugins=plugins_with(**members | {"render_frames": hookimpl(lambda job: Forgetful(job))})
    ) as video:
        whole = suite.frames(video, tmp_path)
        with pytest.raises(AssertionError):
            suite.test_a_range_is_those_frames_of_the_whole_in_order(video, whole, tmp_path)


def test_a_plugin_for_another_hook_api_is_told_so(cli, tmp_path):
    install_plugin(
        tmp_path / "site", "future", "html_video_api = 2\n@hookimpl\ndef render_holograms(): ..."
    )
    [plugin] = [
        p
        for p in cli("list-plugins", "--json", PYTHONPATH="site").json["plugins"]
        if p["name"] == "future"
    ]
    assert "built for hook API 2, and this html-video has 1" in plugin["error"]


def test_the_tutorial_goes_from_nothing_to_an_installed_engine(clean_environment, tmp_path):
    commands = "\n".join(
        re.findall(
            r"```sh\n(.*?)```", GUIDE.partition("## Tutorial")[2].partition("\n## ")[0], re.DOTALL
        )
    )
    finished = subprocess.run(
        ["sh", "-ec", commands], cwd=tmp_path, env=clean_environment, capture_output=True, text=True
    )
    assert finished.returncode == 0, finished.stdout + finished.stderr
    assert re.search(r"(?m)^cards +yes", finished.stdout)
    assert "10 passed" in finished.stdout
    assert len(read_frames(tmp_path / "cards/hello.mp4")) == 60


PROGRAM = re.search(r"```python\n(# flash.py.*?)```", GUIDE, re.DOTALL)[1]


@pytest.fixture
def render_with(studio):
    def render(program, **settings):
        script = studio.write("flash.py", program)
        engine = plugins_with(
            describe_engines=hookimpl(lambda: [Engine("flash", "Flash")]),
            render_frames=hookimpl(
                lambda job, context: open_subprocess([sys.executable, script], job, context)
            ),
        )
        with HtmlVideo(plugins=engine, **settings) as studio.app:
            return studio.frames(studio.template(engine="flash"), start=0.5)

    return render


def test_the_documented_program_speaks_the_protocol(render_with):
    assert render_with(PROGRAM)[:, 0, 0, 0].tolist() == pytest.approx(range(5, 15), abs=1)


@pytest.mark.parametrize(
    ("fault", "code", "words"),
    [
        ("sys.exit('out of ink')", "render-failed", "out of ink"),
        ("print('hello', flush=True)", "render-failed", "not a message"),
        ("index += 1", "render-failed", "in place of 7"),
        ("send(type='error', code='asset-missing', message='no font')", "asset-missing", "no font"),
        (
            "import subprocess; subprocess.run(['sleep', '98765'], start_new_session=True)",
            "render-timeout",
            "frame 7",
        ),
    ],
)
def test_a_faulty_program_is_a_coded_error_and_leaves_nothing(render_with, fault, code, words):
    loop = 'for index in range(request["start"], request["stop"]):\n'
    assert loop in PROGRAM
    with pytest.raises(HtmlVideoError) as raised:
        render_with(
            PROGRAM.replace(loop, f"{loop}            if index == 7: {fault}\n"), stall_timeout=2
        )
    assert (raised.value.code, words in raised.value.message) == (code, True)
    assert not [
        p
        for p in psutil.process_iter(["cmdline"])
        if p.info["cmdline"] == ["sleep", "98765"] and code == "render-timeout"
    ]
