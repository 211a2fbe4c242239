"""Edits are all or nothing, and can be undone whatever happens in between."""

import json
import os
import pathlib
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image
from test_mcp import with_client

from html_video_core import HtmlVideo
from html_video_hookspecs import HtmlVideoError
from html_video_storyboard import history

NATURAL = {"resolution": None, "fps": None, "duration": None}


def still(name, duration=2, **more):
    return {"id": name, "media": "a.png", "duration": duration, **more}


@pytest.fixture
def path(studio):
    Image.new("RGB", (8, 8), "red").save(studio.folder / "a.png")
    document = {
        "version": 1,
        "resolution": "320x180",
        "fps": 10,
        "scenes": [still("a"), still("b"), still("c")],
    }
    return studio.write(
        "a.storyboard.json", json.dumps(document | {"overlays": [still("o", 1, at=4.5)]})
    )


@pytest.fixture
def do(app, path):
    return lambda command, **params: app.call(f"storyboard {command}", file=path, **params)


def layout(shown):
    return " ".join(
        f"{each['id']}@{each['start_sec']:g}+{each['duration_sec']:g}"
        for each in (*shown.scenes, *shown.overlays)
    )


@pytest.mark.parametrize(
    ("command", "params", "expected"),
    [
        ("add", {"item": still("n", 1), "index": 1}, "a@0+2 n@2+1 b@3+2 c@5+2 o@4.5+1"),
        ("set", {"id": "a", "values": {"duration": 1}}, "a@0+1 b@1+2 c@3+2 o@4.5+1"),
        ("move", {"id": "c", "index": 0}, "c@0+2 a@2+2 b@4+2 o@4.5+1"),
        ("move", {"id": "o", "at": 1}, "a@0+2 b@2+2 c@4+2 o@1+1"),
        ("split", {"id": "b", "at": 0.5}, "a@0+2 b@2+0.5 b-2@2.5+1.5 c@4+2 o@4.5+1"),
        ("trim", {"id": "o", "head": 0.2, "tail": 0.3}, "a@0+2 b@2+2 c@4+2 o@4.7+0.5"),
        ("delete", {"id": "b"}, "a@0+2 c@2+2 o@2.5+1"),
        ("transition", {"id": "b", "type": "wipe"}, "a@0+2 b@1.5+2 c@3.5+2 o@4.5+1"),
    ],
)
def test_an_edit_its_undo_and_its_redo(do, path, command, params, expected):
    original = path.read_bytes()
    assert layout(do(command, **params)) == expected
    assert (do("undo").redo, path.read_bytes()) == ([command], original)
    assert layout(do("redo")) == expected


def test_a_split_does_not_change_the_video(studio, do, path):
    studio.page(
        "<div id=box class=box></div><script>htmlVideo.onFrame(t => box.style.left = 200 * t / htmlVideo.duration + 'px')</script>",
        "p.html",
    )
    edits = [
        {
            "op": "set",
            "values": {
                "scenes": [{"id": "p", "page": "p.html", "duration": 1.5}],
                "overlays": None,
            },
        },
        *(
            {"op": "keyframe", "id": "p", "at": at, "y": at / 2, "ease": "in-out"}
            for at in (0, 1.4)
        ),
    ]
    do("edit", edits=edits)
    before = studio.frames(path, **NATURAL)
    do("split", id="p", at=0.6)
    assert np.array_equal(studio.frames(path, **NATURAL), before)


@pytest.mark.parametrize(
    "bad",
    [
        {"op": "delete", "id": "nope"},
        {"op": "effect", "id": "a", "opacity": 7},
        {"op": "add", "item": {"id": "n", "media": "gone.mp4"}},
        {"op": "add", "item": {"id": "n", "template": "number-counter", "duration": 3}},
        {"op": "split", "id": "a", "at": 5},
        {"op": "explode"},
    ],
)
def test_a_list_with_one_bad_edit_changes_nothing(do, path, bad):
    original = path.read_bytes()
    with pytest.raises(HtmlVideoError):
        do("edit", edits=[{"op": "delete", "id": "c"}, bad])
    assert (path.read_bytes(), do("show").undo) == (original, [])


