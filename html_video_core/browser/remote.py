"""Fetches for a page what the policy lets it have, each address once."""

import hashlib
import json
import logging
import shutil
import tempfile
import time
import urllib.parse
from collections.abc import Callable, Mapping
from pathlib import Path

import attrs
import filelock

from html_video_hookspecs import Context, HtmlVideoError, RenderJob

from ..downloads import DownloadError, download, proxy_for
from .npm_cdn import find_in_npm
from .policy import BlockedError, NetworkPolicy, public_address
from .site import content_type

_KEPT_HEADERS = ("content-type", "location", "access-control-")
# The first two would give away the page's secret origin.
_UNSENT_HEADERS = {"origin", "referer", "cookie", "host", "range", "accept-encoding"}

log = logging.getLogger(__name__)


@attrs.frozen
class Fetched:
    status: int
    headers: dict[str, str]
    body: Path
    is_lasting: bool = True


@attrs.frozen
class RemoteAssets:
    job: RenderJob
    policy: NetworkPolicy
    scratch: Path
    context: Context
    on_fetched: Callable[[Fetched], None]

    def fetch(
        self,
        url: str,
        method: str = "GET",
        headers: Mapping[str, str] | None = None,
        body: bytes | None = None,
    ) -> Fetched:
        """One hop. Raises `BlockedError` or `DownloadError`."""
        self.policy.require_permitted(url, method)
        if method == "GET" and (mirrored := self._from_npm(url)):
            self.on_fetched(mirrored)
            return mirrored
        sent = {
            name.lower(): value
            for name, value in (headers or {}).items()
            if name.lower() not in _UNSENT_HEADERS
        }
        if "origin" in map(str.lower, headers or ()):
            sent["origin"] = "http://localhost"
        if method == "GET" and "authorization" not in sent:
            fetched = self._through_cache(url, sent)
        else:
            fetched = self._download(
                url, method, sent, body, Path(tempfile.mkdtemp(dir=self.scratch))
            )
        self.on_fetched(fetched)
        if target := fetched.headers.get("location"):
            self.policy.follow_redirect(url, target)
        return fetched

    def fetch_file(self, url: str) -> Path:
        for _ in range(10):
            fetched = self.fetch(url)
            if "location" not in fetched.headers:
                break
            url = urllib.parse.urljoin(url, fetched.headers["location"])
        if fetched.status != 200:
            raise DownloadError(f"status {fetched.status}")
        return fetched.body

    def _from_npm(self, url: str) -> Fetched | None:
        try:
            file = find_in_npm(url, self.context)
        except HtmlVideoError as error:
            if error.code != "asset-missing":
                raise
            log.info("asking the CDN itself for %s: %s", url, error.message)
            return None
        if file is None:
            return None
        headers = {"content-type": content_type(file.name), "access-control-allow-origin": "*"}
        return Fetched(200 if file.is_file() else 404, headers, file)

    def _through_cache(self, url: str, headers: dict[str, str]) -> Fetched:
        # What came from a granted host, perhaps a private one, is only for those who grant it.
        key = hashlib.sha256(json.dumps([url, self.policy.is_granted(url)]).encode()).hexdigest()
        folder = self.context.cache_dir / "remote"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        entry, facts_file = folder / key, folder / key / "facts.json"
        with filelock.FileLock(folder / f"{key}.lock"):
            if facts_file.is_file():
                facts = json.loads(facts_file.read_bytes())
                is_lasting = self.job.use_cache and facts["lasting"]
                # Whatever else holds, every worker of one job gets the same answer.
                if is_lasting or facts["fetched_at"] >= self.job.created_at:
                    return Fetched(
                        facts["status"], facts["headers"], entry / "body", facts["lasting"]
                    )
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                fresh = Path(scratch) / "entry"
                fresh.mkdir()
                fetched = self._download(url, "GET", headers, None, fresh)
                shutil.rmtree(entry, ignore_errors=True)
                fresh.rename(entry)
        return attrs.evolve(fetched, body=entry / "body")

    def _download(
        self, url: str, method: str, headers: dict[str, str], body: bytes | None, folder: Path
    ) -> Fetched:
        host = urllib.parse.urlsplit(url).hostname
        if not host or not url.startswith(("http://", "https://")):
            raise BlockedError("it is not a web address")
        address = None
        try:
            address = None if self.policy.is_granted(url) else public_address(host)
        except (OSError, UnicodeError) as error:
            if not proxy_for(url):  # Behind a proxy, often only the proxy can look names up.
                raise DownloadError(f"cannot find the host {host}: {error}") from None
        log.info("fetching %s", url)
        with (folder / "body").open("wb") as file:
            answer = download(
                url, file, self.context, method=method, headers=headers, body=body, address=address
            )
        kept = {
            name: value for name, value in answer.headers.items() if name.startswith(_KEPT_HEADERS)
        }
        is_lasting = answer.status < 400 and "no-store" not in answer.headers.get(
            "cache-control", ""
        )
        facts = {
            "status": answer.status,
            "headers": kept,
            "lasting": is_lasting,
            "fetched_at": time.time(),
        }
        (folder / "facts.json").write_text(json.dumps(facts))
        return Fetched(
            answer.status, kept, folder / "body", is_lasting and folder.parent != self.scratch
        )
