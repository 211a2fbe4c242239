"""The server, through the SDK's own client over stdio."""

import asyncio
import base64
import contextlib
import io
import os

import numpy as np
import psutil
import pytest
from mcp import Client, StdioServerParameters
from PIL import Image
from support import PROGRAM, left_edge

from html_video_core.testing import read_frames

SLIDE = '<div class="box" style="animation: slide 2s linear infinite"></div>'
PAGE = {"source": "page", "resolution": "320x180", "duration": 2}


def with_client(folder, conversation, *arguments):
    async def run():
        server = StdioServerParameters(
            command=str(PROGRAM), args=["mcp", *arguments], cwd=folder, env=dict(os.environ)
        )
        async with Client(server) as client:
            await conversation(client)

    asyncio.run(run())


def test_search_see_and_render_on_one_warm_browser(studio):
    studio.page(SLIDE)

    async def conversation(client):
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert tools["search_templates"].input_schema["required"] == ["intent"]
        assert "lossless" in tools["render"].input_schema["properties"]["quality"]["enum"]
        found = await client.call_tool("search_templates", {"intent": "a bar chart race"})
        assert found.structured_content["matches"][0]["id"] == "data-bar-chart-race"

        seen = await client.call_tool("frame", PAGE | {"at": 1})
        picture = Image.open(io.BytesIO(base64.b64decode(seen.content[1].data)))
        assert left_edge(np.asarray(picture)) == pytest.approx(100, abs=0.5)
        assert [path.name for path in studio.folder.iterdir()] == ["page"]
        displays = {p.pid for p in psutil.Process().children(recursive=True) if p.name() == "Xvfb"}

        reports = []

        async def on_progress(progress, total, message):
            reports.append(progress)

        done = await client.call_tool(
            "render", PAGE | {"output": "a.mp4"}, progress_callback=on_progress
        )
        assert len(read_frames(done.structured_content["output_path"])) == 60
        assert (reports == sorted(set(reports)), len(reports) > 2) == (True, True)
        assert {
            p.pid for p in psutil.Process().children(recursive=True) if p.name() == "Xvfb"
        } == displays

    with_client(studio.folder, conversation)


def test_a_cancelled_render_stops_and_the_server_goes_on(studio):
    studio.page(SLIDE)

    async def conversation(client):
        started = asyncio.Event()

        async def on_progress(progress, total, message):
            if progress >= 10:
                started.set()

        call = asyncio.create_task(
            client.call_tool("render", PAGE | {"duration": 20000}, progress_callback=on_progress)
        )
        await started.wait()
        assert list(studio.folder.glob(".html-video-*"))
        call.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await call
        async with asyncio.timeout(30):
            while list(studio.folder.glob(".html-video-*")):
                await asyncio.sleep(0.05)
        assert not (await client.call_tool("list_templates")).is_error

    with_client(studio.folder, conversation)
    assert [path.name for path in studio.folder.iterdir()] == ["page"]


def test_the_server_keeps_to_its_folder_and_its_permissions(studio):
    outside, inside = (
        studio.page(SLIDE, "outside/index.html"),
        studio.page(SLIDE, "work/page/index.html").parents[1],
    )
    studio.write("html-video.config.json", "{}")
    studio.write("work/.env", "{}")
    (inside / "link").symlink_to(outside.parent)
    studio.page('<script src="/outside/a.js"></script>', "work/peek.html")
    studio.write("outside/a.js", "")
    attempts = [
        ("render", PAGE, "does not allow"),
        ("new", {"kind": "template", "name": "a"}, "does not allow"),
        ("frame", PAGE | {"output": "a.png"}, "takes no output"),
        ("frame", PAGE | {"allow_host": ["localhost"]}, "takes no allow_host"),
        ("frame", PAGE | {"source": "peek.html"}, "did not load"),
        *(
            ("frame", PAGE | {"source": path}, "outside")
            for path in (str(outside), "../outside", "link")
        ),
        *(("frame", PAGE | {"vars_file": path}, "outside") for path in (".env", "-")),
        (
            "frame",
            {"template": "number-counter", "vars": {"value": 1, "logo": str(outside)}},
            "outside",
        ),
        ("inspect_template", {"id": str(studio.template())}, "outside"),
    ]

    async def conversation(client):
        assert "render" not in [tool.name for tool in (await client.list_tools()).tools]
        for name, arguments, words in attempts:
            result = await client.call_tool(name, arguments)
            assert (result.is_error, words in result.structured_content["message"]) == (
                True,
                True,
            ), arguments

    with_client(inside, conversation, "--allow", "read,look")
