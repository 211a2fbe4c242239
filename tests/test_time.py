"""Pages whose steps depend on each other, on chance, or on what came before."""

import re

import numpy as np
import pytest
from media_samples import onset, tone, write_sound
from support import BLUE, BOX, REPOSITORY, STYLE, is_colour, left_edge

from html_video_core import capacity, workers
from html_video_core.testing import read_sound
from html_video_hookspecs import Size

SLIDE = "slide 2s linear both"
KEYFRAMES = "[{transform: 'none'}, {transform: 'translateX(200px)'}]"
START = f"box.style.animation = '{SLIDE}'"


def positions(frames, row=10):
    return [left_edge(frame, row) for frame in frames]


def starting_at(milliseconds):
    return pytest.approx([max(0, n * 10 - milliseconds / 10) for n in range(15)], abs=0.3)


@pytest.mark.parametrize(
    "code",
    [
        "box.style.transition = '2s linear'; setTimeout(() => box.style.transform = 'translateX(200px)', 530)",
        f"setTimeout(() => setTimeout(() => {START}, 230), 300)",
        f"first.onanimationend = () => {START}; first.style.animation = 'slide 530ms'",
        f"addEventListener('animationstart', () => {START}); first.style.animation = 'slide 1s 530ms'",
        f"document.addEventListener('animationiteration', () => {START}); first.style.animation = 'slide 530ms 9'",
        f"first.addEventListener('transitionend', () => {START}); first.offsetWidth; first.style.cssText = 'transition: 530ms; opacity: 0'",
        f"first.animate({KEYFRAMES}, 530).finished.then(() => {START})",
        f"first.animate({KEYFRAMES}, 530).onfinish = () => {START}",
        f"setTimeout(async () => {{ await (await fetch('index.html')).text(); {START} }}, 530)",
        f"const {{port1, port2}} = new MessageChannel(); port1.onmessage = () => {START}; setTimeout(() => port2.postMessage(0), 530)",
        f"new Worker(URL.createObjectURL(new Blob(['setTimeout(() => postMessage(0), 500)']))).onmessage = () => setTimeout(() => {START}, 30)",
    ],
    ids=[
        "class",
        "timers",
        "animationend",
        "animationstart",
        "iteration",
        "transitionend",
        "finished",
        "onfinish",
        "fetch",
        "message",
        "worker",
    ],
)
def test_a_step_that_another_starts_begins_at_its_own_moment(either_capture, code):
    frames = either_capture.frames(f'{BOX}<div id="first"></div><script>{code}</script>')
    assert positions(frames) == starting_at(530)


CHAIN = f"const box = root.querySelector('.box'); setTimeout(() => {START}, 530)"
INNER = f"{STYLE}<div class=box></div>"
TWINS = {
    "shadow": f"<div id=host></div><script>{{ const root = host.attachShadow({{mode: 'closed'}}); root.innerHTML = `{INNER}`; {CHAIN} }}</script>",
    "declared-shadow": f"<div id=host><template shadowrootmode=open>{INNER}</template></div><script>{{ const root = host.shadowRoot; {CHAIN} }}</script>",
    "frame": '<iframe class=full src="inner.html"></iframe>',
    "srcdoc": f'<iframe class=full srcdoc="{INNER}<script>const root = document; {CHAIN}</script>"></iframe>',
    "written-frame": f"<iframe id=inner class=full></iframe><script>{{ const root = inner.contentDocument; root.body.innerHTML = `{INNER}`; {CHAIN} }}</script>",
    "pseudo-element": f"""<style>p::before {{ content: ""; position: absolute; left: 0; top: 0; padding: 10px; background: white }}
        p.go::before {{ animation: {SLIDE} }}</style><p id=text></p><script>setTimeout(() => text.className = "go", 530)</script>""",
}


@pytest.mark.parametrize("place", TWINS)
def test_the_same_holds_wherever_the_element_is(either_capture, place):
    either_capture.write(
        "page/inner.html", f"{INNER}<script>const root = document; {CHAIN}</script>"
    )
    assert positions(either_capture.frames(TWINS[place])) == starting_at(530)


def test_removing_a_frame_does_not_hold_the_clock(studio):
    page = f"""<iframe id=inner hidden srcdoc="a"></iframe><iframe hidden sandbox srcdoc="a"></iframe>{BOX}
        <script>setTimeout(() => {{ inner.remove(); {START} }}, 530)</script>"""
    assert positions(studio.frames(page)) == starting_at(530)


