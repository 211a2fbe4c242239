"""The preview's process and server: its life, its guards, and the user's files."""

import json
import socket
import subprocess
import sys
import urllib.parse

import numpy as np
import psutil
import pytest
import urllib3
from media_samples import level, number_shown, steady, tone, write_clip
from preview_support import pixels, previews_in
from support import BLUE, GREEN, RED, eventually, is_alive, is_colour

from html_video_core import HtmlVideo, SourceRequest
from html_video_core.drafts import as_draft, source_of
from html_video_core.sources import build_job
from html_video_core.testing import read_sound

PAINTED = "<script>document.body.style.background = htmlVideo.vars.colour ?? 'lime'</script>"
SMALL = ["--resolution", "320x180", "--duration", "1"]


@pytest.fixture
def preview(tmp_path):
    with previews_in(tmp_path) as start:
        yield start


def shows(running, colour):
    return (frame := running.frame(0)) is not None and is_colour(frame[90, 160], colour)


def test_the_stop_command_ends_a_render_and_every_process(preview, studio, tmp_path):
    running = preview(studio.page(PAINTED), "--resolution", "320x180", "--duration", "3000")
    assert running.started["engine"] == "html"
    assert shows(running, GREEN)
    running.ask("export/start", {"format": "mp4", "quality": "draft"})
    eventually(lambda: running.ask("status")["export"]["frame"])
    daemon = psutil.Process(running.pid)
    family = [daemon, *daemon.children(recursive=True)]
    assert len(family) > 4
    assert running.stop().returncode == 0
    assert list(filter(is_alive, family)) == []
    assert [path.name for path in tmp_path.iterdir()] == ["page"]


def test_stop_leaves_another_process_alone(cli):
    decoy = [sys.executable, "-c", "input()", "-m", "html_video_preview.daemon"]
    with subprocess.Popen(decoy, stdin=subprocess.PIPE) as other:
        result = cli("preview-stop", "--pid", other.pid, "--json")
        assert (result.status, result.json["error"], other.poll()) == (2, "invalid-input", None)
        other.communicate(b"\n")


def test_an_idle_preview_stops_itself(preview):
    running = preview("--idle-timeout", 0.5)
    eventually(
        lambda: not (psutil.pid_exists(running.pid) and is_alive(psutil.Process(running.pid)))
    )


def test_bad_input_is_refused_before_anything_runs(cli):
    assert cli("preview", "--template", "none", "--json").json["error"] == "template-not-found"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("preview", "--port", taken.getsockname()[1], "--json")
    assert (result.status, "Cannot listen" in result.json["message"]) == (2, True)


def test_only_its_own_page_is_answered(preview):
    running = preview()
    address = urllib.parse.urlsplit(running.url)
    daemon = psutil.Process(running.pid)
    listening = [each.laddr for each in daemon.net_connections() if each.status == "LISTEN"]
    assert {tuple(each) for each in listening} == {("127.0.0.1", address.port)}
    token = address.path.strip("/")
    assert len(token) >= 32
    assert token not in str([daemon.cmdline(), daemon.environ()])

    def status(path, **headers):
        url = f"http://{address.netloc}{path}"
        return urllib3.request("GET", url, headers=headers, retries=False).status

    document = f"/{token}/document"
    assert status(document, Origin=f"http://{address.netloc}") == 200
    assert status("/") == status("/document") == status(f"/{token[:-1]}/document") == 403
    assert status(document, Host=f"rebound.example:{address.port}") == 403
    assert status(document, Origin="http://127.0.0.1:1") == status(document, Origin="null") == 403
    assert status(f"/{token}/page/%2e%2e/guard.py") == 404
    assert running.request("action", {"action": "cache clear"}).status == 404
    assert "frame-ancestors 'none'" in running.request("").headers["Content-Security-Policy"]


