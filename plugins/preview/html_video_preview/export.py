"""A render in the background."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from html_video_core import HtmlVideo, to_json
from html_video_hookspecs import Progress

from .failures import as_coded


class Export:
    def __init__(
        self, app: HtmlVideo, params: dict[str, Any], on_change: Callable[[], None]
    ) -> None:
        self.state: dict[str, Any] = {"status": "running", **to_json(Progress("preparing", 0))}
        self.output: Path | None = None
        self.cancel = threading.Event()
        self._on_change = on_change
        self._thread = threading.Thread(target=self._run, args=[app, params], name="export")
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return bool(self.state["status"] == "running")

    def close(self) -> None:
        self.cancel.set()
        self._thread.join()

    def _run(self, app: HtmlVideo, params: dict[str, Any]) -> None:
        try:
            result = app.render(
                on_progress=lambda progress: self._become(self.state | to_json(progress)),
                cancel=self.cancel,
                **params,
            )
        except Exception as error:
            self._become(as_coded(error).as_json())
        else:
            self.output = result.output_path
            self._become(to_json(result))

    def _become(self, state: dict[str, Any]) -> None:
        self.state = state
        self._on_change()
