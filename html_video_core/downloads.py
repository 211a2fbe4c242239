"""HTTP, for pages' remote assets and for npm packages."""

import functools
import urllib.parse
import urllib.request
from collections.abc import Mapping
from typing import IO, Any

import attrs
import urllib3

from html_video_hookspecs import Context

from . import limits

_TIMEOUT = urllib3.Timeout(connect=10, read=20)


class DownloadError(Exception):
    """No whole answer came."""


@attrs.frozen
class Answer:
    status: int
    headers: dict[str, str]
    """With names in lower case."""


def download(
    url: str,
    into: IO[bytes],
    context: Context,
    *,
    method: str = "GET",
    headers: Mapping[str, str] | None = None,
    body: bytes | None = None,
    follow_redirects: bool = False,
    address: str | None = None,
) -> Answer:
    """Write the decoded body to `into`, whatever the status.

    With `address` the host is reached there, so that a second look-up cannot lead elsewhere.
    """
    parts = urllib.parse.urlsplit(url)
    headers = {"Accept-Encoding": "gzip", **(headers or {})}
    options: dict[str, Any] = {}
    proxy = proxy_for(url)
    if address and not proxy:
        headers["Host"] = parts.netloc.rpartition("@")[2]
        host = f"[{address}]" if ":" in address else address
        url = parts._replace(netloc=f"{host}:{parts.port}" if parts.port else host).geturl()
        if parts.scheme == "https":
            options["server_hostname"] = parts.hostname
    retries = urllib3.Retry(connect=1, read=0, redirect=5 if follow_redirects else False)
    try:
        with _pool(proxy, **options).request(
            method,
            url,
            headers=headers,
            body=body,
            preload_content=False,
            retries=retries,
            redirect=follow_redirects,
        ) as response:
            received = 0
            while chunk := response.read1(2**20, decode_content=True):
                context.check()
                received += into.write(chunk)
                if received > limits.MAX_DOWNLOAD_BYTES:
                    raise DownloadError(
                        f"it is over the limit of {limits.MAX_DOWNLOAD_BYTES // 2**30} GiB"
                    )
            return Answer(response.status, {k.lower(): v for k, v in response.headers.items()})
    except urllib3.exceptions.HTTPError as error:
        reason = getattr(error, "reason", error)
        raise DownloadError(
            f"no answer from {parts.hostname}: {reason.__cause__ or reason}"
        ) from None


def proxy_for(url: str) -> str | None:
    parts = urllib.parse.urlsplit(url)
    is_direct = urllib.request.proxy_bypass(parts.netloc)
    return None if is_direct else urllib.request.getproxies().get(parts.scheme)


@functools.cache
def _pool(proxy: str | None, **options: Any) -> urllib3.PoolManager:
    if proxy:
        return urllib3.ProxyManager(proxy, timeout=_TIMEOUT)
    return urllib3.PoolManager(timeout=_TIMEOUT, **options)
