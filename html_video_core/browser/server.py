"""The loopback server that a browser loads its page from."""

import contextlib
import socket
import threading
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Self

from werkzeug.exceptions import Forbidden, HTTPException
from werkzeug.serving import WSGIRequestHandler, make_server
from werkzeug.wrappers import Request

if TYPE_CHECKING:
    from .site import Site


class _QuietHandler(WSGIRequestHandler):
    disable_nagle_algorithm = True

    def log(self, *arguments: Any) -> None:
        pass


class PageServer:
    """Serves `site` under its own host name, which is a secret, and refuses everything else."""

    def __init__(self, listener: socket.socket) -> None:
        self.site: Site | None = None
        self.address: tuple[str, int] = listener.getsockname()
        self._server = make_server(
            self.address[0],
            self.address[1],
            self._answer,
            threaded=True,
            request_handler=_QuietHandler,
            fd=listener.fileno(),
        )
        self._is_serving = True
        self._thread = threading.Thread(target=self._serve, name="page-server", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exc_info: object) -> None:
        # A last connection wakes the thread at once, where `shutdown` would wait out a poll.
        self._is_serving = False
        with contextlib.suppress(OSError):
            socket.create_connection(self.address).close()
        self._thread.join()
        self._server.server_close()

    def _serve(self) -> None:
        while self._is_serving:
            self._server.handle_request()

    def _answer(
        self, environ: dict[str, Any], start_response: Callable[..., Any]
    ) -> Iterable[bytes]:
        site = self.site
        try:
            if site is None or not site.is_own_host(environ.get("HTTP_HOST", "")):
                raise Forbidden
            return site.respond(Request(environ))(environ, start_response)
        except HTTPException as refusal:
            return refusal(environ, start_response)
