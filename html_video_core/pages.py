"""What counts as a web page, for the engines that claim one."""

from pathlib import Path


def find_page(path: Path) -> Path | None:
    """The path itself if it is a page, or the index.html of a folder."""
    page = path / "index.html" if path.is_dir() else path
    return (
        page
        if page.suffix.lower() in (".html", ".htm", ".xhtml", ".svg") and page.is_file()
        else None
    )
