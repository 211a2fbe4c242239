"""Writes docs/gallery.md from the starter pack's manifests. With --sample, the README's GIF too."""

import os
import sys
from pathlib import Path

from html_video_core import HtmlVideo

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs/gallery.md"

HEADING = """# Gallery

Each template works at 16:9, 9:16 and 1:1. `html-video inspect-template ID` describes its variables,
and `html-video render --template ID --example` renders its sample. The times are for that sample at
1080p and 30 fps with a warm browser, on the machine that its manifest names. `make gallery` writes
this page, with the posters and the times.

| Poster | Template | Plays in | Renders in |
|---|---|---|---|
"""


def gallery(video: HtmlVideo) -> str:
    rows = []
    for entry in video.call("list-templates").templates:
        if entry.provider == "templates-starter":
            timing = video.call("inspect-template", id=entry.id).manifest["performance"][
                "reference_render"
            ]
            poster = Path(os.path.relpath(entry.preview_poster, PAGE.parent)).as_posix()
            rows.append(
                f'| <img src="{poster}" width="320" alt="{entry.name}"> | `{entry.id}`<br>{entry.description} '
                f"| {timing['duration_sec']:.1f} s | {timing['render_wall_clock_sec']:.1f} s |\n"
            )
    return HEADING + "".join(rows)


def main() -> None:
    with HtmlVideo(cwd=ROOT) as video:
        PAGE.write_text(gallery(video), "utf-8")
        if "--sample" in sys.argv:
            variables = "examples/bar-chart-race.json"
            video.render(
                template="data-bar-chart-race",
                vars_file=variables,
                resolution="720x405",
                fps=20,
                duration=9,
                output="docs/sample.gif",
            )


if __name__ == "__main__":
    main()