@pytest.mark.parametrize(
    ("at_half_a_second", "after"),
    [
        ("box.style.animationPlayState = 'paused'", [50, 50, 50]),
        ("animation.pause(); setTimeout(() => animation.play(), 100)", [50, 50, 60]),
        ("animation.reverse()", [50, 40, 30]),
        ("animation.updatePlaybackRate(3)", [50, 80, 110]),
        ("animation.currentTime = 1500", [150, 160, 170]),
        ("animation.finish()", [200, 200, 200]),
    ],
)
def test_an_animation_does_as_the_page_asks(studio, at_half_a_second, after):
    page = f"{BOX}<script>{START}; const [animation] = box.getAnimations(); setTimeout(() => {{ {at_half_a_second} }}, 500)</script>"
    assert positions(studio.frames(page, duration=0.8)) == pytest.approx(
        [0, 10, 20, 30, 40, *after], abs=0.3
    )


def test_sixty_frames_a_second_are_sixty_positions(either_capture):
    frames = either_capture.frames(
        '<div class="box" style="animation: slide 1s linear"></div>', fps=60, duration=1
    )
    assert np.diff(positions(frames)) == pytest.approx([200 / 60] * 59, abs=0.6)


@pytest.mark.parametrize(("axis", "driver"), [(a, d) for a in "XY" for d in ("css", "script")])
def test_slow_text_does_not_step(either_capture, axis, driver):
    move = f"translate{axis}"
    page = '<p id="text" style="font: 30px sans-serif; margin: 40px">Slow text</p><script>' + (
        f"text.animate({{transform: ['none', '{move}(10px)']}}, 5000)"
        if driver == "css"
        else f"requestAnimationFrame(function go(t) {{ text.style.transform = `{move}(${{t / 500}}px)`; requestAnimationFrame(go) }})"
    )
    frames = either_capture.frames(page + "</script>", duration=2)[..., 1].astype(float)
    weights = frames.sum(axis=1 if axis == "X" else 2)
    centres = weights @ np.arange(weights.shape[1]) / weights.sum(axis=1)
    assert centres - centres[0] == pytest.approx(np.arange(20) * 0.2, abs=0.3)


@pytest.mark.parametrize(
    "code",
    [
        f"let ready; fetch('index.html').then(() => ready = true); (function poll() {{ ready ? {START} : setTimeout(poll, 50) }})()",
        f"const id = setInterval(() => {{ if (document.readyState === 'complete') {{ clearInterval(id); {START} }} }}, 100)",
        f"""let ready; setTimeout(() => ready = true, 700);
            htmlVideo.waitFor(new Promise(done => setInterval(() => ready && done(), 30)).then(() => {START}))""",
        f"const began = performance.now(); while (performance.now() - began < 50); {START}",
    ],
    ids=["timeout", "interval", "wait-for", "busy"],
)
def test_a_page_that_polls_until_it_is_ready_starts_at_frame_zero(studio, code):
    assert positions(studio.frames(f"{BOX}<script>{code}</script>")) == starting_at(0)


def test_a_timer_that_only_looks_like_a_poll_keeps_its_own_time(studio):
    code = "let x = 0; const id = setInterval(() => { box.style.left = `${x += 10}px`; if (x > 500) clearInterval(id) }, 100)"
    assert positions(studio.frames(f"{BOX}<script>{code}</script>")) == starting_at(0)


def test_chance_and_the_date_are_the_same_in_every_render(studio):
    page = """<pre id=text></pre><script>setInterval(() => text.textContent = [Math.random(), crypto.randomUUID(), Date(),
        crypto.getRandomValues(new Uint32Array(2)), Date.now(), new Intl.DateTimeFormat("en", {timeStyle: "full"}).format(),
        ].join("\\n"), 100)</script>"""
    first, second = studio.frames(page), studio.frames(page, capture="screenshot")
    assert np.array_equal(first, second)
    assert len({frame[:25].tobytes() for frame in first}) == 15


STATEFUL = f"""{BOX}<canvas id=canvas width=320 height=180></canvas>
    <h1 id=title style="position: absolute; top: 40px; left: 100px">Grow</h1>
    <h2 style="position: absolute; top: 90px; left: 90px; animation: grow 4s">Spin</h2>
    <style>@keyframes grow {{ to {{ transform: scale(3) rotate(20deg) }} }}</style><script>
    let count = 0;
    requestAnimationFrame(function go() {{
      box.style.left = `${{count++ * 2}}px`; title.style.transform = `scale(${{1 + count / 90}}) translate3d(0, ${{count / 17}}px, 0)`;
      Object.assign(canvas.getContext("2d"), {{fillStyle: "teal"}}).fillRect(Math.random() * 320, Math.random() * 180, 9, 9);
      requestAnimationFrame(go) }});
    setTimeout(() => new Audio("a.wav").play(), 3500)</script>"""


