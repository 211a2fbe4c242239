"""Starts real previews, and talks to them as their page and as a person do."""

import base64
import contextlib
import io
import json
import os
import re
import subprocess

import numpy as np
import urllib3
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from support import PATIENCE_SECONDS, PROGRAM

from html_video_core.browser import find_browser


class Preview:
    def __init__(self, folder, *arguments, stdin="", **environment):
        finished = subprocess.run(
            [PROGRAM, "preview", *map(str, arguments), "--json"],
            cwd=folder,
            input=stdin,
            capture_output=True,
            text=True,
            env=os.environ | {name: str(value) for name, value in environment.items()},
            timeout=PATIENCE_SECONDS,
        )
        assert finished.returncode == 0, finished.stdout + finished.stderr
        self.started = json.loads(finished.stdout)
        self.url, self.pid = self.started["url"], self.started["pid"]

    def request(self, path, body=None, **options):
        method = "GET" if body is None else "POST"
        return urllib3.request(
            method, self.url + path, json=body, timeout=PATIENCE_SECONDS, retries=False, **options
        )

    def ask(self, path, body=None):
        response = self.request(path, body)
        assert response.status == 200, response.data
        return response.json()

    @property
    def document(self):
        return self.ask("document")["document"]

    @property
    def reel(self):
        return f"reel/{self.ask('document')['revision']}"

    def edit(self, **values):
        now = self.ask("document")
        document = now["document"]
        changed = {"values": document["values"] | values, "duration": document["duration"]}
        return self.ask("document/edit", {"edition": now["edition"], **changed})

    def frame(self, number):
        """None if it fails, or is replaced meanwhile."""
        response = self.request(f"{self.reel}/{number}.png")
        return pixels(response.data) if response.status == 200 else None

    def stop(self):
        return subprocess.run(self.started["stop_command"], shell=True, capture_output=True)

    def close(self):
        self.stop()


@contextlib.contextmanager
def previews_in(folder):
    with contextlib.ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(
            contextlib.closing(Preview(folder, *arguments, **options))
        )


@contextlib.contextmanager
def persons_browser(app):
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        program = find_browser(app.context(), headless=True)
        with contextlib.closing(playwright.chromium.launch(executable_path=program)) as browser:
            yield browser


def pixels(file):
    return np.asarray(Image.open(io.BytesIO(file)).convert("RGB"))


def canvas_pixels(page):
    address = page.locator("#picture").evaluate("canvas => canvas.toDataURL()")
    return pixels(base64.b64decode(address.partition(",")[2]))


def rests_on(page, frame):
    """Wait for the lossless picture of that frame, and return it."""
    expect(page.locator("#picture[data-kind=exact]")).to_have_attribute(
        "data-address", re.compile(f"/{frame}$")
    )
    return canvas_pixels(page)
