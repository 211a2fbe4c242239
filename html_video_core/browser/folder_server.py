"""Serves a folder on loopback, for an engine that brings its own browser."""

import contextlib
import secrets
import socket
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from html_video_hookspecs import Source

from .site import Site

if TYPE_CHECKING:
    from werkzeug.wrappers import Request, Response


class ServedFolder(Site):
    """The secret is in the path, since only a browser is sure to resolve a made-up host name."""

    def __init__(self, folder: Path, port: int) -> None:
        super().__init__(Source("", folder / "index.html", folder), (), (), folder)
        self.host = f"127.0.0.1:{port}"
        self._prefix = f"/{secrets.token_hex(16)}"
        self.origin = f"http://{self.host}{self._prefix}"

    def locate(self, path: str) -> Path | None:
        prefix, rest = path[: len(self._prefix)], path[len(self._prefix) :]
        return (
            super().locate(rest)
            if secrets.compare_digest(prefix.encode(), self._prefix.encode())
            else None
        )

    def respond(self, request: "Request") -> "Response":
        response = super().respond(request)
        del response.headers["Content-Security-Policy"]  # That browser plays media itself.
        return response


@contextlib.contextmanager
def serve_folder(folder: Path) -> Iterator[ServedFolder]:
    """Its `origin` is the folder's URL, and `origin + name(file)` that of any other file."""
    from .server import PageServer

    with socket.create_server(("127.0.0.1", 0)) as listener, PageServer(listener) as server:
        server.site = served = ServedFolder(folder.resolve(), server.address[1])
        yield served
