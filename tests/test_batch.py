import json
import os
import subprocess
import sys
import time

import numpy as np
import pytest
from media_samples import onset, tone, write_sound
from support import BOX, left_edge

from html_video_core.testing import read_frames, read_sound
from html_video_hookspecs import HtmlVideoError

BODY = f"""{BOX}<script src="move.js"></script>"""
MOVE = """if (localStorage.seen || htmlVideo.vars.x === 13) throw new Error("unlucky");
    localStorage.seen = 1; box.style.left = htmlVideo.vars.x + "px" """
SCHEMA = {"additionalProperties": False, "required": ["x"], "properties": {"x": {"type": "number"}}}


@pytest.fixture
def batch(app, studio):
    template = studio.template(BODY, inputs={"schema": SCHEMA})
    (template / "move.js").write_text(MOVE)

    def run(rows, name="rows.csv", pattern="out/{who}.mp4", **options):
        return app.render(
            template,
            batch=studio.write(name, rows),
            output=studio.folder / pattern,
            duration=0.1,
            quality="lossless",
            **options,
        )

    return run


def positions(result):
    return {
        row["output_path"].rpartition("/")[2]: round(left_edge(read_frames(row["output_path"])[0]))
        for row in json.loads(json.dumps(result.results, default=str))
        if row["status"] != "error"
    }


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("rows.csv", "who;x\r\nnorth;10\r\n\r\n北;20\r\n".encode("utf-8-sig")),
        ("rows.json", '[{"who": "north", "x": 10}, {"who": "北", "x": 20}]'),
        ("rows.jsonl", '{"who": "north", "x": 10}\n\n{"who": "北", "x": 20}'),
    ],
)
def test_a_video_for_each_row(batch, name, rows):
    assert positions(batch(rows, name)) == {"north.mp4": 10, "北.mp4": 20}


def test_one_failure_stops_no_other_and_a_rerun_does_only_what_is_missing(batch, tmp_path):
    first = batch("who,x\na,10\nb,13\nc,30\nd,40\ne,50")
    assert (first.status, [row["status"] for row in first.results]) == (
        "error",
        ["ok", "error", "ok", "ok", "ok"],
    )
    assert "unlucky" in first.results[1]["message"]
    (tmp_path / "out/c.mp4").unlink()
    second = batch("who,x\na,10\nb,20\nc,30\nd,45\ne,50")
    assert [row["status"] for row in second.results] == ["skipped", "ok", "ok", "ok", "skipped"]
    assert list(positions(second).values()) == [10, 20, 30, 45, 50]
    (tmp_path / "templates/sample/move.js").write_text(MOVE + ";")
    assert batch("who,x\na,10").rendered == 1


def test_every_bad_row_is_reported_before_any_is_rendered(batch, tmp_path):
    with pytest.raises(HtmlVideoError) as raised:
        batch("who,x\na,10\nb,lots\nA,30\n..,40")
    problems = [finding.message for finding in raised.value.diagnostics]
    assert [
        words in problem
        for words, problem in zip(
            ["row 2: x: expected a number", "row 3: row 1 writes", "row 4: it has no who"],
            problems,
            strict=True,
        )
    ] == [True] * 3
    assert not (tmp_path / "out").exists()


def test_a_rows_text_cannot_leave_the_folder(batch, tmp_path):
    rows = [
        {"who": who, "x": 1}
        for who in (
            "../../up",
            f"{tmp_path}/absolute",
            "a\\..\\b",
            "{row}",
            ".hidden",
            "NUL",
            "x" * 400,
        )
    ]
    result = batch(json.dumps(rows), "rows.json")
    assert (
        result.rendered
        == len(list((tmp_path / "out").glob("[!.]*.mp4")))
        == len(list(tmp_path.rglob("*.mp4")))
        == 7
    )


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A real scheduler and two workers on loopback. Returns its address and the workers."""
    folder = tmp_path_factory.mktemp("cluster")
    dask = [sys.executable, "-m", "dask"]
    local = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        folder / "scheduler.json",
    ]
    quiet = {
        "cwd": folder,
        "stderr": subprocess.DEVNULL,
        "env": os.environ | {"TMPDIR": str(folder)},
    }
    scheduler = subprocess.Popen([*dask, "scheduler", "--port", "0", *local], **quiet)
    workers = [
        subprocess.Popen([*dask, "worker", "--nthreads", "1", "--no-nanny", *local], **quiet)
        for _ in range(2)
    ]
    try:
        while (
            not (folder / "scheduler.json").exists()
            or not (folder / "scheduler.json").stat().st_size
        ):
            assert scheduler.poll() is None
            time.sleep(0.05)
        yield json.loads((folder / "scheduler.json").read_text())["address"], workers, folder
    finally:
        for process in (*workers, scheduler):
            process.kill()
            process.wait()


def test_a_batch_and_then_one_video_on_a_cluster_that_loses_a_worker(batch, cluster, studio):
    address, workers, folder = cluster
    result = batch("who,x\na,10\nb,13\nc,30", cluster=address)
    assert (positions(result), result.failed) == ({"a.mp4": 10, "c.mp4": 30}, 1)

    write_sound(studio.folder / "page/a.wav", tone(0.2, 2000))
    studio.write(
        "page/count.js",
        "let n = 0; setInterval(() => box.style.left = n++ % 300 + 'px', 100); setTimeout(() => new Audio('a.wav').play(), 70000)",
    )
    studio.write("page/private.txt", "not loaded")
    page = studio.page(f'{BOX}<script src="count.js"></script>')
    local = studio.frames(page, duration=75)
    mirrored = set()

    def kill_one_midway(progress):
        mirrored.update(path.name for path in folder.glob("html-video-task-*/files/**/page/*"))
        if progress.frame:
            workers[0].kill()

    assert np.array_equal(
        studio.frames(page, duration=75, cluster=address, on_progress=kill_one_midway), local
    )
    assert onset(read_sound(studio.result.output_path)) == pytest.approx(70, abs=0.002)
    scenes = [
        {"id": "a", "page": "page/index.html", "duration": 1},
        {"id": "b", "page": "templates/sample", "vars": {"x": 5}, "duration": 1},
    ]
    board = studio.write("a.storyboard.json", json.dumps({"version": 1, "scenes": scenes}))
    assert np.array_equal(studio.frames(board, cluster=address), studio.frames(board))
    assert (workers[0].poll(), mirrored) == (-9, {"index.html", "count.js", "a.wav"})
