"""What a person waits for in the studio: its start, an edit, and how smoothly it plays."""

import argparse
import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from preview_support import persons_browser, previews_in

from html_video_core import HtmlVideo, to_json

TEMPLATES = ["title-card", "data-line-chart", "data-bar-chart-race"]
EDITS = 7

# Milliseconds from a keystroke to each picture that follows it, up to the lossless one.
TYPE_A_LETTER = """(field) => new Promise((resolve) => {
  const canvas = document.getElementById("picture"), times = [], started = performance.now();
  new MutationObserver((_, observer) => {
    times.push(performance.now() - started);
    if (canvas.dataset.kind !== "exact") return;
    observer.disconnect();
    resolve(times);
  }).observe(canvas, { attributeFilter: ["data-address"] });
  field.value += "s";
  field.dispatchEvent(new Event("input"));
})"""

# When each frame was shown.
PLAY = """(button) => new Promise((resolve) => {
  const canvas = document.getElementById("picture"), times = [];
  new MutationObserver(() => {
    if (canvas.dataset.kind === "exact") resolve(times);
    else times.push(performance.now());
  }).observe(canvas, { attributeFilter: ["data-address"] });
  button.click();
})"""


def start_seconds(start):
    began = time.perf_counter()
    preview = start("--template", "title-card")
    seconds = time.perf_counter() - began
    preview.stop()
    return seconds


def as_storyboard(template, folder, app):
    [example, *_] = to_json(app.call("inspect-template", id=template))["inputs"]["examples"]
    scenes = [{"id": "only", "template": template, "vars": example}]
    path = Path(folder, "one.storyboard.json")
    path.write_text(json.dumps({"version": 1, "scenes": scenes}))
    return path


def measure(source, start, browser):
    preview = start(*source)
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.goto(preview.url)
    page.wait_for_selector("#picture[data-kind=exact]")
    edits = []
    for _ in range(EDITS):
        time.sleep(0.3)
        edits.append(page.get_by_label("Title", exact=True).evaluate(TYPE_A_LETTER))
    shown = page.locator("#play").evaluate(PLAY)
    page.close()
    preview.stop()
    first, exact = (statistics.median(times[at] for times in edits) / 1000 for at in (0, -1))
    return first, exact, 1000 * (len(shown) - 1) / (shown[-1] - shown[0])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("templates", nargs="*", default=TEMPLATES)
    templates = parser.parse_args().templates
    with (
        tempfile.TemporaryDirectory() as folder,
        previews_in(folder) as start,
        HtmlVideo() as app,
        persons_browser(app) as browser,
    ):
        seconds = statistics.median(start_seconds(start) for _ in range(5))
        print(f"`preview --json`: {seconds:.2f} s\n")
        print("| Source | An edit shows, s | Lossless, s | First play, fps |\n|---|---|---|---|")
        sources = {template: ["--template", template] for template in templates}
        sources[f"{templates[0]} in a storyboard"] = [as_storyboard(templates[0], folder, app)]
        for name, source in sources.items():
            first, exact, rate = measure(source, start, browser)
            print(f"| {name} | {first:.2f} | {exact:.2f} | {rate:.0f} |", flush=True)


if __name__ == "__main__":
    main()
