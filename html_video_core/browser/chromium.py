"""One running Chromium with one tab, its display and its page server."""

import contextlib
import logging
import os
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import Future
from pathlib import Path
from typing import Any, Literal

import attrs

from html_video_hookspecs import Context, HtmlVideoError, Size

from ..scratch import Scratch
from .devtools import BrowserGoneError, DevTools
from .display import MARGIN, Display
from .locate import find_browser, find_xvfb, is_headless_shell
from .scripts import runtime_script
from .switches import switches

PAGE_DOMAIN = "html-video.localhost"
REPORT_BINDING = "htmlVideoReport"
SETUP_COMMAND = "html-video setup"

_START_SECONDS = 60
# Chromium and its headless shell each have defaults of their own.
_LINUX_FONTS = {
    "standard": "Times New Roman",
    "serif": "Times New Roman",
    "sansSerif": "Arial",
    "fixed": "Monospace",
}

log = logging.getLogger(__name__)


@attrs.frozen
class Launch:
    """All that is fixed when a browser starts. Jobs with equal launches can share one."""

    program: Path
    xvfb: str | None
    size: Size
    page_date: str
    resolver_rules: tuple[str, ...] = ()
    is_paced: bool = False
    """It draws every frame that it makes, 60 a second at most. Otherwise it may skip to the last."""

    @property
    def capture(self) -> Literal["framebuffer", "screenshot"]:
        return "framebuffer" if self.xvfb else "screenshot"


def plan_launch(
    context: Context, size: Size, *, alpha: bool, resolver_rules: tuple[str, ...] = ()
) -> Launch:
    """The fastest capture method that this machine has, unless a setting names one."""
    wanted = context.settings.capture
    xvfb = None if alpha or wanted == "screenshot" else find_xvfb()
    program = find_browser(context, headless=xvfb is None)
    if program is None:
        raise HtmlVideoError(
            "engine-not-installed",
            "No browser was found.",
            f"Run `{SETUP_COMMAND}`.",
            install_hint=SETUP_COMMAND,
        )
    if is_headless_shell(program):
        xvfb = None
    if wanted == "framebuffer" and xvfb is None and not alpha:
        raise HtmlVideoError(
            "engine-not-installed",
            "Framebuffer capture needs Linux, Xvfb and a full Chromium.",
            f"Run `{SETUP_COMMAND}`, or use --capture auto.",
            install_hint=SETUP_COMMAND,
        )
    return Launch(program, xvfb, size, context.settings.page_date, resolver_rules)


