"""A pack is a stranger's code. Every server and file here is the test's own."""

import http.client
import json
import os
import socket
import struct

import attrs
import numpy as np
import pytest
from media_samples import tone, write_sound
from servers import RemoteHost
from support import BOX, GREEN, is_colour

from html_video_core import HtmlVideo
from html_video_core.browser.chromium import Chromium, plan_launch
from html_video_core.browser.policy import BlockedError, NetworkPolicy, is_public
from html_video_core.browser.site import Site
from html_video_core.catalog import load_template
from html_video_hookspecs import RenderJob, Size, Source


def green_if_readable_is(expected, paths):
    return f"""<script>Promise.all({json.dumps(paths)}.map(path =>
        fetch(path).then(r => r.text(), () => "").then(text => text === "content"))).then(read => {{
          if (JSON.stringify(read) !== JSON.stringify({json.dumps(expected)})) throw new Error(read);
          document.body.style.background = "lime" }})</script>"""


def test_a_template_reads_its_own_folder_and_nothing_else(studio):
    secret = studio.write("templates/secret.txt", "content")
    for name in ("own.txt", ".env", ".git/config"):
        studio.write(f"templates/sample/{name}", "content")
    (secret.parent / "sample/link.txt").symlink_to(secret)
    (secret.parent / "sample/plain.txt").symlink_to(".env")
    refused = [
        ".env",
        ".git/config",
        "link.txt",
        "plain.txt",
        "../secret.txt",
        "..%2fsecret.txt",
        "%2e%2e/secret.txt",
    ]
    refused += [secret.as_uri(), str(secret), f"/%2f{secret}", "/@starter/..%2f__init__.py"]
    template = studio.template(
        green_if_readable_is([True] + [False] * len(refused), ["own.txt", *refused])
    )
    assert is_colour(studio.frames(template, duration=0.1), GREEN)


def test_the_users_own_page_reads_its_project(studio, tmp_path):
    for name in ("project/assets/a.txt", "project/.env", "outside.txt"):
        studio.write(name, "content")
    page = studio.page(
        green_if_readable_is(
            [True, False, False], ["../assets/a.txt", "../.env", "../../outside.txt"]
        ),
        "project/pages/a.html",
    )
    with HtmlVideo(cwd=tmp_path / "project") as studio.app:
        assert is_colour(studio.frames(page, duration=0.1), GREEN)


