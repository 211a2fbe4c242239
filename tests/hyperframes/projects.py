"""Makes whole projects of the compositions in this folder, by adding the files that they load."""

import shutil
from pathlib import Path

import numpy as np
from media_samples import silence, steady, tone, write_clip, write_sound

from html_video_core.npm import fetch_package

FOLDER = Path(__file__).parent
NAMES = sorted(page.parent.name for page in FOLDER.glob("*/index.html"))
LOW, HIGH, BEEP, FOOTAGE = PITCHES = 300, 2000, 1000, 600


def build_projects(folder, context):
    assets = folder / "assets"
    sound = np.concatenate([silence(1.2), tone(1.8, FOOTAGE)])
    write_clip(assets / "clip.mp4", steady(90, 30), sound=sound)
    write_sound(assets / "low.wav", tone(3, LOW, 0.1))
    write_sound(assets / "high.wav", tone(3, HIGH, 0.1))
    write_sound(assets / "beep.wav", silence(0.25), tone(1, BEEP, 0.3))
    shutil.copy(fetch_package("gsap", "3.13.0", context) / "dist/gsap.min.js", assets)
    inter = fetch_package("@fontsource/inter", "5.2.8", context)
    shutil.copy(inter / "files/inter-latin-700-normal.woff2", assets / "bold.woff2")
    for name in NAMES:
        for source in (FOLDER / name, assets):
            shutil.copytree(source, folder / name, dirs_exist_ok=True)
    return {name: folder / name for name in NAMES}
