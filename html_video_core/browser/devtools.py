"""The Chrome DevTools Protocol over a pair of pipes.

Playwright could carry these calls, but its driver takes longer to start than the browser does.
"""

import contextlib
import itertools
import json
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import IO, Any

Listener = Callable[[str, dict[str, Any], str | None], None]


class DevToolsError(Exception):
    """The browser refused a call."""


class BrowserGoneError(DevToolsError):
    """The browser has ended."""


class DevTools:
    """`listener(method, params, session)` runs on the reading thread, and must not wait."""

    def __init__(self, commands: IO[bytes], replies: IO[bytes]) -> None:
        self.listener: Listener | None = None
        self.is_open = True
        self._commands = commands
        self._replies = replies
        self._ids = itertools.count(1)
        self._pending: dict[int, Future[Any]] = {}
        self._write_lock = threading.Lock()
        threading.Thread(target=self._read, name="devtools", daemon=True).start()

    def send(self, method: str, session: str | None = None, /, **params: Any) -> Future[Any]:
        reply: Future[Any] = Future()
        call_id = next(self._ids)
        message = {"id": call_id, "method": method, "params": params}
        data = json.dumps(message | {"sessionId": session} if session else message).encode() + b"\0"
        with self._write_lock:
            if not self.is_open:
                reply.set_exception(BrowserGoneError())
                return reply
            self._pending[call_id] = reply
            with contextlib.suppress(OSError):  # The reader sees the end too, and fails the call.
                self._commands.write(data)
                self._commands.flush()
        return reply

    def _read(self) -> None:
        unfinished: list[bytes] = []
        try:
            while chunk := self._replies.read(2**20):
                *ends, rest = chunk.split(b"\0")
                for end in ends:
                    self._dispatch(json.loads(b"".join([*unfinished, end])))
                    unfinished.clear()
                unfinished.append(rest)
        finally:
            with self._write_lock:
                self.is_open = False
            for reply in self._pending.values():
                reply.set_exception(BrowserGoneError())
            for pipe in (self._replies, self._commands):
                with contextlib.suppress(OSError):
                    pipe.close()

    def _dispatch(self, message: dict[str, Any]) -> None:
        if "id" not in message:
            if listener := self.listener:
                listener(message["method"], message.get("params", {}), message.get("sessionId"))
        elif "error" in message:
            self._pending.pop(message["id"]).set_exception(
                DevToolsError(message["error"]["message"])
            )
        else:
            self._pending.pop(message["id"]).set_result(message["result"])
