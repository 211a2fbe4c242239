"""Unmodified pages that use popular libraries, and pages written with no renderer in mind."""

import json

import numpy as np
import pytest
from support import BOX, REPOSITORY, left_edge

NPM = "https://cdn.jsdelivr.net/npm"
CANVAS = '<canvas id="canvas" width="320" height="180"></canvas>'


def fixed(value):
    return {"a": 0, "k": value}


LINEAR = {"i": {"x": 1, "y": 1}, "o": {"x": 0, "y": 0}}
LOTTIE = {
    "v": "5.7.0",
    "fr": 25,
    "ip": 0,
    "op": 50,
    "w": 320,
    "h": 180,
    "layers": [
        {
            "ty": 1,
            "sw": 20,
            "sh": 20,
            "sc": "#ffffff",
            "ip": 0,
            "op": 50,
            "st": 0,
            "ks": {
                "o": fixed(100),
                "p": {"a": 1, "k": [{"t": 0, "s": [0, 0], **LINEAR}, {"t": 50, "s": [200, 0]}]},
            },
        }
    ],
}

# Each slides a white box 200 px in 2 s, in the way that its own documentation would.
LIBRARIES = {
    "gsap": f"""{BOX}<script src="{NPM}/gsap@3.13.0/dist/gsap.min.js"></script>
        <script>gsap.to("#box", {{x: 200, duration: 2, ease: "none"}})</script>""",
    "anime-3": f"""{BOX}<script src="https://unpkg.com/animejs@3.2.2/lib/anime.min.js"></script>
        <script>anime({{targets: "#box", translateX: 200, duration: 2000, easing: "linear"}})</script>""",
    "anime-4": f"""{BOX}<script type="module">import {{animate}} from "{NPM}/animejs@4.1.3/lib/anime.esm.js";
        animate("#box", {{x: 200, duration: 2000, ease: "linear"}})</script>""",
    "motion": f"""{BOX}<script src="{NPM}/motion@12.23.12/dist/motion.js"></script>
        <script>Motion.animate("#box", {{transform: ["translateX(0px)", "translateX(200px)"]}}, {{duration: 2, ease: "linear"}})</script>""",
    "lottie": f"""<div id="stage" class="full"></div><script src="{NPM}/lottie-web@5.13.0/build/player/lottie.min.js"></script>
        <script>lottie.loadAnimation({{container: stage, renderer: "svg", autoplay: true, path: "slide.json"}})</script>""",
    "three": f"""{CANVAS}<script type="importmap">{{"imports": {{"three": "{NPM}/three@0.180.0/build/three.module.js"}}}}</script>
        <script type="module">import * as THREE from "three";
        const renderer = new THREE.WebGLRenderer({{canvas}}), scene = new THREE.Scene(), clock = new THREE.Clock();
        const camera = new THREE.OrthographicCamera(-10, 310, 10, -170, -1, 1);
        const box = new THREE.Mesh(new THREE.PlaneGeometry(20, 20), new THREE.MeshBasicMaterial());
        scene.add(box);
        renderer.setAnimationLoop(() => {{ box.position.x += 100 * clock.getDelta(); renderer.render(scene, camera) }})</script>""",
    "d3": f"""<svg class="full"><rect x="0" width="20" height="20" fill="white"/></svg><script src="{NPM}/d3@7"></script>
        <script>d3.select("rect").transition().duration(2000).ease(d3.easeLinear).attr("x", 200)</script>""",
    "chart.js": f"""<div class="full" style="background: white">{CANVAS}</div><script src="{NPM}/chart.js@4.5.0"></script><script>
        new Chart(canvas, {{type: "bar", data: {{labels: [""], datasets: [{{data: [200], backgroundColor: "black", barThickness: 180}}]}},
          options: {{indexAxis: "y", maintainAspectRatio: false, layout: {{autoPadding: false}}, plugins: {{legend: false}},
            animation: {{duration: 2000, easing: "linear"}}, scales: {{x: {{display: false, max: 320}}, y: {{display: false}}}}}}}})</script>""",
    "react": """<div id="root"></div><script src="https://unpkg.com/react@18.3.1/umd/react.production.min.js"></script>
        <script src="https://unpkg.com/react-dom@18.3.1/umd/react-dom.production.min.js"></script><script>
        function Slide() {
          const [x, setX] = React.useState(0);
          React.useEffect(() => { const id = setTimeout(() => setX(x + 2), 20); return () => clearTimeout(id) }, [x]);
          return React.createElement("div", {className: "box", style: {left: x}});
        }
        ReactDOM.createRoot(root).render(React.createElement(Slide))</script>""",
}


@pytest.mark.parametrize("library", LIBRARIES)
def test_a_library_moves_at_the_right_speed_and_the_same_twice(studio, library):
    studio.write("page/slide.json", json.dumps(LOTTIE))
    first, second = (studio.frames(LIBRARIES[library]) for _ in range(2))
    # A library that starts on its second callback is a sixtieth of a second behind, as in a browser.
    assert [left_edge(frame) for frame in first] == pytest.approx(range(0, 150, 10), abs=2)
    assert np.array_equal(first, second)


@pytest.mark.parametrize(
    "page", sorted(REPOSITORY.glob("examples/pages/*.html")), ids=lambda page: page.stem
)
def test_an_ordinary_page_moves_and_is_the_same_twice(studio, page):
    first, second = (studio.frames(page, resolution="640x360", fps=4, duration=6) for _ in range(2))
    assert np.array_equal(first, second)
    assert len({frame.tobytes() for frame in first}) >= 8
    assert [found for found in studio.result.diagnostics if found.severity != "info"] == []
