"""One load of a page in a browser, and the waiting that driving it takes."""

import json
import shutil
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent import futures
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from html_video_hookspecs import Context, HtmlVideoError, Library, RenderJob

from .chromium import REPORT_BINDING, Chromium
from .devtools import BrowserGoneError, DevToolsError
from .gateway import Gateway
from .media_service import MediaService
from .monitor import Monitor, crashed
from .scripts import runtime_script
from .site import Site


class Tab:
    def __init__(
        self,
        browser: Chromium,
        job: RenderJob,
        context: Context,
        scripts: Sequence[Path],
        earlier: "Tab | None" = None,
    ) -> None:
        """It takes over the origin and the host page of an `earlier` one."""
        self.browser = browser
        scratch = Path(tempfile.mkdtemp(dir=browser.scratch.path))
        libraries = context.collect("share_libraries", Library)
        self.site: Site = Site(
            job.source, libraries, scripts, scratch, earlier.site.host if earlier else None
        )
        self.monitor: Monitor = Monitor(self.site, allow_missing_assets=job.allow_missing_assets)
        self._gateway = Gateway(browser, self.site, self.monitor, job, context)
        self.media = MediaService(self.site, self._gateway, self.monitor, lossy=job.lossy)
        self._context = context
        self._host_loaded: Future[None] = Future()
        if earlier:
            self.monitor.host_frame = earlier.monitor.host_frame
            self._host_loaded.set_result(None)

    def open_host(self) -> None:
        browser = self.browser
        browser.server.site = self.site
        browser.devtools.listener = self._hear
        # A page can set them for a wider domain than its own.
        browser.send("Network.clearBrowserCookies")
        if self._host_loaded.done():
            return
        browser.send("Page.navigate", url=self.site.host_url)
        self.wait(self._host_loaded, "the browser to start")
        # Frames inherit this. The runtime moves each animation by hand.
        browser.send("Animation.setPlaybackRate", playbackRate=0)

    def close(self) -> None:
        self.browser.devtools.listener = None
        self.browser.server.site = None
        self._gateway.close()
        self.media.close()
        shutil.rmtree(self.site.scratch, ignore_errors=True)

    def begin(self, function: str, *arguments: object) -> Future[Any]:
        """Call a function of the host page. `finish` gives its result."""
        # Text, parsed there: as a literal, a key named __proto__ would not be data.
        expression = f"host.{function}(...JSON.parse({json.dumps(json.dumps(arguments))}))"
        return self.browser.send(
            "Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True
        )

    def finish(self, reply: Future[Any], what: str) -> Any:
        answer = self.wait(reply, what)
        self.monitor.require_healthy()
        if details := answer.get("exceptionDetails"):
            raise HtmlVideoError(
                "render-failed",
                self.monitor.describe_exception(details),
                "Correct the page's script.",
            )
        return answer["result"].get("value")

    def call(self, function: str, *arguments: object, what: str) -> Any:
        return self.finish(self.begin(function, *arguments), what)

    def wait(self, reply: Future[Any], what: str) -> Any:
        self.until(lambda: bool(futures.wait([reply], 0.05).done), what)
        try:
            return reply.result()
        except DevToolsError as error:
            self.monitor.require_healthy()
            if isinstance(error, BrowserGoneError):
                raise crashed() from None
            raise HtmlVideoError(
                "render-failed", f"Waiting for {what}, the browser said: {error}", "Render again."
            ) from None

    def wait_for_network(self) -> None:
        self.until(lambda: not self.monitor.in_flight, "a download", 0.001)

    def until(self, is_done: Callable[[], bool], what: str, interval: float = 0) -> None:
        """Poll, and stop for a failure, a cancellation or a stall."""
        since = time.monotonic()
        while not is_done():
            self.require_patience(since, what)
            time.sleep(interval)

    def require_patience(self, since: float, what: str) -> None:
        if not self.browser.devtools.is_open:
            raise crashed()
        if self.monitor.fatal:
            raise self.monitor.fatal
        limit = self._context.settings.stall_timeout
        try:
            self._context.check()
            if time.monotonic() - since > limit:
                raise HtmlVideoError(
                    "render-timeout",
                    f"The page made no progress for {limit:g} s.",
                    "Correct the page. If it is only slow, raise HTML_VIDEO_STALL_TIMEOUT.",
                )
        except HtmlVideoError as error:
            if error.code != "render-timeout":
                raise
            self.monitor.require_healthy()
            message = f"{error.message} It was waiting for {self._holdup() or what}."
            raise HtmlVideoError(error.code, message, error.fix) from None

    def _holdup(self) -> str:
        try:
            answer = self.begin("composition?.waitingFor").result(1)
        except TimeoutError:
            return "a script that does not end (an endless loop?)"
        except DevToolsError:
            return ""
        loading = [self.site.describe(url) for _, url in list(self.monitor.in_flight.values())]
        waits = [*loading, *(answer["result"].get("value") or ())]
        return ", ".join(list(dict.fromkeys(waits))[:5]).replace(self.site.origin, "")

    def _hear(self, method: str, params: dict[str, Any], session: str | None) -> None:
        if method == "Fetch.requestPaused":
            self._gateway.intercept(params)
        elif method == "Target.attachedToTarget":
            self._watch_worker(params["sessionId"], params["targetInfo"]["type"])
        elif method == "Debugger.paused":
            self._start_worker(session)
        elif self._host_loaded.done() or (
            method == "Page.frameNavigated" and params["frame"]["url"] == self.site.host_url
        ):
            self.monitor.hear(method, params)
        elif method == "Page.loadEventFired" and self.monitor.has_host:
            self._host_loaded.set_result(None)

    def _watch_worker(self, session: str, kind: str) -> None:
        send = self.browser.devtools.send
        send("Runtime.enable", session)
        send("Runtime.addBinding", session, name=REPORT_BINDING)
        if kind == "worker":  # Until its script is about to run, it has no timers to replace.
            send("Debugger.enable", session)
            send(
                "Debugger.setInstrumentationBreakpoint",
                session,
                instrumentation="beforeScriptExecution",
            )
        send("Runtime.runIfWaitingForDebugger", session)

    def _start_worker(self, session: str | None) -> None:
        send = self.browser.devtools.send
        send("Runtime.evaluate", session, expression=runtime_script(self.browser.launch.page_date))
        send("Debugger.disable", session)
