"""The toolkit for engines that render in a browser: page server, virtual clock and capture."""

from .folder_server import serve_folder
from .locate import find_browser
from .page_source import PageOptions, open_page

__all__ = ["PageOptions", "find_browser", "open_page", "serve_folder"]
