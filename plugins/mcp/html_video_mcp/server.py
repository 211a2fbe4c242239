"""Runs the tools for a client, on the official SDK."""

import asyncio
import base64
import contextlib
import json
import signal
import sys
import threading
from importlib import metadata
from typing import Any

import attrs
from mcp import types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server

from html_video_core import HtmlVideo, to_json
from html_video_hookspecs import Context, HtmlVideoError, Progress

from .tools import PICTURE_ACTIONS, Tool, offered_tools

_INSTRUCTIONS = (
    "Makes videos from templates and web pages. Search, inspect the template, fill in vars, look with "
    "frame or contact_sheet, run check, and only then render. Paths stay inside the working directory."
)


def run_server(permissions: set[str], context: Context) -> None:
    # The SDK reads stdin on a thread that nothing can interrupt. The janitors clean up after us.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    settings = to_json(context.settings)
    # The SDK takes the real stdout for itself, and sends stray output to stderr.
    with (
        HtmlVideo(cwd=context.cwd, confine=True, **settings) as app,
        contextlib.redirect_stdout(sys.__stdout__),
    ):
        asyncio.run(_Tools(app, offered_tools(app, permissions)).serve())


@attrs.frozen
class _Tools:
    app: HtmlVideo
    tools: dict[str, Tool]

    async def serve(self) -> None:
        server: Server[Any] = Server(
            "html-video",
            version=metadata.version("html-video"),
            instructions=_INSTRUCTIONS,
            on_list_tools=self._list,
            on_call_tool=self._call,
        )
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    async def _list(
        self, _request: ServerRequestContext[Any], _params: object
    ) -> types.ListToolsResult:
        return types.ListToolsResult(
            tools=[
                types.Tool(
                    name=name,
                    description=tool.description,
                    input_schema=tool.schema,
                    annotations=types.ToolAnnotations(
                        read_only_hint=tool.permission in ("read", "look")
                        and "output" not in tool.schema["properties"]
                    ),
                )
                for name, tool in self.tools.items()
            ]
        )

    async def _call(
        self, request: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        loop, cancel, last = asyncio.get_running_loop(), threading.Event(), -1

        def on_progress(progress: Progress) -> None:
            nonlocal last
            if (
                progress.pct > last and not cancel.is_set()
            ):  # The protocol wants it to rise each time.
                last = progress.pct
                asyncio.run_coroutine_threadsafe(
                    request.session.report_progress(progress.pct, 100, progress.stage), loop
                )

        try:
            tool, arguments = self._permitted(params.name, params.arguments or {})
            result = await asyncio.to_thread(
                self.app.call, tool.action, on_progress=on_progress, cancel=cancel, **arguments
            )
        except HtmlVideoError as error:
            return _reply(error.as_json(), is_error=True)
        finally:
            cancel.set()  # If the client has cancelled, this is what stops the work.
        return _reply(to_json(result), picture=getattr(result, "png", None))

    def _permitted(self, name: str, arguments: dict[str, Any]) -> tuple[Tool, dict[str, Any]]:
        if name not in self.tools:
            raise HtmlVideoError(
                "invalid-input",
                f"This server does not allow {name}.",
                f"Its tools are {', '.join(self.tools)}.",
            )
        tool = self.tools[name]
        if unknown := arguments.keys() - tool.schema["properties"].keys():
            raise HtmlVideoError(
                "invalid-input",
                f"{name} takes no {', '.join(sorted(unknown))} here.",
                "See the tool's schema.",
            )
        return tool, arguments | (
            {"save": "output" in arguments} if tool.action in PICTURE_ACTIONS else {}
        )


def _reply(
    document: dict[str, Any], *, picture: bytes | None = None, is_error: bool = False
) -> types.CallToolResult:
    content: list[types.ContentBlock] = [
        types.TextContent(text=json.dumps(document, ensure_ascii=False))
    ]
    if picture:
        content.append(
            types.ImageContent(data=base64.b64encode(picture).decode(), mime_type="image/png")
        )
    return types.CallToolResult(content=content, structured_content=document, is_error=is_error)
