"""The toolkit for engines that render in a browser: page server, virtual clock and capture."""

from .page_source import PageOptions, open_page

__all__ = ["PageOptions", "open_page"]
