"""Answers a page's requests. The browser itself can reach no host but the page server."""

import base64
import functools
import urllib.parse
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any

from html_video_hookspecs import Context, HtmlVideoError, RenderJob

from .chromium import Chromium
from .monitor import Monitor
from .policy import BlockedError, NetworkPolicy
from .site import DOCUMENT_POLICY, Site

if TYPE_CHECKING:
    from .remote import Fetched, RemoteAssets

# The answer travels in one DevTools message. Footage does not come this way.
_MAX_ANSWER_BYTES = 64 * 2**20


class UnavailableError(Exception):
    """Its text is the reason."""


class Gateway:
    def __init__(
        self, browser: Chromium, site: Site, monitor: Monitor, job: RenderJob, context: Context
    ) -> None:
        self._browser, self._site, self._monitor = browser, site, monitor
        self._job, self._context = job, context
        self._threads = ThreadPoolExecutor(8, "gateway")

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def intercept(self, paused: dict[str, Any]) -> None:
        if paused["request"]["url"].startswith(f"{self._site.origin}/"):
            self._answer_from_site(paused["requestId"], paused["request"])
        elif not self._monitor.has_host:
            # From the page that this browser showed before.
            self._browser.send(
                "Fetch.failRequest", requestId=paused["requestId"], errorReason="Aborted"
            )
        else:
            self._threads.submit(self._answer, paused["requestId"], paused["request"])

    def file_at(self, url: str) -> Path:
        """A file with what the page would get from that address."""
        url = urllib.parse.urldefrag(url).url
        if url.startswith("file:"):
            raise UnavailableError("a page may not use file: addresses; give a path from the page")
        if not url.startswith(f"{self._site.origin}/"):
            try:
                return self._remote.fetch_file(url)
            except Exception as error:
                raise UnavailableError(self._explain(url, error)) from None
        if file := self._site.locate(urllib.parse.unquote(urllib.parse.urlsplit(url).path)):
            return file
        raise UnavailableError("status 404")

    @functools.cached_property
    def _remote(self) -> "RemoteAssets":
        from .remote import RemoteAssets  # Most pages need no HTTP client.

        policy = NetworkPolicy(self._job, self._context.settings.allow_hosts)
        return RemoteAssets(self._job, policy, self._site.scratch, self._context, self._note)

    def _note(self, fetched: "Fetched") -> None:
        self._site.files_loaded.add(fetched.body)
        self._monitor.is_live |= not fetched.is_lasting

    def _answer_from_site(self, request_id: str, request: dict[str, Any]) -> None:
        """A small file is handed over here, in half the time of a trip to the page server."""
        is_whole = request["method"] == "GET" and "range" not in map(str.lower, request["headers"])
        if is_whole and (small := self._site.small_file_at(request["url"])):
            self._fulfil(request_id, 200, *small)
        else:
            self._browser.send("Fetch.continueRequest", requestId=request_id)

    def _answer(self, request_id: str, request: dict[str, Any]) -> None:
        url, asked = request["url"], request["headers"]
        try:
            sent = b"".join(
                base64.b64decode(part["bytes"]) for part in request.get("postDataEntries", ())
            )
            fetched = self._remote.fetch(url, request["method"], asked, sent or None)
            if fetched.body.is_file() and fetched.body.stat().st_size > _MAX_ANSWER_BYTES:
                raise UnavailableError(f"it is over the limit of {_MAX_ANSWER_BYTES // 2**20} MiB")
            body = fetched.body.read_bytes() if fetched.body.is_file() else b""
        except Exception as error:  # Whatever it is, the page must get an answer.
            self._monitor.reasons[url] = self._explain(url, error)
            self._browser.send("Fetch.failRequest", requestId=request_id, errorReason="Failed")
            return
        headers = fetched.headers | {"content-security-policy": DOCUMENT_POLICY}
        if "access-control-allow-origin" in headers:
            headers["access-control-allow-origin"] = asked.get("Origin", "*")
        self._fulfil(request_id, fetched.status, headers, body)

    def _fulfil(self, request_id: str, status: int, headers: dict[str, str], body: bytes) -> None:
        self._browser.send(
            "Fetch.fulfillRequest",
            requestId=request_id,
            responseCode=status,
            responsePhrase="-",
            responseHeaders=[{"name": name, "value": value} for name, value in headers.items()],
            body=base64.b64encode(body).decode(),
        )

    def _explain(self, url: str, error: Exception) -> str:
        if isinstance(error, BlockedError):
            fix = f"If you trust it, pass --allow-host {urllib.parse.urlsplit(url).netloc}."
            self._monitor.warn(
                "request-blocked", f"A request to {url[:200]} was blocked: {error}.", fix
            )
            return f"blocked, since {error}. {fix}"
        self._monitor.is_live = True
        if not isinstance(error, HtmlVideoError):
            self._monitor.warn("request-failed", f"The request for {url[:200]} failed: {error}")
        return str(error)
