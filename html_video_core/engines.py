"""The engines and formats that plugins offer, and the checks that a job must pass."""

import logging
import typing

from html_video_hookspecs import Engine, ErrorCode, Finding, Format, HtmlVideoError, RenderJob

from .context import ActionContext
from .plugins import Plugins

log = logging.getLogger(__name__)


def engines_of(plugins: Plugins) -> dict[str, tuple[str, Engine]]:
    """(plugin, engine) by id. A word that an engine is absent gives way to the engine itself."""
    offers = sorted(plugins.collect("describe_engines", Engine), key=lambda o: o[1].installed)
    return dict(sorted({engine.id: (plugin, engine) for plugin, engine in offers}.items()))


def formats_of(plugins: Plugins) -> dict[str, tuple[str, Format]]:
    """(plugin, format) by id."""
    return {item.id: (plugin, item) for plugin, item in plugins.collect("describe_formats", Format)}


def require_engine(plugins: Plugins, engine_id: str) -> tuple[str, Engine]:
    """The engine that a source names. Nothing falls back to another."""
    engines = engines_of(plugins)
    plugin, engine = engines.get(engine_id, ("", Engine(engine_id, engine_id, installed=False)))
    if engine.installed:
        log.info("engine %s, from the plugin %s", engine_id, plugin)
        return plugin, engine
    installed = ", ".join(name for name, (_, other) in engines.items() if other.installed)
    raise HtmlVideoError(
        "engine-not-installed",
        f"The engine {engine_id} is not installed. Installed engines: {installed or 'none'}.",
        engine.install_hint or "Install the plugin that provides it, then run `html-video doctor`.",
        install_hint=engine.install_hint,
        diagnostics=plugin_findings(plugins),
    )


def validate_job(job: RenderJob, engine: Engine, context: ActionContext) -> list[Finding]:
    """Raise the errors that the plugins find, and return their other findings."""
    plugins = context.app.plugins
    findings = [
        found for _, found in plugins.collect("validate", Finding, job=job, context=context)
    ]
    if errors := [finding for finding in findings if finding.severity == "error"]:
        first = min(errors, key=lambda finding: finding.code == "license-denied")
        is_coded = first.code in typing.get_args(ErrorCode)
        raise HtmlVideoError(
            typing.cast(ErrorCode, first.code) if is_coded else "template-invalid",
            first.message,
            first.fix or "Correct the source.",
            diagnostics=findings,
            install_hint=first.fix if first.code == "engine-not-installed" else None,
        )
    if job.alpha and not engine.capabilities.alpha:
        raise HtmlVideoError(
            "unsupported-format",
            f"The engine {engine.id} cannot draw transparency.",
            "Choose an opaque format, such as mp4 or webm.",
        )
    largest = engine.capabilities.max_resolution
    if job.size and (max(job.size) > max(largest) or min(job.size) > min(largest)):
        raise HtmlVideoError(
            "unsupported-format",
            f"{job.size} is past the limit of {largest} of the engine {engine.id}.",
            "Choose a smaller --resolution.",
        )
    return findings


def plugin_findings(plugins: Plugins) -> list[Finding]:
    return [
        Finding("warning", "plugin-failed", f"The plugin {name} {fault}", disabling_advice(name))
        for name, fault in plugins.faults.items()
    ]


def disabling_advice(plugin: str) -> str:
    return f"Update or uninstall it, or switch it off with HTML_VIDEO_DISABLED_PLUGINS={plugin}"
