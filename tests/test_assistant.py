"""The assistant, with a real `html-video mcp` and browser, against a scripted model on loopback."""

import asyncio
import contextlib
import json
import signal
import subprocess
import time
from pathlib import Path

import filelock
import psutil
import pytest
from assistant_models import KEY, Say, do, edit, http_error
from known_footage import write_footage
from PIL import Image
from support import BLUE, PROGRAM, RED, eventually, is_alive, is_colour
from werkzeug.wrappers import Response

from html_video_assistant.account import choose_account
from html_video_assistant.providers import open_model
from html_video_assistant.transcript import Message
from html_video_core import HtmlVideo
from html_video_core.testing import read_frames
from html_video_hookspecs import HtmlVideoError

pytestmark = pytest.mark.usefixtures("model")

FRAME = "frame", {"at": 0.5}
BOTH = pytest.mark.parametrize("model", ["anthropic", "openai"], indirect=True)


def lasting(seconds):
    return {"op": "set", "id": "a", "values": {"duration": seconds}}


@pytest.fixture
def path(studio):
    Image.new("RGB", (8, 8), "red").save(studio.folder / "a.png")
    scenes = [{"id": "a", "media": "a.png", "duration": 1}]
    document = {"version": 1, "resolution": "320x180", "fps": 10, "scenes": scenes}
    return studio.write("a.storyboard.json", json.dumps(document))


@pytest.fixture
def video(tmp_path):
    with HtmlVideo(cwd=tmp_path) as app:
        yield app


def duration(path):
    return json.loads(path.read_text())["scenes"][0]["duration"]


def failure(video, action, **params):
    with pytest.raises(HtmlVideoError) as raised:
        video.call(action, **params)
    return raised.value


def files_with_the_key(folder):
    return [p for p in folder.rglob("*") if p.is_file() and KEY.encode() in p.read_bytes()]