@pytest.mark.parametrize(
    "more",
    [
        "",
        "<style>h1 { will-change: transform }</style>",
        """<script>new IntersectionObserver(([seen]) => seen.isIntersecting
            || title.animate({color: ["red", "blue"]}, 3000)).observe(box)</script>""",
    ],
    ids=["counter", "cached-layer", "observer"],
)
def test_workers_and_ranges_give_the_frames_of_one_worker(either_capture, more):
    page = STATEFUL + more
    write_sound(either_capture.folder / "page/a.wav", tone(0.2, 2000))
    alone = either_capture.frames(page, duration=4, workers=1)
    assert np.array_equal(either_capture.frames(page, duration=4, start=3), alone[30:])
    assert np.array_equal(either_capture.frames(page, duration=4, workers=3), alone)
    assert onset(read_sound(either_capture.result.output_path)) == pytest.approx(3.5, abs=0.002)


def test_a_failure_in_one_worker_fails_the_render(studio):
    error = studio.failure(
        "<script>setTimeout(() => { throw new Error('boom') }, 2000)</script>",
        duration=60,
        workers=2,
    )
    assert "boom" in error.message


@pytest.mark.parametrize(
    "files",
    [
        {"cpu.max": "50000 100000", "memory.max": "1000"},
        {
            "cpu/cpu.cfs_quota_us": "100000",
            "cpu/cpu.cfs_period_us": "100000",
            "memory/memory.limit_in_bytes": "1000",
        },
    ],
)
def test_a_containers_limits_count(studio, files):
    for name, content in files.items():
        studio.write(name, content)
    assert (capacity.usable_cores(studio.folder), capacity.usable_memory(studio.folder)) == (
        1,
        1000,
    )
    for name in files:
        studio.write(name, "max 100000" if name.endswith(".max") else "-1")
    assert capacity.usable_memory(studio.folder) > 10**6


@pytest.mark.parametrize(
    ("cores", "gigabytes", "frames", "expected"),
    [(2, 64, 900, 1), (8, 64, 900, 4), (8, 2.5, 900, 2), (8, 0.5, 900, 1), (64, 64, 30, 1)],
)
def test_the_default_number_of_workers(monkeypatch, cores, gigabytes, frames, expected):
    monkeypatch.setattr(workers, "usable_cores", lambda: cores)
    monkeypatch.setattr(workers, "usable_memory", lambda: int(gigabytes * 2**30))
    assert workers.default_workers(Size(1920, 1080), frames) == expected


def test_no_name_repeats_among_the_runtimes_modules():
    """They are joined into one scope, where a second function of a name would silently win."""
    modules = (REPOSITORY / "html_video_core/browser/page").glob("*.js")
    declaration = r"(?m)^(?:export )?(?:async )?(?:function|const|let|class) (\w+)"
    names = [name for module in modules for name in re.findall(declaration, module.read_text())]
    assert sorted(names) == sorted(set(names))


@pytest.mark.parametrize(
    "scroll",
    [
        "scrollTo({left: 200, behavior: 'smooth'})",
        "goal.scrollIntoView({behavior: 'smooth', inline: 'start'})",
        "document.documentElement.style.scrollBehavior = 'smooth'; document.documentElement.scrollLeft = 200",
    ],
)
def test_smooth_scrolling_follows_the_clock(studio, scroll):
    page = f"""<div style="width: 999px; height: 1px"></div><div id=goal class=box style="left: 200px"></div>
        <script>setTimeout(() => {{ {scroll} }}, 100)</script>"""
    still, started, *moving, arrived = positions(studio.frames(page, duration=0.5))
    assert (still, started, arrived) == pytest.approx((200, 200, 0), abs=0.3)
    assert 200 > moving[0] > moving[1] > 0


def test_view_transitions_fade_from_the_old_look_and_end_on_time(either_capture):
    """The blur and the events keep the browser behind with its drawing, as a busy machine would."""
    page = """<style>::view-transition-group(*), ::view-transition-old(*), ::view-transition-new(*)
        { animation-duration: 100ms; animation-timing-function: linear }</style>
        <div id="sky" class="full" style="background: #f00"></div>
        <div id="box" class="box" style="animation: slide 25ms infinite" onanimationiteration=""></div>
        <div class="full" style="height: 50px; backdrop-filter: blur(9px) blur(8px) blur(7px)"></div><script>
        let turn = 0;
        setTimeout(() => setInterval(async () => {
          await document.startViewTransition(() => sky.style.background = ++turn % 2 ? "#00f" : "#f00").finished;
          if (performance.now() % 200 !== 150) throw new Error(`It ended at ${performance.now()}`);
        }, 200), 50)</script>"""
    frames = either_capture.frames(page, duration=6)
    assert is_colour(frames[3::2, 90, 160], (128, 0, 128))
    assert is_colour(frames[4::4, 90, 160], BLUE)
