import json
import sys

import psutil
import pytest
from support import BOX, is_alive, left_edge

from html_video_core import HtmlVideo
from html_video_core.testing import read_frames
from html_video_hookspecs import HtmlVideoError

SCHEMA = {"text": "string", "sizes": "number[]?", "path": "string?"}


@pytest.fixture
def define(studio):
    def write(code, protocol="process_stdin_json", file="run.py", name="tool", **more):
        studio.write(
            f"skills/{name}/{file}", code if file.endswith(".mjs") else f"import json, sys\n{code}"
        )
        manifest = {
            "name": name,
            "executable": f"./{file}",
            "protocol": protocol,
            "actions": {"go": {"params_schema": SCHEMA}},
        }
        studio.write(f"skills/{name}/EXECUTOR.json", json.dumps(manifest | more))

    return write


@pytest.fixture
def call(tmp_path):
    def run(params='{"text": "a"}', name="tool", action="go"):
        return (
            HtmlVideo(cwd=tmp_path)
            .call("executor call", name=name, action=action, params=params)
            .reply
        )

    return run


@pytest.mark.parametrize(
    ("protocol", "file", "code"),
    [
        (
            "process_stdin_json",
            "run.py",
            "json.dump({'status': 'success', 'data': json.load(sys.stdin)}, sys.stdout)",
        ),
        ("process_json_arg", "run.py", "print(sys.argv[-1])"),
        (
            "in_process_module",
            "run.py",
            "def run(payload):\n    print('noise')\n    return payload",
        ),
        (
            "in_process_module",
            "run.mjs",
            "export async function run(payload) { console.log('noise'); return payload }",
        ),
    ],
)
def test_each_protocol_gets_the_payload_as_it_is(define, call, tmp_path, protocol, file, code):
    define(code, protocol, file)
    params = {"text": "$(touch made) `touch made`; \"中' \n", "sizes": [1, 2.5]}
    assert call(json.dumps(params)) == {"status": "success", "data": params | {"action": "go"}}
    assert not list(tmp_path.rglob("made"))


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["{}"], "INVALID_PARAMS", "text: is required"),
        (
            ['{"text": 1, "sizes": [true], "action": "other"}'],
            "INVALID_PARAMS",
            "action: unknown parameter; text: expected string, got 1; sizes",
        ),
        (["not json"], "INVALID_PARAMS", "JSON"),
        (["{}", "tool", "stop"], "UNKNOWN_ACTION", "go"),
        (["{}", "../tool"], "EXECUTOR_NOT_FOUND", "tool"),
        (["{}", "bad"], "INVALID_MANIFEST", "protocol"),
    ],
)
def test_a_bad_call_runs_nothing_and_nor_does_listing(
    define, call, tmp_path, arguments, code, words
):
    define("open('ran', 'w')")
    define("", "telepathy", name="bad")
    reply = call(*arguments)
    assert (reply["error"], words in reply["message"]) == (code, True)
    listing = HtmlVideo(cwd=tmp_path).call("executor list")
    assert ([each["name"] for each in listing.executors], len(listing.diagnostics)) == (["tool"], 1)
    assert not list(tmp_path.rglob("ran"))


@pytest.mark.parametrize(
    ("code", "error", "words"),
    [
        ("raise KeyError('boom')", "EXECUTION_FAILED", "boom"),
        ("import os; os.abort()", "EXECUTION_FAILED", "-6"),
        ("print('hello')", "INVALID_OUTPUT", "hello"),
        ("print('NaN')", "INVALID_OUTPUT", "NaN"),
        ("while True: print('x' * 9999)", "OUTPUT_TOO_LARGE", "16 MiB"),
        (
            """print('{"status": "error", "error": "NO_SUCH_REPO", "message": "gone"}'); sys.exit(3)""",
            "NO_SUCH_REPO",
            "gone",
        ),
    ],
)
def test_a_crash_or_junk_is_the_error_reply(define, call, code, error, words):
    define(code)
    reply = call()
    assert (reply["status"], reply["error"], words in reply["message"]) == ("error", error, True)


def test_a_timeout_ends_the_whole_tree(define, call, tmp_path):
    stray = "import os, time; os.setsid(); os.fork() and os._exit(0); open('pid', 'w').write(str(os.getpid())); time.sleep(99)"
    define(
        f"import subprocess, time; subprocess.run([{sys.executable!r}, '-c', {stray!r}]); time.sleep(99)",
        timeout_ms=2000,
    )
    assert call()["error"] == "TIMEOUT"
    pid = int((tmp_path / "skills/tool/pid").read_text())
    alive = [process for process in psutil.process_iter() if process.pid == pid]
    assert not any(map(is_alive, psutil.wait_procs(alive, timeout=3)[1]))


def test_a_render_takes_variables_from_one_and_hands_its_file_to_another(
    define, cli, studio, tmp_path
):
    define("print(json.dumps({'x': 10 * len(json.load(sys.stdin)['text'])}))", name="source")
    define(
        "import shutil; print(json.dumps(shutil.copy(json.load(sys.stdin)['path'], 'copy.mp4')))",
        name="post",
    )
    page = studio.page(f"{BOX}<script>box.style.left = htmlVideo.vars.x + 'px'</script>")
    steps = [
        "--vars-from",
        "source:go",
        "--vars-params",
        '{"text": "abcd"}',
        "--deliver-to",
        "post:go",
        "--deliver-params",
        '{"text": ""}',
    ]
    result = cli(
        "render", page, "--duration", 0.1, "--resolution", "320x180", *steps, "--json"
    ).json
    assert [(step["executor"], step["status"]) for step in result["trace"]] == [
        ("source", "success"),
        ("post", "success"),
    ]
    assert left_edge(read_frames(tmp_path / "skills/post/copy.mp4")[0]) == pytest.approx(
        40, abs=0.5
    )

    define("sys.exit(1)", name="post")
    with (
        HtmlVideo(cwd=tmp_path) as studio.app,
        pytest.raises(HtmlVideoError, match="video is complete"),
    ):
        studio.render(BOX, deliver_to="post:go", deliver_params='{"text": ""}')
    assert len(read_frames(tmp_path / "out.mp4")) == 15


def test_our_exported_manifest_works_through_our_own_host(cli, call, studio, tmp_path):
    assert cli("--json", "executor", "export", "skills/html-video").status == 0
    params = {
        "source": str(studio.page(BOX)),
        "duration": 0.2,
        "resolution": "64x64",
        "cwd": str(tmp_path),
        "output": "a.mp4",
    }
    assert call(json.dumps(params), "html-video", "render")["data"]["output_path"] == str(
        tmp_path / "a.mp4"
    )
    assert len(read_frames(tmp_path / "a.mp4")) == 6
    assert call('{"id": "nope"}', "html-video", "inspect-template")["error"] == "template-not-found"
    assert (
        cli(
            "executor", "--json", "call", "html-video", "render", "--params", '{"example": 1}'
        ).status
        == 2
    )
