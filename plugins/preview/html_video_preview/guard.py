"""Lets in only the studio's own page."""

import secrets
import time
from collections.abc import Callable, Iterable
from typing import Any

from werkzeug.wrappers import Request, Response

LOOPBACK = "127.0.0.1"

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; frame-src 'none'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """The token is the path's first part. A cookie would go to every other port of the machine."""

    def __init__(self, answer: Callable[[Request], Response], port: int) -> None:
        self._answer = answer
        self._token = secrets.token_urlsafe(24)
        self._hosts = {f"{LOOPBACK}:{port}", f"localhost:{port}"}
        self._last_use = time.monotonic()
        self.url = f"http://{LOOPBACK}:{port}/{self._token}/"

    @property
    def idle_seconds(self) -> float:
        return time.monotonic() - self._last_use

    def note_use(self) -> None:
        self._last_use = time.monotonic()

    def __call__(
        self, environ: dict[str, Any], start_response: Callable[..., Any]
    ) -> Iterable[bytes]:
        token, slash, path = environ["PATH_INFO"].removeprefix("/").partition("/")
        host = environ.get("HTTP_HOST")
        if (
            host in self._hosts
            and environ.get("HTTP_ORIGIN") in (None, f"http://{host}")
            and secrets.compare_digest(token.encode(), self._token.encode())
            and slash
        ):
            self.note_use()
            response = self._answer(Request(environ | {"PATH_INFO": f"/{path}"}))
            self.note_use()
        else:
            response = Response("Open the whole address that `html-video preview` printed.\n", 403)
        response.headers.update(_HEADERS)
        if not response.cache_control.private:
            response.headers["Cache-Control"] = "no-store"
        return response(environ, start_response)