def test_a_template_cannot_reach_the_studio(preview, studio):
    probe = """<script>htmlVideo.waitFor(
        fetch(htmlVideo.vars.studio, { mode: "no-cors" })
        .then(() => "red", () => "blue").then((colour) => document.body.style.background = colour)
    )</script>"""
    studio.template(probe)
    running = preview("--template", "sample", "--duration", 1)
    running.edit(studio=running.url)
    assert shows(running, BLUE)


def test_an_example_gains_no_rights_by_being_in_the_form(studio):
    """The rule alone: nothing is looked up or connected to."""
    studio.write("secret.png", "private")
    example = {"link": "https://theirs.example/a", "logo": "../../secret.png"}
    schema = {"type": "object", "properties": {"logo": {"type": "string", "format": "file"}}}
    studio.template(inputs={"schema": schema, "examples": [example]})
    with HtmlVideo(cwd=studio.folder) as app:
        request = SourceRequest(template="sample", example=True, var=("my=https://my.example/b",))
        draft = as_draft(request, app.context())
        job, _ = build_job(draft, source_of(draft, app.context()), app.context())
    assert draft.vars == example | {"logo": "", "my": "https://my.example/b"}
    assert job.named_urls == {"https://my.example/b"}


def test_a_glimpse_follows_variables_files_and_footage(preview, studio, tmp_path):
    for name, colour in [("red", RED), ("blue", BLUE)]:
        picture = np.full((180, 320, 4), (*colour[:3], 255), np.uint8)
        write_clip(tmp_path / f"page/{name}.mp4", steady(30, 30), picture=lambda _, p=picture: p)
    script = studio.write("page/play.js", "clip.src = `${htmlVideo.vars.clip}.mp4`")
    page = studio.page('<video id="clip" autoplay></video><script src="play.js"></script>')
    running = preview(page, "--var", "clip=red", *SMALL)

    def glimpses(colour):
        response = running.request(f"{running.reel}/glimpse/500.jpg")
        return response.status == 200 and is_colour(pixels(response.data)[90, 160], colour, 12)

    assert glimpses(RED)
    running.edit(clip="blue")
    assert glimpses(BLUE)
    running.edit(clip="absent")
    assert running.request(f"{running.reel}/glimpse/0.jpg").json()["error"] == "asset-missing"
    running.edit(clip="blue")
    assert glimpses(BLUE)
    script.write_text('clip.src = "red.mp4"')
    eventually(lambda: glimpses(RED))


def test_a_changed_file_shows_and_so_does_its_mending(preview, studio):
    script = studio.write("page/paint.js", "throw new Error('not yet')")
    running = preview(studio.page('<script src="paint.js"></script>'), *SMALL)
    assert "not yet" in running.request(running.reel).json()["message"]
    for name, colour in [("red", RED), ("blue", BLUE)]:
        before = running.reel
        script.write_text(f"document.body.style.background = '{name}'")
        eventually(lambda: running.reel != before)  # noqa: B023
        eventually(lambda: shows(running, colour))  # noqa: B023


def test_a_script_that_hangs_is_given_up_once_it_is_mended(preview, studio):
    script = studio.write("page/paint.js", "for (;;);")
    running = preview(studio.page('<script src="paint.js"></script>'), *SMALL)
    with pytest.raises(urllib3.exceptions.TimeoutError):
        urllib3.request("GET", running.url + running.reel, timeout=1.5, retries=False)
    before = running.reel
    script.write_text("document.body.style.background = 'blue'")
    eventually(lambda: running.reel != before)
    eventually(lambda: shows(running, BLUE))


