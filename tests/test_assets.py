"""What a page loads is there when it is needed, or the render fails and says what is not."""

import base64
import hashlib
import io
import json
import tarfile

import numpy as np
import pytest
from media_samples import number_shown, steady, write_clip
from support import BLACK, GREEN, is_colour

from html_video_core import HtmlVideo
from html_video_core.npm import cached_package, fetch_package
from html_video_hookspecs import HtmlVideoError

LIME = '<svg xmlns="http://www.w3.org/2000/svg" style="background: lime"/>'
GO_GREEN = "document.body.style.background = 'lime'"


@pytest.fixture
def online(studio, remote, tmp_path):
    """A studio with an empty cache, that may call the remote host."""
    with HtmlVideo(cwd=tmp_path, cache_dir="cache", allow_hosts=[remote.host]) as studio.app:
        yield studio


@pytest.mark.parametrize("first_used", [0, 500])
def test_a_slow_font_is_right_on_the_first_frame_that_shows_it(online, remote, font, first_used):
    remote.delay = 1
    page = f"""<style>@font-face {{ font-family: Web; src: url(%s); font-display: swap }}</style>
        <p id="text" hidden style="font: 40px Web, serif">Hamburg</p>
        <script>setTimeout(() => text.hidden = false, {first_used})</script>"""
    frames = online.frames(page % remote.serve("/a.woff2", font, "font/woff2"), duration=0.8)
    fallback = online.frames(page.replace("Web, ", "") % "unused", duration=0.8)
    assert np.array_equal(frames[first_used // 100], frames[-1])
    assert not np.array_equal(frames[-1], fallback[-1])


@pytest.mark.parametrize(
    "appear",
    [
        "document.body.innerHTML = '<img class=full src=URL/a.svg>'",
        "document.body.innerHTML = '<img class=full loading=lazy src=URL/a.svg>'",
        "document.body.style.background = 'url(URL/a.svg)'; document.body.style.height = '100vh'",
        f"Object.assign(new Image(), {{src: 'URL/a.svg', onload() {{ {GO_GREEN} }}}})",
        "fetch('URL/a.json').then(r => r.json()).then(data => document.body.style.background = data)",
        f"const x = new XMLHttpRequest(); x.open('GET', 'URL/a.json'); x.onload = () => {GO_GREEN}; x.send()",
        "import('URL/a.js')",
        "document.head.append(Object.assign(document.createElement('script'), {src: 'URL/a.js'}))",
        "document.body.innerHTML = '<iframe class=full src=URL/a.svg></iframe>'",
    ],
    ids=["img", "lazy", "background", "onload", "fetch", "xhr", "import", "script", "frame"],
)
def test_something_slow_is_there_on_the_frame_that_asks_for_it(studio, remote, appear):
    remote.delay = 0.3
    for name, body, kind in [
        ("svg", LIME, "image/svg+xml"),
        ("json", '"lime"', "text/plain"),
        ("js", GO_GREEN, "text/javascript"),
    ]:
        remote.serve(f"/a.{name}", body, kind, **{"Cache-Control": "no-store"})
    page = f"<script>setTimeout(() => {{ {appear.replace('URL', remote.url(''))} }}, 300)</script>"
    frames = studio.frames(page, duration=0.5, allow_host=[remote.host])
    assert is_colour(frames[2], BLACK)
    assert is_colour(frames[3], GREEN)


@pytest.mark.parametrize(
    "page",
    [
        '<script src="gone.js"></script><script>library.start()</script>',
        '<script type="module">import "./gone.js"</script>',
        '<link rel="stylesheet" href="gone.css">',
        '<img src="gone.png">',
        '<img src="gone-bad.png">',
        '<div class="full" style="background: url(gone.png)"></div>',
        "<style>@font-face { font-family: A; src: url(gone.woff2) }</style><p style='font-family: A'>a",
        "<style>@font-face { font-family: A; src: url(gone-bad.woff2) }</style><p style='font-family: A'>a",
        '<video src="gone.mp4"></video>',
        '<video src="gone-bad.mp4"></video>',
        "<script>setTimeout(() => new Audio('gone.mp3').play(), 1400)</script>",
    ],
)
def test_an_asset_that_fails_is_named(studio, page):
    for suffix in ("png", "woff2", "mp4"):
        studio.write(f"page/gone-bad.{suffix}", "not what its name says")
    error = studio.failure(page)
    assert error.code == "asset-missing"
    assert "page/gone" in error.message


def test_missing_assets_can_be_let_pass_and_a_favicon_is_none(studio):
    studio.render('<link rel="icon" href="icon.png"><img src="">', duration=0.1)
    assert studio.result.diagnostics == []
    studio.render('<img src="gone.png">', duration=0.1, allow_missing_assets=True)
    assert "gone.png" in studio.warnings("asset-missing")[0]


@pytest.mark.parametrize(
    "code",
    [
        "throw new Error('boom')",
        "Promise.reject(new Error('boom'))",
        "setTimeout(() => { throw new Error('boom') }, 1400)",
        "setTimeout(async () => { throw new Error('boom') }, 1400)",
        "requestAnimationFrame(() => { throw new Error('boom') })",
        "htmlVideo.onFrame(async () => { throw new Error('boom') })",
        "htmlVideo.waitFor(Promise.reject(new Error('boom')))",
        "fetch('main.js').then(() => { throw new Error('boom') })",
    ],
)
def test_an_uncaught_error_fails_with_its_message_file_and_line(studio, code):
    script = studio.write("page/main.js", f"// one\n// two\n{code}")
    error = studio.failure('<script src="main.js"></script>')
    assert error.code == "render-failed"
    assert f"Error: boom at {script}:3" in error.message


def test_the_worlds_scripts_have_glyphs(studio):
    words = ["中文", "日本", "かな", "عربي", "हिन्दी", "🚀🎉"]
    page = f"<p id=text style='font-size: 60px'></p><script>htmlVideo.onFrame((_, n) => text.textContent = {json.dumps(words)}[n])</script>"
    frames = studio.frames(page, duration=0.6)
    assert len({frame.tobytes() for frame in frames}) == len(words)
    assert np.ptp(frames[-1, ..., :3], axis=-1).max() > 100


@pytest.mark.parametrize(
    "page",
    [
        "<p>a \U0003134a</p>",
        "<p id=text hidden>\U0003134a</p><script>setTimeout(() => text.hidden = false, 500)</script>",
        "<canvas id=canvas></canvas><script>canvas.getContext('2d').fillText('\U0003134a', 9, 9)</script>",
    ],
)
def test_a_character_that_no_font_has_fails_with_the_fix(studio, page):
    error = studio.failure(page)
    assert (error.code, "U+3134A" in error.message, "setup" in error.fix) == (
        "asset-missing",
        True,
        True,
    )


def test_a_bare_utf8_page_with_modules_in_an_awkward_folder(studio):
    studio.write("a b #1 100% 中文/模块 1.js", "export const word = 'é中'")
    script = (
        f"import {{word}} from './模块 1.js'; if (word === 'é中' && word.length === 2) {GO_GREEN}"
    )
    page = studio.write(
        "a b #1 100% 中文/页 %20.html", f"<body><script type=module>{script}</script>"
    )
    assert is_colour(studio.frames(page, duration=0.1), GREEN)


def test_a_remote_asset_is_fetched_once_and_then_needs_no_network(online, remote, tmp_path):
    remote.serve("/a.js", GO_GREEN, "text/javascript")
    remote.serve("/clip", write_clip(tmp_path / "a.mp4", steady(9, 10)).read_bytes(), "video/mp4")
    page = f"""<script src="{remote.serve("/moved", "", status=302, Location="/a.js")}"></script>
        <video src="{remote.url("/clip")}" autoplay style="width: 320px; height: 90px; object-fit: fill"></video>"""
    first = online.frames(page, duration=0.5)
    assert (number_shown(first[4]), is_colour(first[4, 100:], GREEN)) == (4, True)
    online.render(page, duration=0.1)
    assert len(remote.asked) == 3
    online.render(page, duration=0.1, no_cache=True)
    assert len(remote.asked) == 6
    remote.stop()
    assert np.array_equal(online.frames(page, duration=0.5), first)


def publish(registry, versions, integrity=None):
    releases = {}
    for version, colour in versions.items():
        archive = io.BytesIO()
        files = {
            "package.json": '{"main": "dist/paint.js"}',
            "dist/paint.js": f"document.body.style.background = '{colour}'",
        }
        with tarfile.open(fileobj=archive, mode="w:gz") as tar:
            for name, text in files.items():
                member = tarfile.TarInfo(f"package/{name}")
                member.size = len(text)
                tar.addfile(member, io.BytesIO(text.encode()))
        digest = base64.b64encode(hashlib.sha512(integrity or archive.getvalue()).digest()).decode()
        releases[version] = {
            "dist": {
                "tarball": registry.serve(f"/{version}.tgz", archive.getvalue()),
                "integrity": f"sha512-{digest}",
            }
        }
    registry.serve(
        "/@test/paint", json.dumps({"versions": releases, "dist-tags": {"latest": "1.10.0"}})
    )


def test_npm_cdn_addresses_are_served_from_the_registry_and_stay_pinned(
    online, remote, monkeypatch
):
    monkeypatch.setenv("npm_config_registry", remote.url(""))
    publish(remote, {"1.9.0": "red", "1.10.0": "lime", "2.0.0": "blue"})
    addresses = [
        "https://cdn.jsdelivr.net/npm/@test/paint@1.10.0/dist/paint.js",
        "https://cdn.jsdelivr.net/npm/@test/paint@1/dist/paint.min.js",
        "https://unpkg.com/@test/paint@^1.9.0",
        "https://unpkg.com/@test/paint",
    ]
    for _ in ("online", "after a new release"):
        for address in addresses:
            template = online.template(f'<script src="{address}"></script>')
            assert is_colour(online.frames(template, duration=0.1), GREEN), address
        publish(remote, {"1.11.0": "red"})
    assert [path for _, path, *_ in remote.asked if path.endswith(".tgz")] == ["/1.10.0.tgz"]


def test_a_tarball_that_fails_its_hash_is_not_used(online, remote, monkeypatch):
    monkeypatch.setenv("npm_config_registry", remote.url(""))
    publish(remote, {"1.0.0": "red"}, integrity=b"something else")
    with pytest.raises(HtmlVideoError, match="integrity"):
        fetch_package("@test/paint", "1.0.0", online.app.context())
    assert cached_package("@test/paint", "1.0.0", online.app.context()) is None
