"""How near `storyboard cuts` comes on ten minutes of generated footage. See docs/performance.md."""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from html_video_core import HtmlVideo

sys.path.insert(0, str(Path(__file__).parents[1]))
from known_footage import FPS, pauses_in, write_footage


def compare(name, known, found, tolerance):
    known, found = (np.array(times).reshape(len(times), -1) for times in (known, found))
    distances = np.abs(known[:, None] - found[None]).max(axis=2)
    errors = distances.min(axis=1)
    hits, false = errors[errors <= tolerance], (distances.min(axis=0) > tolerance).sum()
    print(f"| {name} | {len(known)} | {len(hits)} | {false} | {hits.max() * 1000:.1f} ms |")


def main():
    seed = int(sys.argv[1]) if len(sys.argv) > 1 else 7
    with tempfile.TemporaryDirectory() as folder, HtmlVideo(cwd=folder) as app:
        truth = write_footage(Path(folder, "footage.mp4"), 600, seed)
        started = time.perf_counter()
        cuts = app.call("storyboard cuts", media="footage.mp4")
        seconds = time.perf_counter() - started
    print("| | Known | Found | False | Worst error |\n|---|---|---|---|---|")
    compare("Cuts", truth.cuts, cuts.shot_changes, 1 / FPS)
    compare("Pauses", truth.pauses, pauses_in(cuts.pieces), 0.1)
    print(f"\n{truth.distractions} shots have fast motion or a flash. It took {seconds:.1f} s.")


if __name__ == "__main__":
    main()
