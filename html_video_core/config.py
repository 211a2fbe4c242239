"""Settings: flags, then the environment, then the project's file, then the user's."""

import datetime
import logging
import os
import typing
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import attrs
import platformdirs

from html_video_hookspecs import Finding, HtmlVideoError, Settings

from . import limits
from .documents import read_document
from .records import from_json

CONFIG_NAME = "html-video.config.json"
ENVIRONMENT_PREFIX = "HTML_VIDEO_"

_FIELDS = attrs.fields_dict(Settings)

log = logging.getLogger(__name__)


@attrs.frozen
class Config:
    settings: Settings
    project_dir: Path
    """The folder of the nearest config file, or else the working directory."""
    findings: tuple[Finding, ...] = ()


def load_config(cwd: Path, named_file: Path | None = None) -> Config:
    """`named_file` takes the place of the project's file, and is trusted as the user's is."""
    cwd = cwd.resolve()
    if not cwd.is_dir():
        raise HtmlVideoError("invalid-input", f"{cwd} is not a folder.", "Check --cwd.")
    candidates = (folder / CONFIG_NAME for folder in (cwd, *cwd.parents))
    found_file = next((path for path in candidates if path.is_file()), None)
    user_file = platformdirs.user_config_path("html-video", appauthor=False) / CONFIG_NAME

    settings, findings = Settings(), []
    if user_file.is_file():
        settings = override(settings, read_document(user_file), str(user_file), user_file.parent)
    if file := (cwd / named_file if named_file else found_file):
        trusting = override(settings, read_document(file), str(file), file.parent)
        kept = {} if named_file else _guarded_differences(settings, trusting)
        settings = attrs.evolve(trusting, **kept)
        findings = [
            Finding(
                "warning",
                "setting-ignored",
                f"{file} may not set {name}, since it was found and not named.",
                f"If you trust the file, pass it with --config, or set {name} in {user_file}.",
            )
            for name in kept
        ]
    settings = override(settings, _from_environment(), f"{ENVIRONMENT_PREFIX}* variables", cwd)
    return Config(settings, found_file.parent if found_file else cwd, tuple(findings))


def override(settings: Settings, values: Mapping[str, Any], origin: str, base: Path) -> Settings:
    """`settings` with `values` on top. Relative paths among them start at `base`."""
    if values == {}:
        return settings
    fix = f"Correct it. The settings are {', '.join(_FIELDS)}."
    given = from_json(values, Settings, code="invalid-input", fix=fix, origin=origin)
    changes = {name: getattr(given, name) for name in values}
    for name, value in changes.items():
        # A browser's bare name is looked up on PATH.
        if isinstance(value, Path) and (name != "browser" or str(values[name]) != value.name):
            changes[name] = base / value.expanduser()
    _require_sensible(given)
    log.info("settings from %s: %s", origin, ", ".join(changes))
    return attrs.evolve(settings, **changes)


def _require_sensible(settings: Settings) -> None:
    if settings.workers is not None:
        limits.require_within("workers", settings.workers, 1, limits.MAX_WORKERS)
    limits.require_within("cache_size_mb", settings.cache_size_mb, 0, 1e9)
    for name in ("timeout", "stall_timeout"):
        if (seconds := getattr(settings, name)) is not None:
            limits.require_within(name, seconds, 0.1, 10 * limits.MAX_SECONDS)
    try:
        datetime.datetime.fromisoformat(settings.page_date)
    except ValueError:
        raise HtmlVideoError(
            "invalid-input",
            f'page_date is "{settings.page_date}", which is no ISO date.',
            "Write it as 2026-03-01 or 2026-03-01T09:30:00Z.",
        ) from None


def _guarded_differences(before: Settings, after: Settings) -> dict[str, Any]:
    return {
        name: getattr(before, name)
        for name, field in _FIELDS.items()
        if field.metadata.get("guarded") and getattr(before, name) != getattr(after, name)
    }


def _from_environment() -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, field in _FIELDS.items():
        if not (text := os.environ.get(ENVIRONMENT_PREFIX + name.upper(), "").strip()):
            continue
        values[name] = text
        takes_number = {int, float} & {field.type, *typing.get_args(field.type)}
        if typing.get_origin(field.type) is tuple:
            values[name] = [item.strip() for item in text.split(",") if item.strip()]
        elif takes_number and text.replace(".", "", 1).isdecimal():
            values[name] = float(text) if "." in text else int(text)
    return values
