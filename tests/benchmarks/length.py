"""Time, peak memory and sound sync of a 1-minute and a 10-minute render. See docs/performance.md."""

import wave

import av
import measure
import numpy as np
from cases import HTML_VIDEO, WORK

from html_video_core.testing import SAMPLE_RATE, read_sound

PAGE = """<style>@keyframes spin { to { rotate: 1turn } }</style>
<body style="background: black; color: white">
<h1 id="counter" style="margin: 30%% 40%%; animation: spin 4s linear infinite"></h1>
<audio src="hum.wav" autoplay loop></audio><script>
setInterval(() => counter.textContent = Math.round(performance.now() / 100), 100);
setTimeout(() => { new Audio("click.wav").play(); document.body.style.background = "white" }, %d);
</script>"""


def write_tone(path, seconds, level):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        samples = level * 32767 * np.cos(np.arange(int(seconds * SAMPLE_RATE)) / 8)
        file.writeframes(samples.astype("<i2").tobytes())


def click_after_flash(path):
    with av.open(path) as container:
        container.seek(container.duration - 2 * av.time_base)
        flash = next(f.time for f in container.decode(video=0) if bytes(f.planes[0])[0] > 128)
    return np.argmax(np.abs(read_sound(path)[0]) > 0.3) / SAMPLE_RATE - flash


def main():
    folder = WORK / "length"
    folder.mkdir(parents=True, exist_ok=True)
    write_tone(folder / "hum.wav", 7, 0.05)
    write_tone(folder / "click.wav", 0.1, 0.8)
    print("| Length | Seconds | Peak MB | Click after flash, ms |\n|---|---|---|---|")
    for seconds in (60, 600):
        (folder / "index.html").write_text(PAGE % ((seconds - 1) * 1000))
        options = ["--duration", seconds, "--resolution", "640x360", "-o", folder / "out.mp4"]
        taken, peak = measure.seconds_and_megabytes([HTML_VIDEO, "render", folder, *options])
        lag = click_after_flash(folder / "out.mp4") * 1000
        print(f"| {seconds} s | {taken:.1f} | {peak:.0f} | {lag:.2f} |")


if __name__ == "__main__":
    main()
