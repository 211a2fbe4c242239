"""Runs render tasks on a Dask cluster."""

import itertools
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from html_video_hookspecs import Context, HtmlVideoError, hookimpl

html_video_api = 1

# Enough to keep each worker busy, without filling the cluster's memory with finished videos.
_TASKS_FOR_EACH_THREAD = 2


@hookimpl
def map_on_cluster(
    address: str, function: Callable[[Any], Any], tasks: Sequence[Any], context: Context
) -> Iterator[tuple[int, Any]]:
    import distributed

    try:
        client: Any = distributed.Client(
            address, timeout=context.settings.stall_timeout, set_as_default=False
        )
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise HtmlVideoError(
            "invalid-input",
            f"Cannot reach the cluster at {address}: {error}",
            "Check the address, and Dask's TLS settings.",
        ) from None
    with client:
        waiting, running = enumerate(tasks), dict[Any, int]()
        while True:
            room = _TASKS_FOR_EACH_THREAD * max(1, sum(client.nthreads().values())) - len(running)
            running |= {
                client.submit(function, task, pure=False): index
                for index, task in itertools.islice(waiting, max(0, room))
            }
            if not running:
                return
            context.check()
            time.sleep(0.05)
            # A task whose worker dies goes back to pending, and Dask gives it to another.
            for future in [each for each in running if each.done()]:
                try:
                    answer = future.result(timeout=context.settings.stall_timeout)
                except TimeoutError:
                    continue
                except Exception as error:
                    message = f"The cluster could not run a task: {type(error).__name__}: {error}"
                    raise HtmlVideoError(
                        "render-failed", message, "Install the same html-video on every worker."
                    ) from None
                yield running.pop(future), answer
