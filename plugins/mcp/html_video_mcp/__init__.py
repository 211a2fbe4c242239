"""A Model Context Protocol server, as one more face on the actions."""

from collections.abc import Iterable

import attrs

from html_video_hookspecs import Action, Context, hookimpl, option

html_video_api = 1


@attrs.frozen
class ServeRequest:
    allow: str = option("read,edit,look,export", "What the client may do.", metavar="A,B")


def serve(request: ServeRequest, context: Context) -> None:
    """Serve the actions to an MCP client over stdio."""
    from .tools import parse_permissions

    permissions = parse_permissions(request.allow)

    from .server import run_server

    run_server(permissions, context)


@hookimpl
def register_actions() -> Iterable[Action]:
    return [Action("mcp", serve)]
