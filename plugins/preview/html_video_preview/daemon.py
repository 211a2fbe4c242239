"""The studio's process. It reads its orders from stdin, prints its address, and then only serves."""

import contextlib
import json
import logging
import os
import signal
import socket
import sys
import threading
from pathlib import Path
from typing import Any

import attrs
from werkzeug.serving import WSGIRequestHandler, make_server

from html_video_core import HtmlVideo, SourceRequest, from_json
from html_video_hookspecs import HtmlVideoError

from .guard import LOOPBACK, Guard
from .routes import Routes
from .session import Session

_POLL_SECONDS = 0.1


@attrs.frozen
class Orders:
    settings: dict[str, Any]
    port: int
    idle_timeout: float
    request: SourceRequest
    vars_file: Path | None


class _PromptHandler(WSGIRequestHandler):
    disable_nagle_algorithm = True


def serve(orders: Orders) -> None:
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    with contextlib.ExitStack() as stack:
        listener = stack.enter_context(_listen(orders.port))
        port = listener.getsockname()[1]
        app = stack.enter_context(HtmlVideo(**orders.settings))
        session = stack.enter_context(contextlib.closing(Session(app, orders.request)))
        if orders.request.source or orders.request.template:
            session.open(orders.request, orders.vars_file)
        guard = Guard(Routes(session).answer, port)
        server = make_server(
            LOOPBACK,
            port,
            guard,
            threaded=True,
            request_handler=_PromptHandler,
            fd=listener.fileno(),
        )
        _report({"url": guard.url, "engine": session.engine})
        threading.Thread(target=server.serve_forever, args=[_POLL_SECONDS], daemon=True).start()
        stack.callback(server.shutdown)
        session.begin()
        while not stop.wait(_POLL_SECONDS):
            session.follow_files()
            if session.is_working:
                guard.note_use()
            elif guard.idle_seconds > orders.idle_timeout:
                break


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise HtmlVideoError(
            "invalid-input",
            f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}.",
            "Give another --port, or none.",
        ) from None


def _report(answer: dict[str, Any]) -> None:
    """Closing the pipe is what lets the command return."""
    print(f"\n{json.dumps(answer)}", flush=True)
    with open(os.devnull, "r+b") as nothing:
        for descriptor in (0, 1, 2):
            os.dup2(nothing.fileno(), descriptor)


if __name__ == "__main__":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    logging.getLogger("werkzeug").disabled = True
    try:
        serve(from_json(json.load(sys.stdin), Orders, code="invalid-input", fix="Start it again."))
    except HtmlVideoError as error:
        _report(error.as_json())
