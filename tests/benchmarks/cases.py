"""What the benchmark renders, and the folders that it renders from."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import attrs
from peer import NPM_INSTALL

SCENES = Path(__file__).with_name("scenes")
WORK = Path(__file__).parents[2] / ".bench"
HTML_VIDEO = Path(sys.executable).with_name("html-video")
ASSETS = {
    "gsap.min.js": "gsap/dist/gsap.min.js",
    "regular.woff2": "@fontsource/inter/files/inter-latin-400-normal.woff2",
    "bold.woff2": "@fontsource/inter/files/inter-latin-700-normal.woff2",
}
# Soft shapes that move under grain, as a camera's pictures do.
CLIP = "testsrc2=s=1920x1080:r=30:d=5,gblur=sigma=8,noise=alls=6:allf=t"


@attrs.frozen
class Case:
    scene: str
    suffix: str = ".mp4"
    ours: tuple[str, ...] = ()
    peers: tuple[str, ...] = ()
    most_runs: int = 99


ADDED = ("footage", "blur", "webgl", "nodes", "portrait", "4k", "short")
GROUPS = {
    "main": {scene: Case(scene) for scene in ("chart", "motion", "particles", "title")},
    "added": {scene: Case(scene) for scene in ADDED}
    | {"60fps": Case("60fps", ours=("--fps", "60"), peers=("--fps", "60"))}
    | {"long": Case("long", most_runs=1)},
    "formats": {
        "webm": Case("chart", ".webm", peers=("--format", "webm")),
        "gif": Case("chart", ".gif", ("--fps", "15"), ("--fps", "15", "--format", "gif")),
        "webm-alpha": Case("overlay", ".webm", ("--format", "webm-alpha"), ("--format", "webm")),
        "mov": Case("overlay", ".mov", peers=("--format", "mov")),
    },
    "engines": {"revideo": Case("revideo")},
}


def as_plain_page(composition):
    """The same scene as someone would write it who knew of no renderer: it just plays."""
    page = re.sub(r' data-[\w-]+(="[^"]*")?', "", composition).replace("{ paused: true }", "")
    page = page.replace("window.__timelines.main = ", "")
    return page.replace("window.__timelines = window.__timelines || {};", "")


def prepare(scene, *, plain=False):
    if not (WORK / "assets").exists():
        npm = [*NPM_INSTALL, "--prefix"]
        subprocess.run([*npm, WORK / "assets", "gsap@3", "@fontsource/inter@5"], check=True)
    page = (SCENES / f"{scene}.html").read_text()
    folder = WORK / "scenes" / (f"{scene}-plain" if plain else scene)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "index.html").write_text(as_plain_page(page) if plain else page)
    for name, source in ASSETS.items():
        shutil.copy(WORK / "assets/node_modules" / source, folder / name)
    if "clip.mp4" in page and not (folder / "clip.mp4").exists():
        encode = ["-pix_fmt", "yuv420p", "-preset", "veryfast", "-g", "30", folder / "clip.mp4"]
        subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", CLIP, *encode], check=True)
    return folder