def test_saving_keeps_what_others_wrote(preview, studio, tmp_path):
    real = studio.write("kept/real.json", '{"colour": "red", "note": "mine"}')
    real.chmod(0o600)
    (tmp_path / "vars.json").symlink_to(real)
    running = preview(studio.page(PAINTED), "--vars-file", "vars.json", *SMALL)

    def save(name):
        return running.request("document/save", {"text": name}).status

    running.edit(colour="blue")
    real.write_text('{"colour": "red", "note": "changed by hand"}')
    merged = {"colour": "blue", "note": "changed by hand"}
    eventually(lambda: running.document["values"] == merged)
    assert save("vars.json") == 200
    assert json.loads(real.read_text()) == merged
    assert (tmp_path / "vars.json").is_symlink()
    assert real.stat().st_mode & 0o777 == 0o600

    real.write_text('{"half": ')
    other = studio.write("other.json", "precious")
    assert {save(name) for name in ("vars.json", "other.json", "../out.json", "run.py")} == {422}
    assert (real.read_text(), other.read_text()) == ('{"half": ', "precious")
    stale = {"edition": 0, "values": {}}
    assert running.request("document/edit", stale).status == 409


def test_a_new_scene_gets_its_own_copy_of_the_examples_files(preview, studio, tmp_path):
    file = studio.write("film.storyboard.json", '{"version": 1, "scenes": []}')
    preview(file).ask("storyboard/add", {"text": "photo-slideshow"})
    [scene] = json.loads(file.read_text())["scenes"]
    named = {photo["image"] for photo in scene["vars"]["photos"]}
    assert named == {f"assets/{copy.name}" for copy in (tmp_path / "assets").iterdir()}


def test_a_saved_example_gets_its_own_copy_of_its_files(preview, studio, tmp_path):
    running = preview("--template", "photo-slideshow", "--resolution", "320x180")
    studio.write("taken.json", "{}")
    assert running.request("document/save", {"text": "taken.json"}).status == 422
    assert not (tmp_path / "assets").exists()
    for name in ("first.json", "second.json"):
        running.ask("document/save", {"text": name})
        saved = json.loads((tmp_path / name).read_text())
        named = {photo["image"] for photo in saved["photos"]}
        assert named == {f"assets/{copy.name}" for copy in (tmp_path / "assets").iterdir()}
        assert running.document["values"] == running.document["saved_values"] == saved


def test_a_yaml_file_is_never_rewritten(preview, studio, tmp_path):
    written = studio.write("vars.yaml", "colour: red  # the brand's\n")
    running = preview(studio.page(PAINTED), "--vars-file", written, "--var", "size=2", *SMALL)
    assert running.request("document/save", {"text": "vars.yaml"}).status == 422
    running.ask("document/save", {"text": running.document["new_name"]})
    assert json.loads((tmp_path / "vars.json").read_text()) == {"colour": "red", "size": 2}
    assert written.read_text() == "colour: red  # the brand's\n"


def test_variables_and_a_table_come_through_stdin(preview):
    table = "month,stars\n2024-01,5\n2024-02,9\n"
    running = preview("--template", "data-line-chart", "--data", "-", stdin=table)
    rows = [{"label": "2024-01", "value": 5}, {"label": "2024-02", "value": 9}]
    assert running.document["values"] == {"data": rows}


def test_a_video_file_gives_any_frame_and_its_sound(preview, tmp_path):
    write_clip(tmp_path / "clip.mp4", steady(60, 30), sound=tone(2))
    running = preview("clip.mp4")
    assert [number_shown(running.frame(number)) for number in (40, 3, 59)] == [40, 3, 59]
    (tmp_path / "heard.wav").write_bytes(running.request(f"{running.reel}/sound.wav").data)
    assert level(read_sound(tmp_path / "heard.wav"), 0.5, 1.5) == pytest.approx(0.5, abs=0.05)


def test_a_scene_of_footage_has_a_poster_of_its_own_start(preview, studio, tmp_path):
    def picture(number):
        return np.full((180, 320, 4), (*(RED if number < 30 else BLUE), 255), np.uint8)

    write_clip(tmp_path / "film/clip.mp4", steady(60, 30), picture=picture)
    scenes = [{"id": "a", "media": "clip.mp4", "start": 1.2}]
    file = studio.write("film/a.storyboard.json", json.dumps({"version": 1, "scenes": scenes}))
    poster = preview(file).request("poster/footage?media=clip.mp4&at=1.2")
    assert is_colour(pixels(poster.data)[50, 90], BLUE, 12)
