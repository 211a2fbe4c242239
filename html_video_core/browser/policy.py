"""Which hosts a page may call."""

import contextlib
import fnmatch
import ipaddress
import re
import socket
import urllib.parse
from collections.abc import Iterable

from html_video_hookspecs import HtmlVideoError, RenderJob

PUBLIC_CDNS = frozenset(
    [
        "cdn.jsdelivr.net",
        "unpkg.com",
        "cdnjs.cloudflare.com",
        "fonts.googleapis.com",
        "fonts.gstatic.com",
        "cdn.tailwindcss.com",
    ]
)

_DEFAULT_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"(?:\w+://)?((?:\*\.)?[\w.-]+|\[[\da-f:.]+\])(?::(\d{1,5}))?/?", re.IGNORECASE)
# IPv6 addresses that a gateway turns into the IPv4 address in their last four bytes.
_TRANSLATED = [ipaddress.ip_network("64:ff9b::/96"), ipaddress.ip_network("::ffff:0:0/96")]


class BlockedError(Exception):
    pass


class NetworkPolicy:
    def __init__(self, job: RenderJob, allow_hosts: Iterable[str]) -> None:
        template = job.source.template
        self._granted = [_parse_host(host) for host in allow_hosts]
        self._declared = (
            [_parse_host(host) for host in template.manifest.network] if template else None
        )
        self._named_urls = set(map(_comparable, job.named_urls))

    def is_granted(self, url: str) -> bool:
        """Whether the user named its host, which may then be at a private address."""
        return _matches(url, self._granted)

    def require_permitted(self, url: str, method: str) -> None:
        """By name alone: nothing is looked up for a host that the page may not call."""
        if self._declared is None or self.is_granted(url) or _matches(url, self._declared):
            return
        is_cdn = urllib.parse.urlsplit(url).hostname in PUBLIC_CDNS
        if method != "GET" or not (is_cdn or _comparable(url) in self._named_urls):
            raise BlockedError("the template's manifest does not declare that host")

    def follow_redirect(self, url: str, target: str) -> None:
        """A URL that the user gave is theirs wherever it leads."""
        if _comparable(url) in self._named_urls:
            self._named_urls.add(_comparable(urllib.parse.urljoin(url, target)))

    def resolver_rules(self) -> tuple[str, ...]:
        """A WebSocket cannot be fetched for the page, so the browser may reach these by itself."""
        rules = [
            f"MAP {host}:{port} {host}:{port}" if port else f"EXCLUDE {host}"
            for host, port in self._granted
        ]
        for host, port in self._declared or ():
            with contextlib.suppress(BlockedError, OSError):
                address = public_address(host)
                rules.append(
                    f"MAP {host}{f':{port}' if port else ''} {f'[{address}]' if ':' in address else address}"
                )
        return tuple(rules)


def public_address(host: str) -> str:
    """Where to connect. Raises `BlockedError` if any of the host's addresses is not public."""
    is_local = host.rstrip(".").rpartition(".")[2] == "localhost"
    found = [] if is_local else socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    addresses = [str(address[0]) for *_, address in found]
    if not addresses or not all(map(is_public, addresses)):
        raise BlockedError("it is a loopback or private address")
    return min(addresses, key=lambda address: ":" in address)  # IPv6 is more often not routed.


def is_public(text: str) -> bool:
    address = ipaddress.ip_address(text)
    if any(address in network for network in _TRANSLATED):
        address = ipaddress.IPv4Address(address.packed[-4:])
    return address.is_global and not address.is_multicast


def _parse_host(text: str) -> tuple[str, int | None]:
    if match := _HOST.fullmatch(text.strip()):
        return match[1].lower(), int(match[2]) if match[2] else None
    raise HtmlVideoError(
        "invalid-input",
        f'"{text}" is not a host.',
        "Write it as example.com, *.example.com or localhost:3000.",
    )


def _matches(url: str, hosts: Iterable[tuple[str, int | None]]) -> bool:
    parts = urllib.parse.urlsplit(url)
    port = parts.port or _DEFAULT_PORTS.get(parts.scheme)
    return any(
        fnmatch.fnmatchcase(parts.hostname or "", host.strip("[]")) and wanted in (None, port)
        for host, wanted in hosts
    )


def _comparable(url: str) -> str:
    """A browser escapes, and drops the fragment of, what a person types."""
    with contextlib.suppress(ValueError):
        parts = urllib.parse.urlsplit(urllib.parse.urldefrag(url).url)
        url = parts._replace(netloc=parts.netloc.lower(), path=parts.path or "/").geturl()
    return urllib.parse.unquote(url)
