"""Answers jsDelivr's and unpkg's addresses from the npm packages that those mirror."""

import json
import re
import urllib.parse
from pathlib import Path

from html_video_hookspecs import Context

from .. import npm

_ADDRESS = re.compile(
    rf"https?://(?:cdn\.(?P<jsdelivr>jsdelivr)\.net/npm|unpkg\.com)/"
    rf"(?P<name>{npm.PACKAGE_NAME})(?:@(?P<version>[^/?]+))?(?P<path>/[^?]*)?(?:\?(?P<query>.*))?"
)


def find_in_npm(url: str, context: Context) -> Path | None:
    """None for an address that only the CDN can answer. The path may not exist."""
    match = _ADDRESS.fullmatch(urllib.parse.unquote(url))
    if not match or (match["path"] or "").endswith("/+esm") or match["query"] in ("module", "meta"):
        return None
    version = npm.resolve_version(match["name"], match["version"] or "latest", context)
    if version is None:
        return None
    package = npm.fetch_package(match["name"], version, context).resolve()
    path = (match["path"] or "").strip("/") or _main_file(package, match["jsdelivr"] or "unpkg")
    # jsDelivr minifies on demand, and both supply a missing ".js".
    for name in (path, re.sub(r"\.min(\.\w+)$", r"\1", path), f"{path}.js", f"{path}/index.js"):
        file = (package / name).resolve()
        if file.is_relative_to(package) and file.is_file():
            return file
    return package / "absent"


def _main_file(package: Path, cdn: str) -> str:
    fields = json.loads((package / "package.json").read_bytes())
    names = (fields.get(key) for key in (cdn, "browser", "main"))
    return next((name for name in names if isinstance(name, str)), "index.js")
