"""The core of html-video. docs/plugins.md lists which of its modules are public."""

from .actions.source_request import SourceRequest
from .app import HtmlVideo
from .context import ActionContext
from .documents import read_document
from .install_hints import plugin_install_hint
from .names import numbered
from .pages import find_page
from .plugins import Plugins
from .records import from_json, to_json
from .schemas import schema_of

__all__ = [
    "ActionContext",
    "HtmlVideo",
    "Plugins",
    "SourceRequest",
    "find_page",
    "from_json",
    "numbered",
    "plugin_install_hint",
    "read_document",
    "schema_of",
    "to_json",
]
