"""The files that one page may load, and their addresses."""

import contextlib
import mimetypes
import os
import re
import secrets
import urllib.parse
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from html_video_hookspecs import Library, Source

from .chromium import PAGE_DOMAIN
from .scripts import PAGE_FOLDER

if TYPE_CHECKING:
    from werkzeug.wrappers import Request, Response

OWN_PREFIX = "/@html-video/"

# The browser loads no media itself: the renderer decodes it, on the video's clock.
DOCUMENT_POLICY = "media-src 'none'"

_SMALL_FILE_BYTES = 2**19

_HEAD_START = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:\s|<!--.*?-->|<!doctype[^>]*>|<html\b[^>]*>|<head\b[^>]*>|<meta\s+charset[^>]*>)*",
    re.IGNORECASE | re.DOTALL,
)

# Python's own table alone: a system's can call .js plain text, which no browser runs as a module.
_TYPES = mimetypes.MimeTypes()
for _suffix, _type in {
    ".webp": "image/webp",
    ".woff2": "font/woff2",
    ".apng": "image/apng",
}.items():
    _TYPES.add_type(_type, _suffix)


def content_type(name: str) -> str:
    return _TYPES.guess_type(name)[0] or "application/octet-stream"


class Site:
    """The source's folder, the plugins' libraries, and the files that were named to it."""

    def __init__(
        self,
        source: Source,
        libraries: Sequence[Library],
        scripts: Sequence[Path],
        scratch: Path,
        host: str | None = None,
    ) -> None:
        self.host = host or f"{secrets.token_hex(16)}.{PAGE_DOMAIN}"
        self.scratch = scratch
        self.origin = f"http://{self.host}"
        self.files_loaded: set[Path] = set()
        self.routes: dict[str, Callable[[Request], Response]] = {}
        self.folders: Sequence[Path] = ()
        """Served from the root, after the source's own."""
        self._source = source
        self._libraries = {f"@{library.name}": library.folder.resolve() for library in libraries}
        self._named = {OWN_PREFIX + name: PAGE_FOLDER / name for name in ("host.html", "host.js")}
        self._script_tags = "".join(f'<script src="{self.name(s)}"></script>' for s in scripts)

    @property
    def host_url(self) -> str:
        return f"{self.origin}{OWN_PREFIX}host.html"

    @property
    def entry_url(self) -> str:
        entry, root = self._source.entry.resolve(), self._source.root
        folder = next((each for each in self.folders if entry.is_relative_to(each)), root)
        relative = entry.relative_to(folder).as_posix()
        return f"{self.origin}/{urllib.parse.quote(relative)}"

    def is_own_host(self, host: str) -> bool:
        return secrets.compare_digest(host.encode(), self.host.encode())

    def name(self, file: Path) -> str:
        """Let the page load a file from anywhere, and return its address."""
        path = f"{OWN_PREFIX}files/{hash(file):x}/{file.name}"
        self._named[path] = file
        return urllib.parse.quote(path, safe="/@")

    def describe(self, url: str) -> str:
        """An address as the page's author knows it."""
        if not url.startswith(f"{self.origin}/"):
            return url[:200]
        path = urllib.parse.unquote(urllib.parse.urlsplit(url).path)
        candidates = self._candidates(path)
        served = (file for folder, file in candidates if _inside(folder, file))
        return str(self._named.get(path) or next(served, candidates[0][1]))

    def locate(self, path: str) -> Path | None:
        """The file at a URL's decoded path, if the page may have it."""
        file = self._named.get(path)
        for folder, candidate in [] if file else self._candidates(path):
            self.files_loaded.add(
                candidate / "index.html" if os.path.isdir(candidate) else candidate
            )
            if file := _inside(folder, candidate):
                break
        if file and file.parent != PAGE_FOLDER:
            self.files_loaded.add(file)
        return file

    def respond(self, request: "Request") -> "Response":
        from werkzeug.exceptions import NotFound
        from werkzeug.utils import send_file
        from werkzeug.wrappers import Response

        if route := self.routes.get(request.path):
            return route(request)
        file = self.locate(request.path)
        if file is None:
            raise NotFound
        if self._script_tags and file == self._source.entry:
            page = _HEAD_START.sub(
                lambda head: head[0] + self._script_tags.encode(), file.read_bytes(), 1
            )
            response = Response(page)
        else:
            response = send_file(
                file, request.environ, "application/octet-stream", max_age=3600, etag=False
            )
            del response.headers["Content-Disposition"]
        # With no charset, so that a page's own declaration counts. The browser's default is UTF-8.
        response.headers["Content-Type"] = content_type(file.name)
        response.headers["Content-Security-Policy"] = DOCUMENT_POLICY
        return response

    def small_file_at(self, url: str) -> tuple[dict[str, str], bytes] | None:
        """The headers and body that `respond` gives for it. None for anything else."""
        from werkzeug.exceptions import NotFound
        from werkzeug.wrappers import Request

        path = urllib.parse.unquote(urllib.parse.urlsplit(url).path, "latin-1")  # As WSGI has it.
        request = Request({"REQUEST_METHOD": "GET", "PATH_INFO": path})
        with contextlib.suppress(OSError, NotFound):
            file = None if request.path in self.routes else self.locate(request.path)
            if file and file.is_file() and file.stat().st_size <= _SMALL_FILE_BYTES:
                with self.respond(request) as response:
                    return dict(response.headers), b"".join(response.iter_encoded())
        return None

    def _candidates(self, path: str) -> list[tuple[Path, Path]]:
        """(folder, file). A path from the root may mean the project's folder or the page's own."""
        relative = path.lstrip("/")
        first, _, rest = relative.partition("/")
        if library := self._libraries.get(first):
            return [(library, library / rest)]
        root, entry = self._source.root, self._source.entry
        others = ((folder, folder / relative) for folder in self.folders)
        return [(root, root / relative), (root, entry.parent / relative), *others]


def _inside(folder: Path, candidate: Path) -> Path | None:
    """The real file, unless a link leads it out of the folder or it is hidden."""
    try:
        file = (candidate / "index.html" if candidate.is_dir() else candidate).resolve()
        parts = (*file.relative_to(folder).parts, *candidate.relative_to(folder).parts)
        # pnpm keeps the real files of every package in node_modules/.pnpm.
        is_hidden = any(part.startswith(".") and part != ".pnpm" for part in parts)
        return file if file.is_file() and not is_hidden else None
    except (ValueError, OSError, RuntimeError):
        return None