def test_an_edit_by_hand_is_kept_and_is_a_step(do, path):
    do("marker", name="first", at=1)
    path.write_text(by_hand := path.read_text().replace('"fps": 10', '"fps": 20'))
    shown = do("edit", edits=[{"op": "marker", "name": "second", "at": 2}], label="Mark it")
    assert (shown.fps, shown.undo) == (20, ["Mark it", "Edited by hand", "marker"])
    do("undo")
    assert path.read_text() == by_hand
    path.write_text("{ broken")
    assert do("undo").redo == ["Edited by hand"]


def test_two_writers_lose_nothing(cli, do, path):
    def mark(number):
        return cli("storyboard", "marker", path, "--name", f"m{number}", "--at", number).status

    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(mark, range(6))) == [0] * 6
    assert len(do("show").storyboard["markers"]) == 6


def random_step(chance, ids):
    name = chance.choice([*ids, "o"])
    edits = [
        {"op": "add", "item": still(f"n{chance.randrange(30)}", chance.randint(1, 3))},
        {"op": "move", "id": name, "index": chance.randrange(3)},
        {"op": "split", "id": name, "at": chance.random() * 2},
        {"op": "trim", "id": name, "head": chance.random() / 2},
        {"op": "delete", "id": name},
        {"op": "transition", "id": name, "duration": chance.random()},
        {"op": "keyframe", "id": name, "at": chance.random(), "opacity": chance.random() * 1.2},
    ]
    return chance.choice(
        [
            ("undo", {}),
            ("redo", {}),
            *[("edit", {"edits": chance.sample(edits, chance.randint(1, 2))})] * 5,
        ]
    )


def kill_at_the_nth_file_operation(count):
    """The process dies there and then, as under SIGKILL: nothing is cleaned up."""
    remaining = [count]

    def dying(operation):
        def run(*arguments):
            remaining[0] -= 1
            if remaining[0] < 0:
                os._exit(9)
            return operation(*arguments)

        return run

    history._write, os.fsync = dying(history._write), dying(os.fsync)
    pathlib.Path.replace = dying(pathlib.Path.replace)


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("seed", range(3))
def test_random_edits_undos_and_kills_end_valid_and_undo_to_the_start(path, seed):
    video, chance, original, kills = (
        HtmlVideo(cwd=path.parent),
        random.Random(seed),
        path.read_bytes(),
        0,
    )
    shown = video.call("storyboard show", file=path)
    for _ in range(50):
        command, params = random_step(chance, [scene["id"] for scene in shown.scenes])
        survives_for, before = chance.randrange(10), shown
        if not (child := os.fork()):
            try:
                kill_at_the_nth_file_operation(survives_for)
                video.call(f"storyboard {command}", file=path, **params)
            finally:
                os._exit(0)
        kills += os.waitpid(child, 0)[1] != 0
        shown = video.call("storyboard show", file=path)
        assert "Edited by hand" not in shown.undo
        assert len(shown.undo) != len(before.undo) or shown == before
    while shown.undo:
        shown = video.call("storyboard undo", file=path)
    assert (path.read_bytes(), kills > 3) == (original, True)


def test_mcp_offers_the_edits_with_each_effects_range(path):
    async def conversation(client):
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        edits = {
            each["properties"]["op"]["const"]: each["properties"]
            for each in tools["storyboard_edit"].input_schema["properties"]["edits"]["items"][
                "anyOf"
            ]
        }
        assert (edits["keyframe"]["opacity"]["minimum"], edits["effect"]["blur"]["maximum"]) == (
            0,
            100,
        )
        done = await client.call_tool(
            "storyboard_edit", {"file": path.name, "edits": [{"op": "delete", "id": "a"}]}
        )
        assert done.structured_content["duration_sec"] == 4
        outside = [{"op": "add", "to": "audio", "item": {"path": "../outside.wav"}}]
        refused = await client.call_tool("storyboard_edit", {"file": path.name, "edits": outside})
        assert "outside the working directory" in refused.structured_content["message"]

    with_client(path.parent, conversation)
