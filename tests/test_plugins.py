"""A plugin is a stranger's code: it can be added, switched off, or broken."""

import pytest
from support import BOX, GREEN, install_plugin, is_colour

from html_video_core.testing import read_frames

QUICK = ["--duration", "0.1", "--resolution", "64x64", "--output", "out.mp4", "--json"]


def failing_in(hook):
    return f"@hookimpl\ndef {hook}():\n    raise RuntimeError('boom')"


BROKEN = {
    "on-import": "raise ImportError('boom')",
    "exits": "raise SystemExit('boom')",
    "unknown-hook": "@hookimpl\ndef boom(): ...",
    "unknown-argument": "@hookimpl\ndef validate(boom): ...",
    "wrong-record": "@hookimpl\ndef discover_templates():\n    return ['boom']",
    "lazily": "@hookimpl\ndef doctor_check():\n    yield Check('half', 'error')\n    raise OSError('boom')",
    **{
        hook: failing_in(hook)
        for hook in (
            *("discover_templates", "validate", "doctor_check", "describe_engines"),
            *("describe_formats", "claim_source", "share_libraries", "register_actions"),
            *("extend_actions", "offer_skill_variants"),
        )
    },
}


def test_broken_plugins_are_named_by_doctor_and_stop_nothing_else(cli, studio, tmp_path):
    site = tmp_path / "site"
    for name, source in {
        **BROKEN,
        "mux": failing_in("mux"),
        "frames": failing_in("render_frames"),
    }.items():
        install_plugin(site, name, source)

    doctor = cli("doctor", "--json", PYTHONPATH=site)
    checks = {check["name"]: check for check in doctor.json["checks"]}
    assert (doctor.status, doctor.json["status"]) == (0, "warning")
    for name in BROKEN:
        assert "boom" in checks[f"plugin:{name}"]["value"]
    assert checks["browser"]["status"] == "ok"
    assert cli("list-templates", "--json", PYTHONPATH=site).json["templates"]
    assert cli("render", studio.page(BOX), *QUICK, PYTHONPATH=site).json["status"] == "ok"


ENGINE = """
    from fractions import Fraction

    class Green(FrameSource):
        size, fps, frame_count = Size(64, 64), Fraction(30), 3

        def frames(self, start, stop):
            print("noise on stdout")
            for number in range(start, stop):
                {hazard}
                yield Frame(bytes([0, 255, 0, 255]) * 64 * 64, 64 * 4, "rgba")

    @hookimpl
    def describe_engines():
        return [Engine("green", "Green")]

    @hookimpl
    def render_frames():
        return Green()
"""


def test_an_engine_needs_only_the_hookspecs(cli, studio, tmp_path):
    install_plugin(tmp_path / "site", "green", ENGINE.format(hazard=""))
    result = cli(
        "render", studio.template(engine="green"), "-o", "out.mp4", "--json", PYTHONPATH="site"
    )
    assert result.json["engine"] == "green"
    assert is_colour(read_frames(tmp_path / "out.mp4"), GREEN)


@pytest.mark.parametrize(
    ("hazard", "code", "words"),
    [
        ("if number == 2: return", "output-corrupt", "2 frames"),
        ("1 / 0", "render-failed", "plugin green"),
    ],
)
def test_a_faulty_engine_leaves_the_earlier_file(cli, studio, tmp_path, hazard, code, words):
    install_plugin(tmp_path / "site", "green", ENGINE.format(hazard=hazard))
    earlier = studio.write("out.mp4", "earlier")
    result = cli(
        "render", studio.template(engine="green"), "-o", earlier, "--json", PYTHONPATH="site"
    )
    assert (result.status, result.json["error"]) == (1, code)
    assert words in result.json["message"]
    assert earlier.read_text() == "earlier"


def test_a_plugin_that_is_switched_off_is_not_even_imported(cli, studio, tmp_path):
    install_plugin(tmp_path / "site", "loud", "open('imported', 'w').close()")
    studio.write("html-video.config.json", '{"disabled_plugins": ["loud", "engine-html"]}')
    plugins = cli("list-plugins", "--json", PYTHONPATH="site").json["plugins"]
    assert {p["name"] for p in plugins if p["status"] == "disabled"} == {"loud", "engine-html"}
    assert not (tmp_path / "imported").exists()

    failure = cli("render", studio.template(), *QUICK).json
    assert failure["error"] == "engine-not-installed"
    assert "plugins/engine-html" in failure["install_hint"]


def test_a_plugins_action_becomes_a_command(cli, tmp_path):
    source = """
        import attrs

        @attrs.frozen
        class Greeting:
            name: str = option("world", "Whom to greet.")

        def greet(request: Greeting, context):
            "Say hello."
            return Greeting(f"hello {request.name}")

        @hookimpl
        def register_actions():
            return [Action("greet", greet)]
    """
    install_plugin(tmp_path / "site", "greeter", source)
    assert cli("greet", "--name", "you", "--json", PYTHONPATH="site").json == {"name": "hello you"}
