"""The studio's page, driven in a real browser."""

import json
import re

import numpy as np
import pytest
from assistant_models import KEY, Say, do, edit
from media_samples import tone, write_sound
from playwright.sync_api import expect
from preview_support import (
    canvas_pixels,
    persons_browser,
    pixels,
    previews_in,
    rests_on,
)
from support import BLUE, RED, eventually, is_colour, left_edge

from html_video_core.testing import psnr, read_frames

SLIDING = """<div class="box" style="animation: slide 2s linear both"></div>
<script>document.body.style.background = htmlVideo.vars.colour ?? "black"</script>"""
MARKUP = "<img src=x onerror=alert(1)> {{value}}"
ROW = {"name": {"type": ["string", "number"]}, "value": {"type": ["number", "null"]}}
SCHEMA = {
    "type": "object",
    "properties": {
        "colour": {"type": "string", "description": MARKUP, "pattern": "^[a-z]+$"},
        "size": {"type": "integer", "default": 3},
        "bold": {"type": "boolean", "default": False},
        "logo": {"type": "string", "format": "file"},
        "rows": {
            "type": "array",
            "x-table": True,
            "items": {"type": "object", "required": ["name", "value"], "properties": ROW},
        },
    },
}


@pytest.fixture(scope="module")
def browser(app):
    with persons_browser(app) as launched:
        yield launched


@pytest.fixture
def visit(browser, tmp_path):
    """Starts a preview and opens it. The page may throw nothing, and break no policy."""
    faults = []
    with previews_in(tmp_path) as start, browser.new_context() as window:

        def open_page(*arguments, **environment):
            page = window.new_page()
            page.set_default_timeout(60_000)
            page.on("pageerror", lambda error: faults.append(error.stack))
            page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
            page.goto(start(*arguments, **environment).url)
            return page

        yield open_page
    assert faults == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def turns(page, colour):
    eventually(lambda: is_colour(canvas_pixels(page)[90, 160], colour, 8))


def test_from_the_gallery_through_the_form_to_a_downloaded_video(visit, app, tmp_path):
    page = visit("--resolution", "320x180")
    page.get_by_label("Search the templates").fill("an opening headline for my talk")
    first = page.locator(".card").first
    expect(first).to_contain_text("Title Card")
    eventually(lambda: first.locator("img").evaluate("poster => poster.naturalWidth"))
    first.press("Enter")

    title = page.get_by_label("Title", exact=True)
    expect(title).to_have_value("Small teams, big releases")
    title.clear()
    expect(page.locator("#picture-problem")).to_contain_text("title: is required")
    title.press_sequentially("Ship it")
    page.get_by_label("Theme").select_option(label="light")
    page.get_by_label("Length in seconds", exact=True).fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("#length")).to_have_text("/ 0:02.00")
    page.keyboard.press("Control+s")
    expect(page.locator("#save-state")).to_have_text("Saved")
    saved = json.loads((tmp_path / "title-card.json").read_text())
    assert (saved["title"], saved["theme"], len(saved)) == ("Ship it", "light", 4)

    page.get_by_label("Time", exact=True).fill("50")
    paused = rests_on(page, 50)
    options = {"template": "title-card", "vars": saved, "resolution": "320x180", "duration": 2}
    assert np.array_equal(paused, pixels(app.call("frame", at=50 / 30, save=False, **options).png))

    button(page, "Render").click()
    button(page, "Start").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.suggested_filename == "title-card.mp4"
    frames = read_frames(download.value.path())
    assert (len(frames), psnr(frames[50], paused) > 28) == (60, True)


def test_it_steps_by_keyboard_plays_with_sound_and_switches_aspect(visit, studio, tmp_path):
    write_sound(tmp_path / "page/tone.wav", tone(2))
    source = studio.page(SLIDING + '<audio src="tone.wav" autoplay></audio>')
    page = visit(source, "--resolution", "320x180", "--fps", 10, "--duration", 2)
    rests_on(page, 16)
    for key, frame in [("Home", 0), ("Shift+ArrowRight", 10), ("ArrowLeft", 9)]:
        page.keyboard.press(key)
        assert left_edge(rests_on(page, frame)) == pytest.approx(10 * frame, abs=0.1)

    sound = page.locator("#sound")
    sound.evaluate("sound => { sound.onseeking = () => sound.dataset.from ??= sound.currentTime }")
    page.keyboard.press("Space")
    assert left_edge(rests_on(page, 19)) == pytest.approx(190, abs=0.1)
    assert float(sound.get_attribute("data-from")) == pytest.approx(0.9, abs=0.05)
    assert sound.evaluate("sound => sound.currentTime") > 1.5

    button(page, "9:16").click()
    eventually(lambda: canvas_pixels(page).shape == (320, 180, 3))
    source.write_text(source.read_text().replace('"black"', '"blue"'))
    turns(page, BLUE)


