"""What people wait for besides one render: start-up, a look, an edit, a batch, each face."""

import argparse
import asyncio
import json
import os
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

import measure
from cases import HTML_VIDEO, prepare
from mcp import Client, StdioServerParameters

EXAMPLE = Path(__file__).parents[2] / "examples/launch"
ROWS = 100
SEPARATE_COMMANDS = 5


def median_seconds(*arguments):
    return statistics.median(measure.seconds([HTML_VIDEO, *arguments]) for _ in range(5))


def start_up(_folder):
    yield "`--help`, s", median_seconds("--help")
    yield "`list-templates`, s", median_seconds("list-templates")
    yield "`search-templates`, s", median_seconds("search-templates", "--intent", "stars by month")


async def warm_seconds(folder, tool, arguments, count):
    server = StdioServerParameters(
        command=str(HTML_VIDEO), args=["mcp"], cwd=folder, env=dict(os.environ)
    )
    times = []
    async with Client(server) as client:
        for _ in range(1 + count):
            # As long as an agent thinks, at the least.
            await asyncio.sleep(1)
            started = time.perf_counter()
            result = await client.call_tool(tool, arguments)
            times.append(time.perf_counter() - started)
            assert not result.is_error, result
    return statistics.median(times[1:])


def look(folder):
    chart = shutil.copytree(prepare("chart"), folder / "chart")
    yield "`frame`, s", median_seconds("frame", chart, "--at", "5", "-o", folder / "frame.png")
    warm = warm_seconds(folder, "frame", {"source": "chart", "at": 5}, 7)
    yield "`frame` over MCP, warm, s", asyncio.run(warm)
    yield "`check`, s", median_seconds("check", chart)


def edit(folder):
    storyboard = json.loads((EXAMPLE / "launch.storyboard.json").read_text())
    footage = next(scene for scene in storyboard["scenes"] if "media" in scene)
    footage["media"] = str((EXAMPLE / footage["media"]).resolve())
    path = shutil.copytree(EXAMPLE, folder / "launch") / "launch.storyboard.json"
    render = [HTML_VIDEO, "render", path, "-o", folder / "launch.mp4"]
    path.write_text(json.dumps(storyboard))
    cached = dict(os.environ, HTML_VIDEO_CACHE_DIR=str(folder / "cache"))
    yield "Storyboard, first render, s", measure.seconds(render, cached)
    yield "Storyboard, no change, s", measure.seconds(render, cached)
    title = storyboard["scenes"][1]["vars"]
    title["title"] = title["title"].replace("week", "month")
    path.write_text(json.dumps(storyboard))
    yield "Storyboard, one word changed, s", measure.seconds(render, cached)


def batch(folder):
    render = [HTML_VIDEO, "render", "--no-cache", "--template", "number-counter"]
    render += ["--duration", "3", "--resolution", "1280x720", "--var", "title=Minutes listened"]

    def of_rows(count):
        rows = folder / f"{count}.csv"
        rows.write_text("value\n" + "".join(f"{1000 + 37 * row}\n" for row in range(count)))
        return [*render, "--batch", rows, "-o", folder / str(count) / "{row}.mp4"]

    alone = [*render, "--var", "value=1037", "-o", folder / "alone.mp4"]
    times = [measure.seconds(alone) for _ in range(SEPARATE_COMMANDS)]
    yield "One row as a command, s", statistics.median(times)
    yield f"One row in a batch of {ROWS}, s", measure.seconds(of_rows(ROWS)) / ROWS
    for count in (10, ROWS + 1):
        yield f"Batch of {count}, peak MB", measure.peak_megabytes(of_rows(count))


def faces(folder):
    """What `bench.py` leaves out, as it has no peer."""
    chart = shutil.copytree(prepare("chart"), folder / "chart")
    call = f"html_video_core.HtmlVideo().render({str(chart)!r}, output={str(folder / 'a.mp4')!r}, no_cache=True)"
    yield (
        "Chart from Python, s",
        measure.seconds([sys.executable, "-c", f"import html_video_core; {call}"]),
    )
    warm = warm_seconds(
        folder, "render", {"source": "chart", "output": "b.mp4", "no_cache": True}, 1
    )
    yield "Chart over MCP, warm, s", asyncio.run(warm)
    render = [HTML_VIDEO, "render", "--no-cache"]
    for name, output in (("apng", "a.apng"), ("png-sequence", "frames")):
        options = ["--format", name, "-o", folder / output]
        yield f"Overlay as {name}, s", measure.seconds([*render, prepare("overlay"), *options])
    template = ["--template", "process-flow", "--example", "--duration", "10"]
    yield "10 s of Motion Canvas, s", measure.seconds([*render, *template, "-o", folder / "c.mp4"])


def main():
    parts = {part.__name__: part for part in (start_up, look, edit, batch, faces)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    print("| What | Figure |\n|---|---|")
    for name in parser.parse_args().parts:
        with tempfile.TemporaryDirectory() as folder:
            for label, figure in parts[name](Path(folder)):
                print(f"| {label} | {figure:.{0 if 'MB' in label else 2}f} |", flush=True)


if __name__ == "__main__":
    main()
