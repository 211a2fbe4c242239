"""Listens to a page: what it is loading, what failed to load, and what it threw."""

import json
import re
import urllib.parse
from collections.abc import Callable
from typing import Any

from html_video_hookspecs import Finding, HtmlVideoError

from .site import OWN_PREFIX, Site

_ASSET_KINDS = {
    "Script": "script",
    "Stylesheet": "stylesheet",
    "Image": "image",
    "Font": "font",
    "Document": "frame",
}
_NEVER_FINISH = {"EventSource", "Media", "Preflight"}

Params = dict[str, Any]


class Monitor:
    """Its `hear` runs on the DevTools thread. The rendering thread reads the rest."""

    def __init__(self, site: Site, *, allow_missing_assets: bool) -> None:
        self.requests_begun = 0
        self.in_flight: dict[str, tuple[str, str]] = {}
        self.reasons: dict[str, str] = {}
        """Why the renderer refused or failed to fetch a URL."""
        self.findings: dict[Finding, None] = {}
        self.is_live = False
        """It has had an answer that another render might not get."""
        self.fatal: HtmlVideoError | None = None
        self.report_handlers: dict[str, Callable[[Params], None]] = {
            "missing": lambda report: self.note_missing(
                report["what"], report["url"], report["reason"]
            ),
            "glyphs": self._note_boxes,
            "warning": lambda report: self.warn(str(report["code"]), str(report["message"])),
        }
        self._site = site
        self._allow_missing_assets = allow_missing_assets
        self._missing: dict[str, str] = {}
        self._remedy = "Correct the address or add the file."
        self._exceptions: dict[int, str] = {}
        self.host_frame: str | None = None
        self._has_navigated = False

    @property
    def has_host(self) -> bool:
        return self.host_frame is not None

    def hear(self, method: str, params: Params) -> None:
        match method:
            case "Network.requestWillBeSent":
                self._begin(params)
            case "Network.responseReceived" if params["response"]["status"] >= 400:
                self._fail(params["requestId"], f"status {params['response']['status']}")
            case "Network.loadingFailed" if not params.get("canceled"):
                self._fail(params["requestId"], params.get("blockedReason") or params["errorText"])
            case "Network.loadingFinished" | "Network.loadingFailed":
                self.in_flight.pop(params["requestId"], None)
            case "Runtime.exceptionThrown":
                details = params["exceptionDetails"]
                self._exceptions[details["exceptionId"]] = self.describe_exception(details)
            case "Runtime.exceptionRevoked":
                self._exceptions.pop(params["exceptionId"], None)
            case "Runtime.bindingCalled":
                self._take_report(params["payload"])
            case "Log.entryAdded":
                self._read_log(params["entry"])
            case "Page.frameNavigated":
                self._navigated(params["frame"])
            case "Network.webSocketCreated":
                self.is_live = True
            case "Inspector.targetCrashed":
                self.fatal = crashed()

    def require_healthy(self) -> None:
        """Raise what has gone wrong. A missing script comes first, as the cause of what it breaks."""
        if self.fatal:
            raise self.fatal
        if self._missing and not self._allow_missing_assets:
            raise HtmlVideoError.listing(
                "asset-missing",
                list(self._missing.values()),
                f"{self._remedy} --allow-missing-assets renders without it.",
            )
        if self._exceptions:
            error = HtmlVideoError.listing(
                "render-failed", list(self._exceptions.values()), "Correct the page's script."
            )
            error.diagnostics += list(self.findings)
            raise error

    def note_missing(self, what: str, url: str, reason: str) -> None:
        name = self._site.describe(url)
        if url in self._missing or re.search(r"/favicon\.\w+$", url):
            return
        if reason == "status 404" and url.startswith(self._site.origin):
            reason = "there is no such file that the page may read"
        self._missing[url] = f"The {what} {name} did not load: {self.reasons.get(url, reason)}"
        self.warn("asset-missing", self._missing[url], "Correct the address or add the file.")

    def warn(self, code: str, message: str, fix: str | None = None) -> None:
        if len(self.findings) < 200:
            self.findings[Finding("warning", code, message, fix)] = None

    def describe_exception(self, details: Params) -> str:
        thrown = details.get("exception", {})
        text = str(thrown.get("description") or thrown.get("value") or details["text"])
        message, _, trace = text.partition("\n    at ")
        place = re.search(r"(https?://\S+?):(\d+):\d+", trace)
        url, line = (
            (place[1], place[2]) if place else (details.get("url"), details["lineNumber"] + 1)
        )
        where = f" at {self._site.describe(url)}:{line}" if url and "://" in url else ""
        return f"The page threw {message.replace(self._site.origin, '')[:1000]}{where}"

    def _note_boxes(self, report: Params) -> None:
        names = ", ".join(f"{text} (U+{ord(text):04X})" for text in report["characters"])
        self._missing[names] = f"No font has {names}, which would show as boxes"
        self._remedy = (
            "Run `html-video setup` for fallback fonts, or give the page a font that has them."
        )
        self.warn("missing-glyphs", self._missing[names], self._remedy)

    def _begin(self, params: Params) -> None:
        url, kind = params["request"]["url"], params.get("type", "Other")
        is_runtime_call = url.startswith(self._site.origin + OWN_PREFIX) and "/files/" not in url
        # A worker's script has no loader, and its end is told to the worker instead.
        if (
            kind not in _NEVER_FINISH
            and not is_runtime_call
            and (params["loaderId"] or kind != "Script")
        ):
            self.in_flight[params["requestId"]] = (kind, url)
            self.requests_begun += 1

    def _fail(self, request_id: str, reason: str) -> None:
        kind, url = self.in_flight.get(request_id, ("", ""))
        if kind in _ASSET_KINDS:
            self.note_missing(_ASSET_KINDS[kind], url, reason)
        elif url and url not in self.reasons and kind != "Other":
            self.warn(
                "request-failed", f"The request for {self._site.describe(url)} failed: {reason}"
            )
        self.in_flight.pop(request_id, None)

    def _take_report(self, payload: str) -> None:
        try:
            report = json.loads(payload)
            self.report_handlers[report["kind"]](report)
        except (ValueError, LookupError, TypeError) as error:  # Any script can call the binding.
            self.fatal = HtmlVideoError(
                "render-failed",
                f"The page sent a report that makes no sense: {error!r}",
                "Leave htmlVideoReport alone.",
            )

    def _read_log(self, entry: Params) -> None:
        """What the browser refuses by itself shows only in its log."""
        text = entry["text"]
        if match := re.match(r"Not allowed to load local resource: (\S+)", text):
            self.note_missing(
                "file", match[1], "a page may not use file: addresses; give a path from the page"
            )
        elif match := re.match(r"WebSocket connection to '(\S+)' failed", text):
            host = urllib.parse.urlsplit(match[1]).netloc
            self.warn(
                "request-blocked",
                f"The WebSocket to {match[1]} was blocked or failed.",
                f"If you trust it, pass --allow-host {host}.",
            )
        elif match := re.match(r"Failed to decode downloaded font: (\S+)", text):
            self.note_missing("font", match[1], "it is not a font file")
        elif match := re.match(r"Refused to (?:apply|execute) (\w+) from '(\S+)'", text):
            self.note_missing(match[1], match[2], "the file is of another type")

    def _navigated(self, frame: Params) -> None:
        if "parentId" not in frame and self.host_frame is None:
            self.host_frame = frame["id"]
        elif frame.get("parentId") == self.host_frame and not self._has_navigated:
            self._has_navigated = True
        elif frame.get("parentId") in (None, self.host_frame):
            self.fatal = HtmlVideoError(
                "render-failed",
                f"The page left for {self._site.describe(frame['url'])}.",
                "Render that page itself, or remove the redirect or reload.",
            )


def crashed() -> HtmlVideoError:
    return HtmlVideoError(
        "render-failed",
        "The browser crashed or was ended.",
        "Render again. If it repeats, memory may be short: lower --workers or --resolution.",
    )
