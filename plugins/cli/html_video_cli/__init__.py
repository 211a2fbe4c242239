"""The command line: every action as a command, for people and for programs."""

from collections.abc import Iterable, Sequence
from typing import Any

from html_video_hookspecs import Engine, hookimpl

# First-party engines, so that an absent one is listed with the way to get it.
_KNOWN_ENGINES = [Engine("html", "HTML"), Engine("hyperframes", "Hyperframes")]


@hookimpl
def run_command_line(arguments: Sequence[str], plugins: Any) -> int:
    from .program import run

    return run(arguments, plugins)


@hookimpl
def describe_engines() -> Iterable[Engine]:
    import attrs

    from html_video_core import plugin_install_hint

    for engine in _KNOWN_ENGINES:
        hint = plugin_install_hint(f"engine-{engine.id}")
        yield attrs.evolve(engine, installed=False, install_hint=hint)
