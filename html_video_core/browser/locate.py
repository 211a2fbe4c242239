"""Finds the browser: the setting, else one on the system, else Playwright's."""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from html_video_hookspecs import Context, HtmlVideoError

_SHELLS = ["chromium-headless-shell", "chrome-headless-shell"]
_BROWSERS = [
    "/usr/lib/chromium/chromium",  # Debian's launcher script adds flags and extensions of its own.
    "chromium",
    "chromium-browser",
    "google-chrome-stable",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    *(
        rf"{os.environ[folder]}\Google\Chrome\Application\chrome.exe"
        for folder in ("PROGRAMFILES", "LOCALAPPDATA")
        if folder in os.environ
    ),
]


def is_headless_shell(browser: Path) -> bool:
    return "headless" in browser.name


def find_browser(context: Context, *, headless: bool) -> Path | None:
    """For `headless` use a headless shell is preferred, since it starts sooner."""
    if setting := context.settings.browser:
        if found := shutil.which(setting):
            return Path(found)
        raise HtmlVideoError(
            "engine-not-installed",
            f"The browser setting names {setting}, which is not a program.",
            "Correct HTML_VIDEO_BROWSER or the config file, or remove the setting.",
        )
    for name in (_SHELLS + _BROWSERS) if headless else (_BROWSERS + _SHELLS):
        if (found := shutil.which(name)) and not _is_snap(Path(found)):
            return Path(found)
    return _playwright_browser(context)


def find_xvfb() -> str | None:
    return shutil.which("Xvfb") if sys.platform == "linux" else None


def _is_snap(program: Path) -> bool:
    """A snap is confined, and sees neither our pipes nor our display. Ubuntu's Chromium is one."""
    with program.open("rb") as file:
        return program.resolve().name == "snap" or b"/snap/bin/" in file.read(4096)


def _playwright_browser(context: Context) -> Path | None:
    """Asking Playwright takes most of a second, so its answer is kept."""
    note = context.cache_dir / "playwright-browser.txt"
    if note.is_file() and (remembered := Path(note.read_text("utf-8"))).is_file():
        return remembered

    def ask() -> str:
        from playwright.sync_api import sync_playwright

        with sync_playwright() as playwright:
            return playwright.chromium.executable_path

    with ThreadPoolExecutor(1) as thread:  # Playwright refuses a thread that runs an event loop.
        browser = Path(thread.submit(ask).result())
    if not browser.is_file():
        return None
    note.parent.mkdir(parents=True, exist_ok=True)
    note.write_text(str(browser), "utf-8")
    return browser
