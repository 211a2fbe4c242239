"""Finds the upstream runtime: the project's own copy, or else the pinned one."""

from pathlib import Path

from html_video_hookspecs import Check, Context, HtmlVideoError, Source

PACKAGE = "@hyperframes/core"
VERSION = "0.8.155"

_INTEGRITY = "sha512-NC0MhMzcKAeqE1NnflXkscAguthzDumk/MLQFw63hJ6FVtv/wdyLQv0CGNcP2FZYgFD6GPmpuWtA3KDJzD4hKQ=="
_SCRIPT = "dist/hyperframe.runtime.iife.js"
_SETUP = "html-video setup"


def script_for(source: Source, context: Context) -> Path:
    for folder in source.entry.parents:
        own = (folder / "node_modules" / PACKAGE / _SCRIPT).resolve()
        if own.is_relative_to(source.root) and own.is_file():
            return own
    return _fetch(context) / _SCRIPT


def check(context: Context) -> Check:
    from html_video_core.npm import cached_package

    if folder := cached_package(PACKAGE, VERSION, context):
        return Check("hyperframes-runtime", "ok", str(folder), VERSION)
    value = "not fetched yet; the first render that needs it will"
    return Check("hyperframes-runtime", "warning", value, None, _SETUP, lambda: _fetch(context))


def _fetch(context: Context) -> Path:
    from html_video_core.npm import fetch_package

    try:
        return fetch_package(PACKAGE, VERSION, context, _INTEGRITY)
    except HtmlVideoError as error:
        if error.code != "asset-missing":
            raise
        fix = f"Run `{_SETUP}` where the npm registry can be reached."
        raise HtmlVideoError(
            "engine-not-installed", error.message, fix, install_hint=_SETUP
        ) from None
