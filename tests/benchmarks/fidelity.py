"""Compares renders of the compositions in tests/hyperframes with those of Hyperframes itself."""

import argparse
import hashlib
import sys
from pathlib import Path

import av
import measure
import numpy as np
import peer
from cases import WORK

from html_video_core import HtmlVideo
from html_video_core.testing import SAMPLE_RATE, read_frames, read_sound

sys.path.append(str(Path(__file__).parents[1]))
from hyperframes.projects import NAMES, PITCHES, build_projects
from media_samples import level

LEAST_SSIM = 0.97
TILE = 64
# A tile's mean error in its worst colour, of 255. Encoding alone gives up to 6, at edges between pure colours.
MOST_TILE_ERROR = 8
MOST_LAG_MS = 10
MOST_LEVEL_ERROR = 0.02


def blocks(picture, side):
    """Its squares as (row, column, y, x, ...). Edges are mirrored to fill the last."""
    padding = [(0, -length % side) for length in picture.shape[:2]] + [(0, 0)] * (picture.ndim - 2)
    padded = np.pad(picture, padding, mode="symmetric")
    return padded.reshape(len(padded) // side, side, -1, side, *picture.shape[2:]).swapaxes(1, 2)


def ssim(first, second):
    """Of luma, in squares of 8 pixels."""
    a, b = (blocks(frame[..., :3] @ [0.2126, 0.7152, 0.0722], 8) for frame in (first, second))
    mean_a, mean_b, mean_ab = (each.mean(axis=(2, 3)) for each in (a, b, a * b))
    c1, c2 = (0.01 * 255) ** 2, (0.03 * 255) ** 2
    light = (2 * mean_a * mean_b + c1) / (mean_a**2 + mean_b**2 + c1)
    spread = a.var(axis=(2, 3)) + b.var(axis=(2, 3))
    return np.mean(light * (2 * (mean_ab - mean_a * mean_b) + c2) / (spread + c2))


def tile_error(first, second):
    return blocks(np.abs(first.astype(int) - second), TILE).mean(axis=(2, 3)).max()


def compare_sound(ours, theirs):
    """The lag in ms between their loudness curves, and the most that any pitch differs in 0.1 s."""
    length = min(ours.shape[1], theirs.shape[1])
    curves = [np.convolve(sound[0, :length] ** 2, np.ones(480), "same") for sound in (ours, theirs)]
    lags = np.arange(-100, 101)
    errors = [
        np.abs(np.roll(curves[0], -ms * SAMPLE_RATE // 1000) - curves[1]).sum() for ms in lags
    ]
    differences = [
        abs(level(ours, start, start + 0.1, pitch) - level(theirs, start, start + 0.1, pitch))
        for start in np.arange(0, length / SAMPLE_RATE - 0.1, 0.05)
        for pitch in PITCHES
    ]
    return lags[np.argmin(errors)], max(differences)


def peer_render(project):
    """Kept, and made again only when the composition changes."""
    pages = b"".join(page.read_bytes() for page in sorted(project.rglob("*.html")))
    digest = hashlib.sha256(pages).hexdigest()[:8]
    video = project.with_name(f"{project.name}-{peer.VERSION}-{digest}.mp4")
    if not video.exists():
        command, environment = peer.install(WORK / "peer")
        measure.seconds([*command, project, "--quality", "high", "-o", video], environment)
    return video


def compare(app, project):
    """Prints a row, and returns whether it passes."""
    reference = peer_render(project)
    result = app.render(project, output=project.with_suffix(".mp4"), quality="high")
    ours, theirs = read_frames(result.output_path), read_frames(reference)
    similarity = min(map(ssim, ours, theirs))
    tile = max(map(tile_error, ours, theirs))
    passes = len(ours) == len(theirs) and similarity >= LEAST_SSIM and tile <= MOST_TILE_ERROR
    with av.open(reference) as container:
        passes &= result.has_audio == (has_sound := bool(container.streams.audio))
    sound = "| "
    if result.has_audio and has_sound:
        lag, error = compare_sound(read_sound(result.output_path), read_sound(reference))
        passes &= abs(lag) <= MOST_LAG_MS and error <= MOST_LEVEL_ERROR
        sound = f"{lag} | {error:.3f}"
    figures = f"{len(ours)}, {len(theirs)} | {similarity:.4f} | {tile:.1f} | {sound}"
    print(f"| {project.name} | {figures} | {'yes' if passes else 'NO'} |", flush=True)
    return passes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compositions", nargs="*", default=NAMES)
    names = parser.parse_args().compositions
    print("| | Frames | Least SSIM | Worst tile | Lag, ms | Level error | Matches |")
    print("|---" * 7 + "|")
    with HtmlVideo() as app:
        projects = build_projects(WORK / "fidelity", app.context())
        verdicts = [compare(app, projects[name]) for name in names]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
