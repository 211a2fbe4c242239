"""Which model is asked, where, and with which key. No project's file has a say in it."""

import os
import re
import tempfile
import tomllib
import typing
from pathlib import Path
from typing import Any

import attrs
import platformdirs
import tomli_w

from html_video_core import from_json
from html_video_hookspecs import HtmlVideoError

from .commands import Provider
from .errors import AssistantError

PROVIDERS: tuple[Provider, ...] = typing.get_args(Provider)
DEFAULT_MODELS = {"anthropic": "claude-sonnet-5-6", "openai": "gpt-6.2-sol"}

_KEY = re.compile(r"[\w.~+/=:|@$!#%*-]+", re.ASCII)
# A local server's key is often a word such as "none", which must not be blanked from a message.
_SHORTEST_SECRET = 12


@attrs.frozen
class Account:
    provider: Provider
    model: str
    base_url: str | None
    key: str = attrs.field(repr=False)

    def redact(self, text: str) -> str:
        return text.replace(self.key, "[key]") if len(self.key) >= _SHORTEST_SECRET else text


@attrs.frozen
class _Section:
    key: str | None = None
    model: str | None = None
    base_url: str | None = None


@attrs.frozen
class _File:
    provider: Provider | None = None
    anthropic: _Section = _Section()
    openai: _Section = _Section()


def choose_account(provider: Provider | None, model: str | None, base_url: str | None) -> Account:
    """Options, then the environment, then the file."""
    if base_url and not provider:  # Or one provider's key could go to the other's server.
        raise HtmlVideoError(
            "invalid-input",
            "--base-url does not say which kind of server that is.",
            "Add --provider openai or --provider anthropic.",
        )
    path = _path()
    stored = _read(path)
    if os.name == "posix" and any("key" in stored.get(name, ()) for name in PROVIDERS):
        _require_private(path)

    def setting(name: str, variable: str, key: str) -> str | None:
        return os.environ.get(f"{name.upper()}_{variable}") or stored.get(name, {}).get(key)

    chosen = provider or stored.get("provider")
    chosen = chosen or next((name for name in PROVIDERS if setting(name, "API_KEY", "key")), None)
    if not chosen:
        raise missing_key("The assistant has no key.")
    base_url = base_url or setting(chosen, "BASE_URL", "base_url")
    if base_url and not re.match("https?://[^/]", base_url):
        raise HtmlVideoError(
            "invalid-input",
            "The base URL is not a web address.",
            "Write it as http://localhost:8080/v1.",
        )
    key = setting(chosen, "API_KEY", "key") or ("none" if base_url and chosen == "openai" else None)
    if not key:
        raise missing_key(f"The assistant has no key for {chosen}.", chosen)
    model = model or stored.get(chosen, {}).get("model") or DEFAULT_MODELS[chosen]
    return Account(chosen, model, base_url, _checked(key))


def missing_key(message: str, provider: Provider | None = None) -> AssistantError:
    names = [provider] if provider else PROVIDERS
    return AssistantError(
        "missing-key",
        message,
        f"Set {' or '.join(f'{name.upper()}_API_KEY' for name in names)}, "
        f"or run `html-video assist-key --provider {names[0]}` and paste the key.",
    )


def save_key(provider: Provider, key: str) -> Path:
    path = _path()
    stored = _read(path)
    stored |= {"provider": provider, provider: stored.get(provider, {}) | {"key": _checked(key)}}
    path.parent.mkdir(parents=True, exist_ok=True)
    # It is private from its first byte.
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".", delete=False) as file:
        tomli_w.dump(stored, file)
    Path(file.name).replace(path)
    return path


def environment_without_keys() -> dict[str, str]:
    prefixes = tuple(f"{name.upper()}_" for name in PROVIDERS)
    return {name: value for name, value in os.environ.items() if not name.startswith(prefixes)}


def _path() -> Path:
    return platformdirs.user_config_path("html-video", appauthor=False) / "assistant.toml"


def _read(path: Path) -> dict[str, Any]:
    try:
        stored = tomllib.loads(path.read_text("utf-8-sig"))
        from_json(stored, _File, code="invalid-input", fix="")
    except FileNotFoundError:
        return {}
    except (ValueError, HtmlVideoError):  # Their messages could quote the key.
        raise HtmlVideoError(
            "invalid-input",
            f"{path} is not valid TOML, or has something that the assistant does not know.",
            'It may hold provider = "anthropic" or "openai", and in [anthropic] and [openai] a key, model and base_url, each in quotes.',
        ) from None
    return stored


def _require_private(path: Path) -> None:
    if path.stat().st_mode & 0o077:
        raise HtmlVideoError(
            "invalid-input",
            f"{path} holds a key, and other users have access to it.",
            "Give it mode 600 with chmod.",
        )


def _checked(key: str) -> str:
    if not _KEY.fullmatch(key.strip()):
        raise AssistantError(
            "missing-key",
            "The key is empty, or has a space, a quote or another character that keys do not have.",
            "Copy it again, by itself.",
        )
    return key.strip()
