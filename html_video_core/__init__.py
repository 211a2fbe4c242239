"""The core of html-video. docs/plugins.md lists which of its modules are public."""

from .app import HtmlVideo
from .install_hints import plugin_install_hint
from .pages import find_page
from .plugins import Plugins
from .records import to_json

__all__ = ["HtmlVideo", "Plugins", "find_page", "plugin_install_hint", "to_json"]