@contextlib.contextmanager
def streaming(path, *arguments):
    """The program as the studio runs it."""
    command = [PROGRAM, "assist", "--storyboard", path, "--stream", *arguments]
    with subprocess.Popen(
        command, cwd=path.parent, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process, map(json.loads, process.stdout)
        finally:
            process.kill()


def until(events, kind):
    return next(event for event in events if event["event"] == kind)


@BOTH
def test_it_edits_sees_the_change_recovers_replays_and_undoes(studio, video, path, model):
    studio.template(
        "<script>document.body.style.background = htmlVideo.vars.colour</script>",
        inputs={"schema": {"type": "object", "properties": {"colour": {"enum": ["red", "blue"]}}}},
    )
    document = json.loads(path.read_text())
    scene = {"id": "a", "template": "sample", "vars": {"colour": "red"}, "duration": 1}
    path.write_text(original := json.dumps(document | {"scenes": [scene]}))
    after_the_failure, times = [], []

    def paint(colour):
        return edit({"op": "set", "id": "a", "values": {"vars": {"colour": colour}}})

    def too_busy():
        after_the_failure.append(path.read_text())
        times.append(time.monotonic())
        return http_error(429, **{"Retry-After": "1"})

    def corrected():
        times.append(time.monotonic())
        return do(paint("blue"), ("frame", {"source": path.name}), text="Once more.")

    model.script += [
        do(FRAME),
        do(edit(lasting(3)), paint("navy"), FRAME),
        too_busy,
        corrected,
        do(edit(lasting(2))),
        Say("It is blue."),
    ]
    done = video.call("assist", message="Make it blue", yes=True)

    assert (done.reply, done.steps, done.frames, duration(path)) == ("It is blue.", 4, 2, 2)
    _, before, failed, retried, after, _ = model.seen
    assert is_colour(before.pictures[0], RED)
    assert is_colour(after.pictures[0], BLUE)
    assert after_the_failure == [original]  # The sound edit of that step went with the bad one.
    assert ("navy" in failed.results[0], "Not run" in failed.results[2]) == (True, True)
    assert retried.body == failed.body
    assert times[1] - times[0] >= 1  # Without the header, the SDKs wait half a second at most.
    assert "reasoning-token" in json.dumps(after.body)
    assert KEY in str(after.headers)
    assert files_with_the_key(studio.folder) == []

    listing, edited = sorted(studio.folder.iterdir()), path.read_text()
    if model.provider == "anthropic":
        replayed = video.call("assist-replay")
        assert (replayed.status, replayed.calls, replayed.frames) == ("ok", 5, 2)
    else:
        studio.page("<body style='background: green'>", "templates/sample/index.html")
        differences = video.call("assist-replay").differences
        assert differences == [f"Call {n}, frame: the picture is different." for n in (1, 4)]
    assert (sorted(studio.folder.iterdir()), path.read_text()) == (listing, edited)
    assert len(model.seen) == 6

    assert video.call("assist-undo").conversation == done.conversation
    assert path.read_text() == original
    assert "nothing to undo" in failure(video, "assist-undo").message


def test_the_stream_confirms_once_always_or_not_and_remembers(video, path, model):
    render = "render", {"output": "out.mp4"}
    model.script += [
        do(edit(lasting(9)), render),
        do(FRAME),
        do(edit(lasting(2)), text="Shorter, then."),
        do(render),
        do(edit(lasting(3))),
        Say("Done."),
    ]
    answers, seen = ["no", "once", "always"], []
    with streaming(path, "--", "--longer, please") as (process, events):
        for event in events:
            seen.append(event)
            if event["event"] == "pending":
                assert duration(path) == (2 if answers == ["always"] else 1)
                assert not (path.parent / "out.mp4").exists()
                print(answers.pop(0), file=process.stdin, flush=True)
        assert process.wait() == 0

    def of(kind, key):
        return [event[key] for event in seen if event["event"] == kind]

    assert (seen[0]["event"], seen[-1]) == ("start", {"event": "done"})
    assert of("pending", "items") == [
        ["Set a: duration 9", "Render the storyboard to out.mp4"],
        ["Set a: duration 2"],
        ["Render the storyboard to out.mp4"],
    ]
    assert of("step", "ok") == [False, True, True, True, True]
    assert of("text", "text") == ["Shorter, then.", "Done."]
    assert len(of("progress", "percent")) > 1
    assert "declined" in model.seen[1].results[0]
    assert len(read_frames(path.parent / "out.mp4")) == 20

    # Another process goes on with it, through the other provider, and need not ask.
    model.script += [do(edit(lasting(4)), render), Say("Longer still.")]
    video.call("assist", message="More", conversation=seen[0]["conversation"], provider="openai")
    assert "--longer, please" in json.dumps(model.seen[-1].body)
    assert len(read_frames(path.parent / "out.mp4")) == 40
    video.call("assist-undo")
    assert duration(path) == 1


def test_a_terminal_is_asked_and_json_never_is(cli, path, model):
    model.script += [do(edit(lasting(2)), text="\x1b[2JHere."), Say("Done."), do(edit(lasting(3)))]
    asked = cli("assist", "Longer", stdin="y\n")
    assert ("Set a: duration 2" in asked.stderr, "\x1b" in asked.stderr) == (True, False)
    assert (asked.status, "Done." in asked.stdout, duration(path)) == (0, True, 2)
    unasked = cli("assist", "Longer", "--json", stdin="y\n")
    assert (unasked.status, "--yes" in unasked.json["fix"], duration(path)) == (2, True, 2)


def test_a_persons_edits_are_never_undone_and_are_replayed(video, path, model):
    undo = "storyboard_undo", {"asked": "take that back"}

    def after_a_persons_edit():
        video.call("storyboard marker", file=path, name="mine", at=0)
        return do(undo)

    model.script += [
        do(edit(lasting(2))),
        after_a_persons_edit,
        do(edit(lasting(3))),
        do(edit(lasting(4))),
        do(("storyboard_undo", {"asked": "undo"})),
        do(undo, edit(lasting(5))),
        do(undo),
        Say("Done."),
    ]
    video.call("assist", message="Try some lengths, then take that back", yes=True)
    assert "also undo other steps: marker" in model.seen[2].results[0]
    assert "only for when the person asks" in model.seen[5].results[0]
    assert "only change in its step" in model.seen[6].results[0]
    assert duration(path) == 3

    edited = path.read_text()
    assert "marker" in failure(video, "assist-undo").message
    path.write_text(by_hand := edited.replace("mine", "my own"))
    assert "Edited by hand" in failure(video, "assist-undo").message
    assert path.read_text() == by_hand
    replayed = video.call("assist-replay", keep=True)
    assert (replayed.differences, replayed.storyboard_path.read_text()) == ([], edited)


@pytest.mark.parametrize("model", ["openai"], indirect=True)
def test_what_the_model_may_not_do_and_its_limits(studio, video, path, model):
    precious = studio.write("precious.mp4", "mine")
    studio.write("mcp.py", "raise SystemExit('a project file was imported')")
    attempts = [
        (("render", {"output": "precious.mp4"}), "may not replace"),
        (("frame", {"source": "../elsewhere.html"}), "outside the working directory"),
        (edit(lasting(2), file="b.storyboard.json"), "takes no file"),
        (("new", {"kind": "template", "name": "a"}), "no tool new"),
        (("storyboard_edit", '{"edits": ['), "not a JSON object"),
        (("storyboard_edit", {"edits": "all"}), "list of objects"),
        (FRAME, '"status":"ok"'),
        (FRAME, "only 0 more pictures"),
    ]
    model.script += [*(do(call) for call, _ in attempts), do(edit(lasting(2)))]
    error = failure(video, "assist", message="Go", yes=True, max_steps=8, max_frames=1)
    for (_, words), seen in zip(attempts, model.seen[1:], strict=True):
        assert words in seen.results[0]
    assert (error.code, duration(path), precious.read_text()) == ("step-limit", 1, "mine")


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_ending_it_leaves_whole_steps_and_no_process(video, path, model, monkeypatch, ending):
    monkeypatch.setenv("A_COPY_OF_THE_KEY", KEY)
    markers = [{"op": "marker", "name": str(n), "at": n} for n in range(60)]
    model.script += [do(edit(lasting(2))), do(edit(*markers), edit(lasting(3)))]
    with streaming(path, "Go") as (process, events):
        until(events, "pending")
        print("once", file=process.stdin, flush=True)
        until(events, "pending")
        children = psutil.Process(process.pid).children(recursive=True)
        assert [KEY in str(child.environ()) for child in children] == [False]
        if ending == signal.SIGKILL:
            print("once", file=process.stdin, flush=True)
            while duration(path) == 2 and not is_locked(path):
                time.sleep(0.002)
        process.send_signal(ending)
        if ending == signal.SIGINT:
            assert (until(events, "error")["code"], process.wait()) == ("cancelled", 130)
    eventually(lambda: not any(map(is_alive, children)))
    marked = len(json.loads(path.read_text()).get("markers", ()))
    assert (duration(path), marked) in [(2, 0), (3, 60)]

    if ending == signal.SIGINT:
        with next(path.parent.glob(".*.conversations/*")).open("a") as log:
            log.write('{"type": "resu')
        model.script += [Say("Where were we?")]
        video.call("assist", message="Go on", conversation="last")
        assert "was stopped here" in model.seen[-1].results[0]
    video.call("assist-undo")
    assert duration(path) == 1


def is_locked(path):
    try:
        with filelock.FileLock(path.with_name(f".{path.name}.lock"), blocking=False):
            return False
    except filelock.Timeout:
        return True


def test_a_rough_cut_from_footage_and_a_brief(studio, video, model):
    truth = write_footage(studio.folder / "day.mp4", 15)

    def keep_the_second_shot():
        told = model.seen[0].body["messages"][0]["content"][1]["text"]
        cuts, _ = json.JSONDecoder().raw_decode(told.partition("Its cut points: ")[2])
        scenes = [
            {
                "id": f"s{n}",
                "media": "day.mp4",
                "start": p["start_sec"],
                "duration": p["duration_sec"],
            }
            for n, p in enumerate(cuts["pieces"])
            if p["shot"] == 2
        ]
        size = {"op": "set", "values": {"resolution": "160x90", "fps": cuts["fps"]}}
        adds = ({"op": "add", "item": scene} for scene in scenes)
        return do(edit(size, *adds), ("render", {"quality": "lossless"}))

    model.script += [keep_the_second_shot, Say("I kept the second shot.")]
    done = video.call("assist", message="The second shot", footage=["day.mp4"], yes=True)
    [sheet] = model.seen[0].pictures
    assert (sheet.shape[1] > 1000, done.storyboard_path.name) == (True, "video.storyboard.json")
    first, stop = (round(time * 30) for time in truth.cuts[:2])
    cut, whole = read_frames(done.exports[0]), read_frames(studio.folder / "day.mp4")
    assert len(cut) == stop - first
    assert abs(cut[0].astype(int) - whole[first]).mean() < 8
    assert abs(cut[-1].astype(int) - whole[stop - 1]).mean() < 8


@BOTH
def test_a_providers_failures_are_coded_and_never_show_the_key(model):
    async def ask():
        async with open_model(choose_account(None, None, None)) as asked:
            return await asked.reply("Be brief.", [], [Message("Hello", "Nothing here.")])

    elsewhere = Response(status=307, headers={"Location": f"{model.urls['openai']}/messages"})
    for answer, code, words in [
        (http_error(401, f"Bad key {KEY}"), "missing-key", "did not accept the key"),
        (http_error(404, f"No model for {KEY}"), "provider-failed", "No model for [key]"),
        (Response("<h1>Welcome</h1>", content_type="text/html"), "provider-failed", "not a model"),
        (Say("", (edit(lasting(2)),), is_cut_short=True), "provider-failed", "none of it was run"),
        (elsewhere, "provider-failed", "307"),
    ]:
        model.script += [answer]
        with pytest.raises(HtmlVideoError) as raised:
            asyncio.run(ask())
        assert (raised.value.code, words in raised.value.message) == (code, True)
        assert KEY not in json.dumps(raised.value.as_json())
    model.script += [Say(f"Your key is {KEY}")]
    assert asyncio.run(ask()).text == "Your key is [key]"


def test_the_key_is_asked_for_stored_privately_and_kept_from_the_project(
    cli, video, path, model, monkeypatch
):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    refused = cli("assist", "--stream", "Hello")
    assert (refused.status, refused.json["code"]) == (1, "missing-key")
    assert "assist-key" in refused.json["fix"]
    assert cli("assist-key", "--provider", "openai", "--json", stdin="two words").status == 1

    stored = cli("assist-key", "--provider", "openai", "--json", stdin=f"{KEY}\n")
    file = Path(stored.json["path"])
    assert (file.stat().st_mode & 0o777, KEY in stored.stdout + stored.stderr) == (0o600, False)
    model.script += [Say("Hello.")]
    video.call("assist", message=f"My key is {KEY}")
    assert model.seen[0].headers["Authorization"] == f"Bearer {KEY}"
    assert files_with_the_key(path.parent) == []

    monkeypatch.setenv("OPENAI_API_KEY", "from-the-environment")
    assert choose_account(None, None, None).key == "from-the-environment"
    file.chmod(0o644)
    assert "600" in failure(video, "assist", message="Hello").fix
    file.write_text(f'openai = "{KEY}"')
    assert KEY not in json.dumps(failure(video, "assist", message="Hello").as_json())


@pytest.mark.parametrize(
    ("params", "words"),
    [
        ({"message": " "}, "empty"),
        ({"conversation": "../x"}, "no conversation"),
        ({"base_url": "localhost"}, "which kind"),
        ({"storyboard": "../b.storyboard.json"}, "outside the working directory"),
    ],
)
def test_bad_input_reaches_no_model(video, path, model, params, words):
    error = failure(video, "assist", **{"message": "Hello"} | params)
    assert (error.code, words in error.message, model.seen) == ("invalid-input", True, [])
