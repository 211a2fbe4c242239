"""Waits that Ctrl-C can end."""

import asyncio
import concurrent.futures
import threading
from collections.abc import Awaitable, Callable
from typing import TypeVar

import anyio
from anyio.from_thread import start_blocking_portal

from html_video_hookspecs import Context

Value = TypeVar("Value")


def run_until_cancelled(work: Callable[[], Awaitable[Value]], context: Context) -> Value:
    async def watch() -> None:
        while True:
            context.check()
            await anyio.sleep(0.05)

    async def watched() -> Value:
        async with anyio.create_task_group() as group:
            group.start_soon(watch)
            value = await work()
            group.cancel_scope.cancel()
        return value

    try:
        with start_blocking_portal() as portal:  # The caller may have an event loop of its own.
            return portal.call(watched)
    except ExceptionGroup as group:
        raise first_cause(group) from None


def first_cause(error: Exception) -> Exception:
    """Each task group on its way out wraps an error once more."""
    return first_cause(error.exceptions[0]) if isinstance(error, ExceptionGroup) else error


async def read_line() -> str:
    """From stdin, on a thread that does not keep the program alive. Empty at its end."""
    line: concurrent.futures.Future[str] = concurrent.futures.Future()

    def read() -> None:
        line.set_running_or_notify_cancel()
        try:
            # Unbuffered, since Python aborts if it exits while a thread holds sys.stdin's lock.
            with open(0, "rb", buffering=0, closefd=False) as stdin:
                line.set_result(stdin.readline().decode(errors="replace"))
        except OSError:
            line.set_result("")

    threading.Thread(target=read, daemon=True).start()
    return await asyncio.wrap_future(line)
