"""What `doctor` reports of the browser, and how `setup` mends it."""

import functools
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from html_video_hookspecs import Check, Context, HtmlVideoError, Size

from .chromium import Chromium, Launch, plan_launch

# Liberation has the widths of Arial, Times and Courier, which many pages are laid out for.
_FONT_PACKAGES = ["fonts-liberation", "fonts-noto-cjk", "fonts-noto-color-emoji", "fonts-noto-core"]
_FONT_SAMPLES = {
    "Chinese": "4e2d",
    "Japanese": "3042",
    "Arabic": "627",
    "Hindi": "939",
    "emoji": "1f680",
}


def check_machine(context: Context) -> Iterator[Check]:
    try:
        launch = plan_launch(context, Size(64, 64), alpha=False)
        browser = Chromium(launch, context)
    except HtmlVideoError as error:
        if error.code == "cancelled":
            raise
        if context.settings.browser:
            yield Check("browser", "error", error.message, install_hint=error.fix)
        else:
            yield _mendable(Check("browser", "missing", error.message), _browser_commands())
    else:
        try:
            product = browser.devtools.send("Browser.getVersion").result(10)["product"]
        finally:
            browser.close()
        yield Check("browser", "ok", str(launch.program), product.partition("/")[2])
        yield _check_capture(launch, context)
        yield _check_sandbox(browser)
    yield _check_fonts()


def _check_capture(launch: Launch, context: Context) -> Check:
    if launch.xvfb or sys.platform != "linux":
        return Check("capture", "ok", launch.capture)
    slower = "screenshot; framebuffer is about three times as fast"
    if context.settings.capture == "screenshot":
        return Check("capture", "warning", slower, install_hint="Set capture to auto.")
    check = Check("capture", "warning", f"{slower}, and needs Xvfb and a full Chromium")
    return _mendable(check, _apt("xvfb", *(["chromium"] if _is_debian() else [])))


def _check_sandbox(browser: Chromium) -> Check:
    if browser.is_sandboxed:
        return Check("sandbox", "ok", "on")
    if os.geteuid() == 0:
        return Check(
            "sandbox", "ok", "off: Chromium has none for root; render as another user to get it"
        )
    hint = "Allow unprivileged user namespaces, or install the chromium-sandbox package."
    return Check("sandbox", "warning", "off: this system does not allow it", install_hint=hint)


def _check_fonts() -> Check:
    if sys.platform != "linux":
        return Check("fonts", "ok", "the system's")

    def is_covered(code_point: str) -> bool:
        command = ["fc-list", f":charset={code_point}", "family"]
        return bool(
            shutil.which("fc-list")
            and subprocess.run(command, capture_output=True, check=False).stdout
        )

    if absent := [name for name, sample in _FONT_SAMPLES.items() if not is_covered(sample)]:
        return _mendable(
            Check("fonts", "warning", f"none for {', '.join(absent)}"),
            _apt("fontconfig", *_FONT_PACKAGES),
        )
    return Check("fonts", "ok", ", ".join(_FONT_SAMPLES))


def _browser_commands() -> list[list[str]]:
    if _is_debian():
        return _apt("chromium", "xvfb")
    with_libraries = ["--with-deps"] if shutil.which("apt-get") else []
    return [
        [sys.executable, "-m", "playwright", "install", *with_libraries, "--no-shell", "chromium"],
        *_apt("xvfb"),
    ]


def _is_debian() -> bool:
    """Not its relatives: Ubuntu's chromium package installs a snap."""
    release = Path("/etc/os-release")
    return release.is_file() and "ID=debian" in release.read_text().split()


def _apt(*packages: str) -> list[list[str]]:
    if not shutil.which("apt-get"):
        return []
    apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
    return [[*apt, "update"], [*apt, "install", "-y", "--no-install-recommends", *packages]]


def _mendable(check: Check, commands: list[list[str]]) -> Check:
    if not commands:
        hint = "Install Xvfb, and the Noto CJK, core and colour emoji fonts, with your package manager."
        return Check(check.name, check.status, check.value, install_hint=hint)
    hint = " && ".join(map(shlex.join, commands))
    return Check(
        check.name, check.status, check.value, None, hint, functools.partial(_run, commands)
    )


def _run(commands: list[list[str]]) -> None:
    """Their output goes to stderr, since stdout is the result's. sudo asks only at a terminal."""
    for command in commands:
        asks = ["-n"] if command[0] == "sudo" and not sys.stdout.isatty() else []
        try:
            subprocess.run(
                [command[0], *asks, *command[1:]],
                stdin=subprocess.DEVNULL,
                stdout=sys.__stderr__,
                env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"},
                check=command[-1] != "update",  # One stale package source need not stop the rest.
            )
        except (OSError, subprocess.CalledProcessError) as error:
            raise HtmlVideoError(
                "engine-not-installed", f"Installing failed: {error}", f"Run {shlex.join(command)}"
            ) from None