def test_the_form_writes_only_what_was_touched(visit, studio, tmp_path):
    studio.template(SLIDING, inputs={"schema": SCHEMA})
    rows = [{"name": "2020", "value": None, "note": "kept"}, {"name": "b", "value": 2}]
    file = studio.write("vars.json", json.dumps({"rows": rows, "other": 1}))
    page = visit("--template", "sample", "--vars-file", file)

    def saved():
        button(page, "Save").click()
        expect(page.locator("#save-state")).to_have_text("Saved")
        return json.loads(file.read_text())

    expect(page.get_by_text(MARKUP)).to_be_visible()
    page.get_by_label("Colour", exact=True).press_sequentially("red")
    turns(page, RED)
    page.get_by_label("Value").nth(1).press_sequentially("1.5")
    button(page, "Move down").first.click()
    expect(page.get_by_label("Name", exact=True).last).to_be_focused()
    page.locator("[type=file]").set_input_files(studio.write("my logo.svg", "<svg/>"))
    expect(page.get_by_label("Logo")).to_have_value("assets/my logo.svg")
    assert saved() == {
        "rows": [{"name": "b", "value": 1.52}, rows[0]],
        "other": 1,
        "colour": "red",
        "logo": "assets/my logo.svg",
    }

    button(page, "Paste a table").click()
    page.get_by_label("The table").fill("Name\tValue\nCafé\t1,200\nTea\t35\n")
    button(page, "Use table").click()
    expect(page.get_by_label("Name", exact=True).first).to_have_value("Café")
    assert saved()["rows"] == [{"name": "Café", "value": 1200}, {"name": "Tea", "value": 35}]

    button(page, "JSON").click()
    page.get_by_label("Variables as JSON").fill('{"colour": ')
    expect(page.locator("#variables-problem")).to_be_visible()
    page.keyboard.press("Control+s")
    expect(page.locator("#notice")).to_contain_text("Nothing was saved")
    page.get_by_label("Variables as JSON").fill('{"colour": "blue"}')
    turns(page, BLUE)
    button(page, "Form").click()
    expect(page.get_by_label("Colour", exact=True)).to_have_value("blue")


def test_a_variable_that_hangs_the_page_can_be_corrected(visit, studio):
    source = studio.page(SLIDING + '<script>while (htmlVideo.vars.colour === "hang");</script>')
    page = visit(source, "--resolution", "320x180", "--fps", 10, "--duration", 1)
    rests_on(page, 8)
    with page.expect_request(re.compile("/reel/2/glimpse/")):
        page.get_by_label("Variables as JSON").fill('{"colour": "hang"}')
    page.get_by_label("Variables as JSON").fill('{"colour": "blue"}')
    turns(page, BLUE)


def test_a_scenes_form_shows_what_counts_and_loses_no_typing(visit, studio):
    studio.template(SLIDING, inputs={"schema": SCHEMA})
    studio.write("rows.csv", "name,value\na,1\n")
    scenes = [
        {"id": "first", "template": "sample", "duration": 1, "data": "rows.csv"},
        {"id": "second", "template": "sample", "duration": 1},
    ]
    board = {"version": 1, "resolution": "320x180", "vars": {"colour": "red"}, "scenes": scenes}
    file = studio.write("film.storyboard.json", json.dumps(board))
    page = visit(file)
    colour, problem = page.get_by_label("Colour", exact=True), page.locator("#variables-problem")

    def select(scene):
        page.locator(f"[data-scene={scene}]").click()
        expect(page.locator("#subject")).to_contain_text(scene)

    rests_on(page, 48)
    select("first")
    expect(colour).to_have_attribute("placeholder", "red")
    expect(button(page, "Add row")).to_be_hidden()
    colour.fill("?")
    expect(problem).to_be_visible()
    may_leave = page.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))")
    assert not may_leave
    select("second")
    select("first")
    expect(problem).to_be_visible()

    colour.fill("blue")
    button(page, "Split").dispatch_event("click")
    expect(page.locator("#strip strong")).to_have_count(3)
    halves = json.loads(file.read_text())["scenes"][:2]
    assert [half.get("vars") for half in halves] == [{"colour": "blue"}] * 2


