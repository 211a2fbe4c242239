import itertools
import json
import os
import pty
import subprocess
import sys

import pytest
from support import BOX, PROGRAM, left_edge

from html_video_core.testing import read_frames

SMALL = ["--resolution", "320x180", "--duration", "0.2"]


def test_render_prints_the_promised_fields(cli, studio, tmp_path):
    result = cli("--json", "render", studio.page(BOX), *SMALL, "--output", "a b/中.mp4").json
    assert result["output_path"] == str(tmp_path / "a b/中.mp4")
    assert (result["status"], result["engine"], result["duration_sec"]) == ("ok", "html", 0.2)
    assert result["file_size_mb"] == os.path.getsize(result["output_path"]) / 1e6
    assert result["render_wall_clock_sec"] > 0
    assert result["diagnostics"] == []


def test_without_an_output_nothing_is_overwritten(cli, studio):
    earlier = studio.write("page.mp4", "earlier")
    assert "page-2.mp4" in cli("render", studio.page(BOX), *SMALL).stdout
    assert earlier.read_text() == "earlier"


def test_progress_streams_forwards_and_ends_with_done(cli, studio):
    result = cli("render", studio.page(BOX), *SMALL, "--json", "--stream-progress")
    *progress, done = map(json.loads, result.stdout.splitlines())
    bounds = {"preparing": (0, 10), "rendering": (10, 95), "muxing": (95, 100)}
    assert [stage for stage, _ in itertools.groupby(p["stage"] for p in progress)] == list(bounds)
    assert [p["pct"] for p in progress] == sorted(p["pct"] for p in progress)
    assert all(bounds[p["stage"]][0] <= p["pct"] <= bounds[p["stage"]][1] for p in progress)
    assert (done["type"], done["status"]) == ("done", "ok")


def test_a_streamed_failure_is_the_last_line(cli):
    last = json.loads(
        cli("render", "--template", "nope", "--stream-progress").stdout.splitlines()[-1]
    )
    assert (last["type"], last["status"], last["error"]) == ("done", "error", "template-not-found")


def test_a_person_at_a_terminal_gets_a_progress_bar(studio, tmp_path):
    ours, theirs = pty.openpty()
    command = [PROGRAM, "render", studio.page(BOX), *SMALL]
    subprocess.run(
        command, cwd=tmp_path, stderr=theirs, env=os.environ | {"TERM": "xterm"}, check=True
    )
    assert "100%" in os.read(ours, 2**16).decode(errors="replace")
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ([], "invalid-input", "command"),
        (["frobnicate"], "invalid-input", "frobnicate"),
        (["render", "--nope"], "invalid-input", "--nope"),
        (["render"], "invalid-input", "source"),
        (["render", "absent.html"], "invalid-input", "absent.html"),
        (["render", "page", "--start", "soon"], "invalid-input", "soon"),
        (["render", "page", "-o", "out.avi"], "unsupported-format", "out.avi"),
        (["render", "page", "--cwd", "absent"], "invalid-input", "absent"),
        (["--config", "absent.json", "doctor"], "invalid-input", "absent.json"),
        (["inspect-template", "number-countr"], "template-not-found", "number-counter"),
        (["render", "--template", "number-counter"], "template-invalid", "value: is required"),
    ],
)
def test_bad_usage_is_one_json_document_and_status_2(cli, studio, arguments, code, words):
    studio.page(BOX)
    result = cli("--json", *arguments)
    assert (result.status, result.json["status"], result.json["error"]) == (2, "error", code)
    assert words in result.json["message"] + result.json["fix"]


def test_people_get_errors_on_stderr(cli):
    result = cli("inspect-template", "nope")
    assert (result.stdout, result.status) == ("", 2)
    assert "template-not-found" in result.stderr


def test_cwd_verbose_and_variables_from_stdin(cli, studio, tmp_path):
    studio.page(f"{BOX}<script>box.style.left = htmlVideo.vars.x + 'px'</script>", "sub/a.html")
    arguments = ["render", "a.html", *SMALL, "--vars-file", "-", "--cwd", "sub", "--verbose"]
    result = cli(*arguments, "--json", stdin='{"x": 40}')
    assert left_edge(read_frames(tmp_path / "sub/a.mp4")[0]) == pytest.approx(40, abs=0.3)
    assert "framebuffer capture" in result.stderr


def test_listings(cli):
    engines = {engine["id"]: engine for engine in cli("list-engines", "--json").json["engines"]}
    assert engines["hyperframes"]["installed"]
    assert "mp4" in engines["html"]["capabilities"]["output_formats"]
    details = cli("inspect-template", "number-counter", "--json").json
    assert {"value", "theme"} <= set(details["inputs"]["schema"]["properties"])
    assert os.path.isfile(details["source_path"])
    assert os.path.isfile(details["preview_poster"])
    for command, words in [
        ("list-engines", "Hyperframes"),
        ("list-plugins", "mux-av"),
        ("list-templates", "data-viz"),
    ]:
        assert words in cli(command).stdout


def test_doctor_says_what_would_be_faster_and_what_is_missing(cli):
    def checks(**environment):
        result = cli("doctor", "--json", **environment)
        return result.status, {check["name"]: check for check in result.json["checks"]}

    assert checks()[1]["capture"]["value"] == "framebuffer"
    assert "framebuffer is" in checks(HTML_VIDEO_CAPTURE="screenshot")[1]["capture"]["value"]
    status, broken = checks(HTML_VIDEO_BROWSER="/bin/false")
    assert (status, broken["browser"]["status"]) == (1, "error")


def test_setup_runs_the_package_manager_and_render_never_does(cli, studio, tmp_path):
    """Here Xvfb and the fonts are out of sight, and apt-get only takes notes."""
    for name in ("apt-get", "sudo"):
        studio.write(f"bin/{name}", f'#!/bin/sh\necho "$@" >> {tmp_path}/apt.log').chmod(0o755)
    assert cli("render", studio.page(BOX), *SMALL, PATH=tmp_path / "bin").status == 0
    assert not (tmp_path / "apt.log").exists()
    cli("setup", "--json", PATH=tmp_path / "bin")
    assert {"xvfb", "fonts-noto-cjk", "fonts-noto-color-emoji"} <= set(
        (tmp_path / "apt.log").read_text().split()
    )


@pytest.mark.parametrize("command", ["--help", "list-templates"])
def test_quick_commands_import_nothing_heavy(command):
    trace = subprocess.run(
        [sys.executable, "-X", "importtime", PROGRAM, command],
        capture_output=True,
        text=True,
        check=True,
    ).stderr
    imported = {line.rpartition("|")[2].strip() for line in trace.splitlines()}
    assert "click" in imported
    assert not imported & {
        "av",
        "numpy",
        "playwright",
        "jsonschema",
        "werkzeug",
        "rich",
        "urllib3",
        "asyncio",
    }


def test_an_absent_plugins_command_says_how_to_get_it(cli):
    refused = cli("assist-undo", "--json", HTML_VIDEO_DISABLED_PLUGINS="assistant")
    assert refused.status == 2
    assert all(f"plugins/{name}" in refused.json["install_hint"] for name in ("mcp", "assistant"))