class Chromium:
    def __init__(self, launch: Launch, context: Context) -> None:
        self.launch = launch
        with contextlib.ExitStack() as stack:
            self._socket = stack.enter_context(socket.create_server(("127.0.0.1", 0), backlog=128))
            self.scratch = stack.enter_context(Scratch(_memory_folder()))
            self.display = Display(launch.xvfb, launch.size, self.scratch) if launch.xvfb else None
            self.is_sandboxed = not (hasattr(os, "geteuid") and os.geteuid() == 0)
            self.devtools = self._spawn()

            from .server import PageServer  # Imported while the browser starts.

            self.server = stack.enter_context(PageServer(self._socket))
            self.session = self._attach(context)
            self._cleanup = stack.pop_all()
        log.info("%s, %s capture, sandbox %s", launch.program, launch.capture, self.is_sandboxed)

    def send(self, method: str, /, **params: Any) -> Future[Any]:
        """Call the tab."""
        return self.devtools.send(method, self.session, **params)

    def close(self) -> None:
        self._cleanup.close()

    def _spawn(self) -> DevTools:
        size, folder = self.launch.size, self.scratch.path
        window = Size(size.width + MARGIN.width + 1, size.height + MARGIN.height + 1)
        own_server = f"MAP *.{PAGE_DOMAIN} 127.0.0.1:{self._socket.getsockname()[1]}"
        command = [
            str(self.launch.program),
            *switches(
                window if self.display else None,
                (own_server, *self.launch.resolver_rules),
                is_paced=self.launch.is_paced,
            ),
            f"--user-data-dir={folder / 'profile'}",
            *([] if self.is_sandboxed else ["--no-sandbox"]),
            *([] if _memory_folder() else ["--disable-dev-shm-usage"]),
            "--remote-debugging-pipe",
            "about:blank",
        ]
        environment = os.environ | {"TZ": "UTC", "BREAKPAD_DUMP_LOCATION": str(folder)}
        if sys.platform == "linux":
            environment |= {
                "TMPDIR": str(folder),
                "FONTCONFIG_FILE": str(Path(__file__).with_name("fonts.conf")),
                "DBUS_SESSION_BUS_ADDRESS": "disabled:",
                "LANGUAGE": "en_US",
                **(self.display.environment if self.display else {}),
            }
        their_input, our_output = os.pipe()
        our_input, their_output = os.pipe()
        try:
            command, options = _with_pipes(command, their_input, their_output)
            with (folder / "browser.log").open("wb") as errors:
                self.scratch.spawn(command, env=environment, **{"stderr": errors, **options})
        finally:
            os.close(their_input)
            os.close(their_output)
        return DevTools(open(our_output, "wb"), open(our_input, "rb", buffering=0))

    def _attach(self, context: Context) -> str:
        deadline = time.monotonic() + _START_SECONDS

        def answer(reply: Future[Any]) -> Any:
            while time.monotonic() < deadline:
                context.check()
                with contextlib.suppress(TimeoutError):
                    return reply.result(0.05)
            raise BrowserGoneError

        try:
            tabs: list[str] = []
            while not tabs:
                targets = answer(self.devtools.send("Target.getTargets"))["targetInfos"]
                tabs = [target["targetId"] for target in targets if target["type"] == "page"]
            attached = self.devtools.send("Target.attachToTarget", targetId=tabs[0], flatten=True)
            session: str = answer(attached)["sessionId"]
            self.devtools.send("Browser.setDownloadBehavior", behavior="deny")
            for method, params in _tab_setup(self.launch):
                last = self.devtools.send(method, session, **params)
            answer(last)
        except BrowserGoneError:
            complaint = (self.scratch.path / "browser.log").read_text(errors="replace").strip()
            if self.is_sandboxed and "sandbox" in complaint.lower():
                log.info("this system does not allow Chromium's sandbox: %s", complaint)
                self.is_sandboxed = False
                self.devtools = self._spawn()
                return self._attach(context)
            raise HtmlVideoError(
                "render-failed",
                f"The browser {self.launch.program} did not start. {complaint[-400:]}".strip(),
                f"Run `{SETUP_COMMAND}`, or name another with HTML_VIDEO_BROWSER.",
            ) from None
        return session


def _tab_setup(launch: Launch) -> list[tuple[str, dict[str, Any]]]:
    width, height = launch.size
    metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
    return [
        *([] if launch.xvfb else [("Emulation.setDeviceMetricsOverride", metrics)]),
        ("Page.enable", {}),
        *(
            [("Page.setFontFamilies", {"fontFamilies": _LINUX_FONTS})]
            if sys.platform == "linux"
            else []
        ),
        ("Runtime.enable", {}),
        ("Log.enable", {}),
        ("Network.enable", {"maxTotalBufferSize": 0, "maxResourceBufferSize": 0}),
        ("Fetch.enable", {"patterns": [{"urlPattern": "http*"}]}),
        ("Runtime.addBinding", {"name": REPORT_BINDING}),
        ("Emulation.setFocusEmulationEnabled", {"enabled": True}),
        ("Emulation.setTimezoneOverride", {"timezoneId": "UTC"}),
        ("Emulation.setLocaleOverride", {"locale": "en-US"}),
        (
            "Emulation.setEmulatedMedia",
            {
                "features": [
                    {"name": "prefers-color-scheme", "value": "light"},
                    {"name": "prefers-reduced-motion", "value": "no-preference"},
                ]
            },
        ),
        (
            "Target.setAutoAttach",
            {"autoAttach": True, "waitForDebuggerOnStart": True, "flatten": True},
        ),
        ("Page.addScriptToEvaluateOnNewDocument", {"source": runtime_script(launch.page_date)}),
    ]


def _with_pipes(command: list[str], reads: int, writes: int) -> tuple[list[str], dict[str, Any]]:
    """The command and `Popen` options that give Chromium its two ends of the DevTools pipes."""
    if sys.platform == "win32":
        import msvcrt

        handles = [msvcrt.get_osfhandle(descriptor) for descriptor in (reads, writes)]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        startup = subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles})
        return [*command, "--remote-debugging-io-pipes={},{}".format(*handles)], {
            "startupinfo": startup
        }
    # Chromium wants descriptors 3 and 4, and Popen can only place 0, 1 and 2.
    move = 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null'
    return ["/bin/sh", "-c", move, "sh", *command], {"stdin": reads, "stdout": writes}


def _memory_folder() -> Path | None:
    """Shared memory, unless it is as small as a container's often is."""
    folder = Path("/dev/shm")
    is_roomy = os.access(folder, os.W_OK) and shutil.disk_usage(folder).free > 2 * 2**30
    return folder if is_roomy else None
