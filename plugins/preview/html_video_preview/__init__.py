"""A live preview studio for html-video."""

from collections.abc import Iterable
from typing import Literal

import attrs

from html_video_core import ActionContext, SourceRequest
from html_video_hookspecs import Action, Context, hookimpl, option

html_video_api = 1


@attrs.frozen(kw_only=True)
class PreviewRequest(SourceRequest):
    open: bool = option(False, "Open it in your browser.")
    port: int = option(0, "The loopback port. By default, a free one.", metavar="N")
    idle_timeout: float = option(900, "Stop after this long unused.", metavar="SEC")


@attrs.frozen
class Preview:
    url: str
    engine: str | None
    pid: int
    stop_command: str
    status: Literal["ok"] = "ok"


@attrs.frozen
class StopRequest:
    pid: int = option(attrs.NOTHING, "As `preview` printed it.", metavar="N")


@attrs.frozen
class Stopped:
    pid: int
    status: Literal["ok"] = "ok"


def preview(request: PreviewRequest, context: ActionContext) -> Preview:
    """Start a studio in the background, to play a source and edit it in your browser."""
    from .launching import start

    return start(request, context)


def preview_stop(request: StopRequest, _context: Context) -> Stopped:
    """Stop a preview, and all that it started."""
    from .launching import stop

    stop(request.pid)
    return Stopped(request.pid)


@hookimpl
def register_actions() -> Iterable[Action]:
    return [Action("preview", preview), Action("preview-stop", preview_stop)]
