"""Every way of keeping time follows the video's clock."""

import numpy as np
import pytest
from support import BOX, left_edge

MOVE = "const move = (ms) => { box.style.transform = `translateX(${ms / 10}px)` };"
KEYFRAMES = "[{transform: 'none'}, {transform: 'translateX(200px)'}]"


def script(code):
    return f"{BOX}<script>{MOVE}{code}</script>"


def each_frame(reading):
    return script(
        f"const t0 = {reading}; (function go() {{ move({reading} - t0); requestAnimationFrame(go) }})()"
    )


SLIDES = {
    "keyframes": '<div class="box" style="animation: slide 2s linear both"></div>',
    "transition": script("box.offsetWidth; box.style.transition = '2s linear'; move(2000)"),
    "web-animations": script(f"box.animate({KEYFRAMES}, 2000)"),
    "start-time": script(f"box.animate({KEYFRAMES}, 2000).startTime = performance.now()"),
    "smil": """<svg class="full"><rect width="20" height="20" fill="white">
        <animate attributeName="x" from="0" to="200" dur="2s"/></rect></svg>""",
    "frame-argument": script(
        "requestAnimationFrame(function go(t) { move(t); requestAnimationFrame(go) })"
    ),
    "performance": each_frame("performance.now()"),
    "date-now": each_frame("Date.now()"),
    "new-date": each_frame("new Date()"),
    "temporal": each_frame("Temporal.Now.instant().epochMilliseconds"),
    "timeline": each_frame("document.timeline.currentTime"),
    "interval": script("let t = 0; setInterval(() => move(t += 20), 20)"),
    "sleep": script(
        "(async () => { for (let t = 0;; t += 50) { move(t); await new Promise(r => setTimeout(r, 50)) } })()"
    ),
    "sixty-a-second": script(
        "let n = 0; requestAnimationFrame(function go() { move(n++ * 1000 / 60); requestAnimationFrame(go) })"
    ),
    "on-frame": script("htmlVideo.onFrame((seconds) => move(seconds * 1000))"),
    "async-on-frame": script(
        "htmlVideo.onFrame(async (_, frame) => { await new Promise(r => setTimeout(r, 250));"
        "await new Promise(requestAnimationFrame); move(frame * 100) })"
    ),
}


@pytest.mark.parametrize("way", SLIDES)
def test_a_two_second_slide_is_where_it_should_be_on_every_frame(either_capture, way):
    positions = [left_edge(frame) for frame in either_capture.frames(SLIDES[way])]
    assert positions == pytest.approx(range(0, 150, 10), abs=0.3)


def test_a_page_sets_its_length_and_the_user_overrides_it(studio):
    page = script(
        "htmlVideo.setDuration(0.7); htmlVideo.onFrame(() => move(htmlVideo.duration * 1000))"
    )
    natural = studio.frames(page, duration="auto")
    asked = studio.frames(page, duration=0.3)
    assert (len(natural), left_edge(natural[0])) == (7, pytest.approx(70, abs=0.3))
    assert (len(asked), left_edge(asked[0])) == (3, pytest.approx(30, abs=0.3))


@pytest.mark.parametrize(
    ("page", "frames"),
    [
        (SLIDES["keyframes"], 20),
        (SLIDES["smil"], 20),
        (script("setTimeout(() => box.style.animation = 'slide 1s linear both', 1500)"), 25),
        (
            script(
                f"box.animate({KEYFRAMES}, 500).finished.then(() => box.animate({KEYFRAMES}, 700))"
            ),
            12,
        ),
    ],
)
def test_the_natural_length_is_the_end_of_the_last_finite_animation(studio, page, frames):
    decoded = studio.frames(page, duration=None)
    assert len(decoded) == frames
    assert left_edge(decoded[0]) == pytest.approx(0, abs=0.3)


@pytest.mark.parametrize(
    "page",
    [BOX, '<div class="box" style="animation: slide 1s infinite"></div>', SLIDES["performance"]],
)
def test_a_page_with_no_end_asks_for_a_duration(studio, page):
    error = studio.failure(page, duration=None)
    assert error.code == "invalid-input"
    assert "--duration" in error.fix


def test_a_range_shows_the_same_frames_as_the_whole(studio):
    page = SLIDES["sixty-a-second"]
    assert np.array_equal(studio.frames(page, start=0.6, end=1.1), studio.frames(page)[6:11])
