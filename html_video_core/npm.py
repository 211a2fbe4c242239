"""npm packages without Node: fetched once from the user's registry, checked, and kept unpacked."""

import base64
import hashlib
import io
import json
import logging
import os
import re
import tarfile
import tempfile
import urllib.parse
from pathlib import Path, PurePosixPath
from typing import Any

from html_video_hookspecs import Context, HtmlVideoError

PUBLIC_REGISTRY = "https://registry.npmjs.org"
PACKAGE_NAME = r"(?:@[a-zA-Z0-9][\w.-]*/)?[a-zA-Z0-9][\w.-]*"
EXACT_VERSION = re.compile(r"\d+\.\d+\.\d+(?:[-+][\w.+-]+)?")

log = logging.getLogger(__name__)


def cached_package(name: str, version: str, context: Context) -> Path | None:
    folder = _folder(name, version, context)
    return folder if folder.is_dir() else None


def fetch_package(name: str, version: str, context: Context, integrity: str | None = None) -> Path:
    """The folder of an exact version. `integrity` pins its tarball; else the registry's hash does."""
    if folder := cached_package(name, version, context):
        return folder
    release = _releases(name, context)["versions"].get(version)
    if release is None:
        raise _unavailable(name, f"it has no version {version}")
    log.info("fetching %s@%s", name, version)
    tarball = _get(release["dist"]["tarball"], name, context)
    # Packages from before 2017 have only a SHA-1.
    legacy = "sha1-" + base64.b64encode(bytes.fromhex(release["dist"].get("shasum", ""))).decode()
    algorithm, _, expected = (integrity or release["dist"].get("integrity") or legacy).partition(
        "-"
    )
    if hashlib.new(algorithm, tarball).digest() != base64.b64decode(expected):
        raise _unavailable(name, "the download does not match its integrity hash")
    folder = _folder(name, version, context)
    _unpack(tarball, folder)
    return folder


def resolve_version(name: str, wanted: str, context: Context) -> str | None:
    """The exact version for a tag or a range such as 3, 3.12 or ^3.1.0; None if it is neither.

    The first answer is kept, so that later renders are the same and need no network.
    """
    if EXACT_VERSION.fullmatch(wanted):
        return wanted
    import filelock

    pin = context.cache_dir / "npm" / "pins" / urllib.parse.quote(f"{name}@{wanted}", safe="@")
    with filelock.FileLock(f"{pin}.lock"):
        if pin.is_file():
            return pin.read_text()
        releases = _releases(name, context)
        version: str | None = releases["dist-tags"].get(wanted)
        if match := re.fullmatch(r"([~^v]?)(\d+(?:\.\d+){0,2})(?:\.x)*", wanted):
            least = _numbers(match[2])
            fixed = least[: {"^": 1 if least[0] else 2, "~": 2}.get(match[1], 3)]
            stable = [each for each in releases["versions"] if re.fullmatch(r"[\d.]+", each)]
            fitting = [
                v for v in stable if _numbers(v)[: len(fixed)] == fixed and _numbers(v) >= least
            ]
            version = max(fitting, key=_numbers, default=None)
        if version:
            pin.write_text(version)
        return version


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".")]


def _folder(name: str, version: str, context: Context) -> Path:
    if not (re.fullmatch(PACKAGE_NAME, name) and EXACT_VERSION.fullmatch(version)):
        raise _unavailable(name, f"{name}@{version} is no package and version")
    return context.cache_dir / "npm" / f"{name.replace('/', '+')}@{version}"


def _releases(name: str, context: Context) -> dict[str, Any]:
    url = f"{_registry(name)}/{name.replace('/', '%2f')}"
    releases: dict[str, Any] = json.loads(_get(url, name, context))
    return releases


def _registry(name: str) -> str:
    """As npm would choose, but for a project's .npmrc: that may be a stranger's."""
    environment = {key.lower(): value for key, value in os.environ.items()}
    npmrc = Path(environment.get("npm_config_userconfig") or Path.home() / ".npmrc")
    lines = npmrc.read_text("utf-8-sig").splitlines() if npmrc.is_file() else []
    saved = {
        key.strip(): value.strip(" \"'") for key, _, value in (x.partition("=") for x in lines)
    }
    scoped = saved.get(f"{name.partition('/')[0]}:registry")
    chosen = scoped or environment.get("npm_config_registry") or saved.get("registry")
    return (chosen or PUBLIC_REGISTRY).rstrip("/")


def _get(url: str, name: str, context: Context) -> bytes:
    from .downloads import DownloadError, download

    content = io.BytesIO()
    accept = "application/vnd.npm.install-v1+json, application/json;q=0.8, */*;q=0.5"
    try:
        response = download(
            url, content, context, headers={"Accept": accept}, follow_redirects=True
        )
    except DownloadError as error:
        raise _unavailable(name, str(error)) from None
    if response.status != 200:
        raise _unavailable(name, f"the registry answered {response.status}")
    return content.getvalue()


def _unpack(tarball: bytes, folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory(dir=folder.parent) as scratch,
        tarfile.open(fileobj=io.BytesIO(tarball)) as archive,
    ):
        unpacked = Path(scratch) / "package"
        for member in archive:
            if member.isfile() and (inner := PurePosixPath(member.name).parts[1:]):
                archive.extract(member.replace(name="/".join(inner)), unpacked, filter="data")
        try:
            unpacked.rename(folder)
        except OSError:
            if not folder.is_dir():  # Otherwise another render got there first.
                raise


def _unavailable(name: str, reason: str) -> HtmlVideoError:
    return HtmlVideoError(
        "asset-missing",
        f"Cannot get the npm package {name}: {reason}.",
        "Check its name and version, the network, and npm's registry setting.",
    )
