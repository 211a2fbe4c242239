"""html-video beside Hyperframes, in alternating runs. See docs/performance.md."""

import argparse
import re
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

import measure
import peer

SCENES = Path(__file__).with_name("scenes")
WORK = Path(__file__).parents[2] / ".bench"
HTML_VIDEO = Path(sys.executable).with_name("html-video")
ASSETS = {
    "gsap.min.js": "gsap/dist/gsap.min.js",
    "regular.woff2": "@fontsource/inter/files/inter-latin-400-normal.woff2",
    "bold.woff2": "@fontsource/inter/files/inter-latin-700-normal.woff2",
}


def as_plain_page(composition):
    """The same scene as someone would write it who knew of no renderer: it just plays."""
    page = re.sub(r' data-[\w-]+(="[^"]*")?', "", composition).replace("{ paused: true }", "")
    page = page.replace("window.__timelines.main = ", "")
    return page.replace("window.__timelines = window.__timelines || {};", "")


def prepare(scene):
    """Returns the folders of the composition and of the plain page."""
    if not (WORK / "assets").exists():
        npm = ["npm", "install", "--silent", "--ignore-scripts", "--no-package-lock", "--prefix"]
        subprocess.run([*npm, WORK / "assets", "gsap@3", "@fontsource/inter@5"], check=True)
    composition = (SCENES / f"{scene}.html").read_text()
    folders = WORK / "scenes" / scene, WORK / "scenes" / f"{scene}-plain"
    for folder, page in zip(folders, (composition, as_plain_page(composition)), strict=True):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "index.html").write_text(page)
        for name, source in ASSETS.items():
            shutil.copy(WORK / "assets/node_modules" / source, folder / name)
    return folders


def run_scene(scene, runs, peer_command, peer_environment):
    composition, plain = prepare(scene)
    files = {name: WORK / f"{scene}-{name}.mp4" for name in ("peer", "ours", "plain", "exact")}
    render = [HTML_VIDEO, "render", "--no-cache", "--output"]
    commands = {
        "peer": ([*peer_command, composition, "-o", files["peer"]], peer_environment),
        "ours": ([*render, files["ours"], composition], None),
        "plain": ([*render, files["plain"], plain, "--duration", "10"], None),
    }
    rounds = [{name: measure.seconds(*how) for name, how in commands.items()} for _ in range(runs)]
    times = {name: statistics.median(each[name] for each in rounds) for name in commands}
    measure.seconds([*render, files["exact"], composition, "--quality", "lossless"])
    return {
        "Hyperframes, s": times["peer"],
        "html-video, s": times["ours"],
        "as a plain page, s": times["plain"],
        "times as fast": times["peer"] / times["ours"],
        "times as fast, plain": times["peer"] / times["plain"],
        "Hyperframes, peak MB": measure.peak_megabytes(*commands["peer"]),
        "html-video, peak MB": measure.peak_megabytes(*commands["ours"]),
        "Hyperframes, file MB": files["peer"].stat().st_size / 1e6,
        "html-video, file MB": files["ours"].stat().st_size / 1e6,
        "luma PSNR, dB": measure.luma_psnr(files["ours"], files["exact"]),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", default=sorted(p.stem for p in SCENES.glob("*.html")))
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    installed = peer.install(WORK / "peer")
    results = {scene: run_scene(scene, options.runs, *installed) for scene in options.scenes}

    print(f"| | {' | '.join(results)} |\n|---|{'---|' * len(results)}")
    for row in next(iter(results.values())):
        cells = [f"{figures[row]:.{0 if 'peak' in row else 2}f}" for figures in results.values()]
        print(f"| {row} | {' | '.join(cells)} |")
    mean = statistics.geometric_mean(figures["times as fast"] for figures in results.values())
    print(f"\nGeometric mean: {mean:.2f} times as fast")


if __name__ == "__main__":
    main()