def test_a_finding_leads_to_its_moment_and_an_executor_fills_variables(visit, studio, cli):
    late = """<p style="font: 24px sans-serif">Always fine</p>
        <p id=a hidden style="font: 24px sans-serif; width: 90px; overflow: hidden; white-space: nowrap"
        >Much too long a line</p><script>setTimeout(() => a.hidden = false, 1000)</script>"""
    assert cli("executor", "new", "words").status == 0
    page = visit(studio.page(late), "--resolution", "640x360", "--fps", 10, "--duration", 3)
    rests_on(page, 24)
    page.get_by_role("tab", name="Variables").press("ArrowRight")
    button(page, "Run check").click()
    page.get_by_role("button", name="Text clipped").click()
    expect(page.locator("#time")).to_have_text(re.compile(r"0:01\.[0-4]0"))

    page.get_by_role("tab", name="Executors").click()
    button(page, "Run").click()
    expect(page.locator("#operation-problem")).to_contain_text("text: is required")
    page.get_by_label("Text", exact=True).fill("one two three")
    button(page, "Run").click()
    button(page, "Use as variables").click()
    assert json.loads(page.locator("#json").input_value()) == {"value": 3, "title": "Words"}


def test_a_cancelled_render_leaves_no_file(visit, studio, tmp_path):
    page = visit(studio.page(SLIDING), "--resolution", "320x180", "--duration", 3000)
    button(page, "Render").click()
    button(page, "Start").click()
    expect(page.locator("#export-state")).to_contain_text(re.compile(r"frame [1-9]\d* of 90000"))
    button(page, "Cancel").click()
    expect(page.locator("#export-state")).to_contain_text("Cancelled")
    assert [path.name for path in tmp_path.iterdir()] == ["page"]


def test_scenes_are_edited_and_undone_by_hand_and_through_the_chat(
    visit, studio, tmp_path, model, monkeypatch
):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    model.script += [do(edit({"op": "delete", "id": "sample"})), Say("<b>Done</b>")]
    studio.template(SLIDING, inputs={"schema": SCHEMA, "examples": [{"colour": "red"}]})
    page = visit("--template", "sample", "--duration", 1)
    scenes = page.locator("#strip strong")

    def on_disk():
        return json.loads((tmp_path / "sample.storyboard.json").read_text())["scenes"]

    page.get_by_role("tab", name="Assistant").click()
    button(page, "Make a storyboard").click()
    expect(scenes).to_have_text(["sample"])
    button(page, "Add scene").click()
    page.get_by_role("button", name="Sample", exact=True).click()
    expect(scenes).to_have_text(["sample", "sample-2"])
    page.get_by_role("tab", name="Variables").click()
    expect(page.locator("#subject")).to_have_text("sample-2")
    page.get_by_label("Colour", exact=True).fill("blue")
    eventually(lambda: on_disk()[1]["vars"] == {"colour": "blue"})
    expect(page.locator("#length")).to_have_text("/ 0:03.00")
    turns(page, BLUE)
    button(page, "Move earlier").click()
    expect(scenes).to_have_text(["sample-2", "sample"])
    turns(page, RED)
    page.locator("#strip button").first.press("Control+z")
    expect(scenes).to_have_text(["sample", "sample-2"])
    page.keyboard.press("Home")
    expect(page.locator("#subject")).to_have_text("sample")

    page.get_by_role("tab", name="Assistant").click()
    message, key = page.get_by_label("Message", exact=True), page.get_by_label("API key")
    message.fill("Drop the first scene")
    message.press("Enter")
    key.fill(KEY)
    key.press("Enter")
    expect(page.locator("#notice")).to_have_text("The key is stored.")
    assert KEY not in key.input_value() + page.request.get(f"{page.url}status").text()
    message.fill("Drop the first scene")
    button(page, "Send").click()
    expect(page.locator("#pending-items")).to_have_text("Delete sample")
    assert (len(on_disk()), KEY in str(model.seen[0].headers)) == (2, True)
    button(page, "Allow").click()
    expect(page.get_by_text("<b>Done</b>")).to_be_visible()
    expect(message).to_be_focused()
    expect(scenes).to_have_text(["sample-2"])
    button(page, "Undo conversation").click()
    expect(scenes).to_have_text(["sample", "sample-2"])
