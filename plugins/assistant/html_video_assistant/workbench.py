"""The tools of a child `html-video mcp`, bound to one storyboard and one conversation."""

import base64
import contextlib
import sys
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any

import attrs
from mcp import Client, ConnectionClosedError, MCPError, StdioServerParameters, types

from html_video_core import to_json
from html_video_hookspecs import Context, HtmlVideoError

from .account import environment_without_keys
from .journal import Ran, Snapshot
from .pictures import Picture
from .transcript import Tool
from .waiting import first_cause

EDIT, UNDO, REDO = "storyboard_edit", "storyboard_undo", "storyboard_redo"
CHANGES = (EDIT, UNDO, REDO)
PICTURES = ("frame", "contact_sheet")
RENDER = "render"

# These make files that undo would not take back, or whose names nobody has confirmed.
_WITHHELD_TOOLS = ("new", "storyboard_create")
_WITHHELD_OPTIONS = ("batch", "subtitle_mode")
_BOUND_OPTIONS = ("file", "labelled", "all")


@attrs.frozen
class Outcome:
    ran: Ran
    document: dict[str, Any]
    picture: Picture | None

    def require_ok(self) -> None:
        if not self.ran.ok:
            raise HtmlVideoError(*(self.document[key] for key in ("error", "message", "fix")))


@attrs.frozen
class Workbench:
    _client: Client
    _served: dict[str, types.Tool]
    storyboard: Path
    _label: str

    def tools(self) -> dict[str, Tool]:
        """As a model is offered them."""
        return {
            name: _offered(tool)
            for name, tool in self._served.items()
            if name not in _WITHHELD_TOOLS
        }

    async def call(
        self,
        tool: str,
        arguments: dict[str, Any],
        on_progress: Callable[[int], None] | None = None,
    ) -> Outcome:
        async def report(progress: float, total: float | None, message: str | None) -> None:
            if on_progress:
                on_progress(round(progress))

        picture = None
        try:
            result = await self._client.call_tool(
                tool, self._bound(tool, arguments), progress_callback=report
            )
        except ConnectionClosedError:
            raise
        except MCPError as error:
            fix = "Try another way."
            ok, document = False, HtmlVideoError("render-failed", str(error), fix).as_json()
        else:
            ok, document = not result.is_error, result.structured_content
            for block in result.content:
                if isinstance(block, types.ImageContent):
                    picture = Picture.from_png(base64.b64decode(block.data))
        ran = Ran(
            tool,
            arguments,
            ok,
            picture.sha256 if picture else None,
            Snapshot.of(self.storyboard).sha256 if ok and tool in CHANGES else None,
            document.get("output_path"),
        )
        return Outcome(ran, document, picture)

    def _bound(self, tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
        options = self._served[tool].input_schema["properties"] if tool in self._served else {}
        bound = {"file": str(self.storyboard), "labelled": self._label}
        bound["label"] = f"{self._label} {arguments.get('label', '')}"
        if not arguments.keys() & {"source", "template"}:
            bound["source"] = str(self.storyboard)
        return arguments | {name: value for name, value in bound.items() if name in options}


@contextlib.asynccontextmanager
async def open_workbench(
    storyboard: Path,
    label: str,
    context: Context,
    *,
    allow: str,
    redact: Callable[[str], str] = str,
) -> AsyncIterator[Workbench]:
    settings = {
        f"HTML_VIDEO_{name.upper()}": ",".join(value) if isinstance(value, list) else str(value)
        for name, value in to_json(context.settings).items()
        if value is not None
    }
    environment = {name: redact(value) for name, value in environment_without_keys().items()}
    server = StdioServerParameters(
        command=sys.executable,
        # Without -P, a project's own .py files would be imported in place of the libraries.
        args=["-P", "-m", "html_video_core", "mcp", "--allow", allow],
        cwd=context.cwd,
        env=environment | settings,
    )
    try:
        async with Client(server) as client:
            served = {tool.name: tool for tool in (await client.list_tools()).tools}
            yield Workbench(client, served, storyboard, label)
    except Exception as error:
        if not isinstance(first_cause(error), ConnectionClosedError):
            raise
        raise HtmlVideoError(
            "render-failed",
            "The assistant's `html-video mcp` stopped, or did not start. No edit is half made.",
            "Check that `html-video list-plugins` shows mcp as loaded, and try again.",
        ) from None


def _offered(tool: types.Tool) -> Tool:
    options = {
        name: option
        for name, option in tool.input_schema["properties"].items()
        if name not in (*_WITHHELD_OPTIONS, *_BOUND_OPTIONS)
    }
    required = [name for name in tool.input_schema["required"] if name in options]
    if "source" in options:
        options["source"] = options["source"] | {
            "description": "A clip, a page or a project. Leave it out for the storyboard."
        }
    if tool.name in (UNDO, REDO):
        required.append("asked")
        options["asked"] = {
            "type": "string",
            "description": "The exact words in the person's latest message that ask for this.",
        }
    schema = tool.input_schema | {"properties": options, "required": required}
    return Tool(tool.name, tool.description or "", schema)
