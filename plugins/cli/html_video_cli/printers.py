"""Output for programs."""

import json
import sys
from typing import Any, Protocol

from html_video_core import to_json
from html_video_hookspecs import HtmlVideoError, Progress


class Printer(Protocol):
    def progress(self, progress: Progress) -> None: ...
    def result(self, command: str, document: dict[str, Any]) -> None: ...
    def failure(self, error: HtmlVideoError) -> None: ...


class JsonPrinter:
    """Exactly one document."""

    def __init__(self) -> None:
        self._stdout = sys.stdout

    def progress(self, progress: Progress) -> None:
        pass

    def result(self, command: str, document: dict[str, Any]) -> None:
        print(json.dumps(document, indent=2), file=self._stdout)

    def failure(self, error: HtmlVideoError) -> None:
        self.result("", error.as_json())


class JsonLinesPrinter(JsonPrinter):
    """Progress lines, then one of type `done`."""

    def progress(self, progress: Progress) -> None:
        self._line({"type": "progress", **to_json(progress)})

    def result(self, command: str, document: dict[str, Any]) -> None:
        self._line({"type": "done", **document})

    def _line(self, document: dict[str, Any]) -> None:
        print(json.dumps(document, separators=(",", ":")), file=self._stdout, flush=True)