def test_a_file_address_is_a_missing_asset(studio):
    picture = studio.write("a.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    assert "file:" in studio.failure(f'<img src="{picture.as_uri()}">').message


def test_a_manifest_cannot_name_the_users_files(studio):
    secret = studio.write("secret.txt", "content")
    schema = {"properties": {"logo": {"format": "file", "default": str(secret)}}}
    assert "outside" in studio.failure(studio.template(inputs={"schema": schema})).message


def test_a_playlist_cannot_reach_other_files(studio):
    write_sound(studio.folder / "private.wav", tone(1))
    template = studio.template('<audio src="list.mp3" autoplay></audio>')
    (template / "link.wav").symlink_to(studio.folder / "private.wav")
    studio.write("templates/sample/list.mp3", "ffconcat version 1.0\nfile link.wav\nduration 1\n")
    assert studio.failure(template).code == "asset-missing"


def calling(host):
    return f"""<link rel="preconnect" href="http://{host}"><link rel="prefetch" href="http://{host}/prefetch"><script>
        fetch("http://{host}/fetch", {{method: "POST", body: "private", mode: "no-cors"}}).catch(() => {{}});
        navigator.sendBeacon("http://{host}/beacon", "private");
        new WebSocket("ws://{host}/socket");
        new Worker(URL.createObjectURL(new Blob(['fetch("http://{host}/worker").catch(() => {{}})'])));
        </script>"""


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost"])
@pytest.mark.parametrize("kind", ["page", "template", "declaring-template"])
def test_no_connection_reaches_a_loopback_address(studio, kind, name):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        host = f"{name}:{listener.getsockname()[1]}"
        page = calling(host)
        source = (
            page if kind == "page" else studio.template(page, network=[host] * (kind != "template"))
        )
        studio.render(source)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    blocked = " ".join(studio.warnings("request-blocked"))
    assert [
        path for path in ("/fetch", "/beacon", "/socket", "/worker") if host + path not in blocked
    ] == []
    assert ("manifest" in blocked) == (kind == "template")


def test_webrtc_is_no_way_out(studio):
    with (
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.create_server(("127.0.0.1", 0)) as tcp,
    ):
        udp.bind(("127.0.0.1", 0))
        urls = [
            f"stun:127.0.0.1:{udp.getsockname()[1]}",
            f"turn:127.0.0.1:{tcp.getsockname()[1]}?transport=tcp",
        ]
        page = f"""<script>const peer = new RTCPeerConnection({{iceServers: [{{urls: {urls}, username: "a", credential: "b"}}]}});
            peer.createDataChannel("a"); peer.setLocalDescription()</script>"""
        studio.render(studio.template(page), duration=20)
        udp.setblocking(False)
        tcp.setblocking(False)
        for receive in (tcp.accept, lambda: udp.recv(1)):
            with pytest.raises(BlockingIOError):
                receive()


def test_allow_host_opens_that_host_and_not_where_it_redirects(studio, remote):
    other = RemoteHost()
    moved = remote.serve("/moved", "", status=302, Location=other.url("/a"))
    studio.render(
        f"{calling(remote.host)}<script>fetch('{moved}').catch(() => {{}})</script>",
        allow_host=[remote.host],
    )
    other.stop()
    assert {"/fetch", "/beacon", "/socket", "/worker"} <= {path for _, path, *_ in remote.asked}
    assert ("POST", "/fetch", b"private") in [request[:3] for request in remote.asked]
    assert other.asked == []
    assert other.host in "".join(studio.warnings("request-blocked"))


def test_the_cache_does_not_open_a_host_that_was_allowed_once(studio, remote):
    page = f'<script src="{remote.serve("/a.js", "", "text/javascript")}"></script>'
    with HtmlVideo(cwd=studio.folder, cache_dir="cache") as studio.app:
        studio.render(page, duration=0.1, allow_host=[remote.host]).unlink()
        assert "--allow-host" in studio.failure(page).message
    assert "html-video.localhost" not in remote.asked[0][3]


@pytest.mark.parametrize(
    ("method", "url", "is_permitted"),
    [
        ("GET", "https://fonts.gstatic.com/a.woff2", True),
        ("POST", "https://cdn.jsdelivr.net/a", False),
        ("GET", "https://unpkg.com.example/a", False),
        ("GET", "https://unpkg.com@other.example/a", False),
        ("POST", "https://api.declared.example/a", True),
        ("GET", "https://notdeclared.example/a", False),
        ("GET", "https://mine.example/my%20logo.png", True),
        ("GET", "https://mine.example/my%20logo.png?leak", False),
    ],
)
def test_what_a_template_may_call_by_name(studio, method, url, is_permitted):
    """The rule alone: nothing is looked up or connected to."""
    template = load_template(studio.template(network=["*.declared.example"]), "pack", [])
    job = RenderJob(
        Source("html", template.entry, template.folder, template),
        named_urls={"https://Mine.example/my logo.png"},
    )
    try:
        NetworkPolicy(job, []).require_permitted(url, method)
    except BlockedError:
        assert not is_permitted
    else:
        assert is_permitted


def test_which_addresses_count_as_public():
    """Arithmetic alone: nothing is connected to."""
    private = [
        "127.0.0.2",
        "10.1.2.3",
        "172.16.0.1",
        "192.168.0.1",
        "169.254.1.1",
        "100.64.0.1",
        "0.0.0.0",
    ]
    private += ["::1", "fe80::1", "fd00::1", "::ffff:127.0.0.1", "64:ff9b::10.0.0.1", "224.0.0.1"]
    assert [address for address in private if is_public(address)] == []
    assert is_public("93.184.216.34")


def test_markup_in_a_variable_is_text(app, studio):
    text = '</script><img src=x onerror="throw 1"> {{x}} ${x} \\ \u2028 \''
    page = f"<script>if (htmlVideo.vars.text === decodeURIComponent('{''.join(f'%{byte:02x}' for byte in text.encode())}')) document.body.style.background = 'lime'</script>"
    assert is_colour(studio.frames(page, vars={"text": text}, duration=0.1), GREEN)
    options = {"template": "number-counter", "fps": 30, "duration": 2, "start": 1.9}
    marked, plain = (
        studio.frames(None, vars={"value": 1, "title": title}, **options)
        for title in ("<b>a</b>", "a")
    )
    assert not np.array_equal(marked, plain)


def test_a_warm_browser_carries_nothing_over(studio):
    page = """<script>if (localStorage.seen || document.cookie) throw new Error("seen before");
        localStorage.seen = 1; document.cookie = "seen=1; domain=html-video.localhost"</script>"""
    for _ in range(2):
        studio.render(page, duration=0.1)
        assert studio.result.status == "ok"


def test_our_own_server_and_display_refuse_a_stranger(app, studio):
    context = app.context()
    browser = Chromium(plan_launch(context, Size(64, 64), alpha=False), context)
    try:
        page = studio.page(BOX)
        site = browser.server.site = Site(Source("html", page, page.parent), [], [], studio.folder)

        def status(host):
            connection = http.client.HTTPConnection(*browser.server.address)
            connection.request("GET", "/index.html", headers={"Host": host})
            return connection.getresponse().status

        assert [status(host) for host in (site.host, "localhost", "a.html-video.localhost")] == [
            200,
            403,
            403,
        ]
        with socket.socket(socket.AF_UNIX) as display:
            display.connect(f"\0/tmp/.X11-unix/X{browser.display.environment['DISPLAY'][1:]}")
            display.send(struct.pack("<cxHHHHxx", b"l", 11, 0, 0, 0))
            assert display.recv(1) == b"\0"  # X11's "failed".
        assert browser.scratch.path.stat().st_mode & 0o077 == 0
    finally:
        browser.close()


def test_the_sandbox_is_asked_for_unless_we_are_root(app, studio, monkeypatch):
    """Really running as root, Chromium then refuses it, which is how a system without one looks."""
    context = app.context()
    launch = plan_launch(context, Size(64, 64), alpha=False)
    recorder = studio.write(
        "browser", f'#!/bin/sh\necho "$@" >> {studio.folder}/starts\nexec {launch.program} "$@"'
    )
    recorder.chmod(0o755)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    browser = Chromium(attrs.evolve(launch, program=recorder), context)
    browser.close()
    first, *_, last = (studio.folder / "starts").read_text().splitlines() * 2
    assert "--no-sandbox" not in first
    assert ("--no-sandbox" not in last) == browser.is_sandboxed
