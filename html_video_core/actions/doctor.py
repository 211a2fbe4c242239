"""Actions that examine the machine and mend it."""

import platform
from collections.abc import Iterator
from typing import Literal

import attrs

from html_video_hookspecs import Check, Finding, HtmlVideoError, RenderJob, Source, option

from ..catalog import Catalog
from ..context import ActionContext
from ..engines import disabling_advice, engines_of, formats_of
from .listing import NoOptions


@attrs.frozen
class Diagnosis:
    status: Literal["ok", "warning", "error"]
    checks: list[Check]


def doctor(_request: NoOptions, context: ActionContext) -> Diagnosis:
    """Check that this machine can render, and how fast."""
    plugins = context.app.plugins
    found = [
        Check("python", "ok", version=platform.python_version()),
        *(check for _, check in plugins.collect("doctor_check", Check, context=context)),
        *_check_installation(context),
    ]
    checks = list({(check.name, check.status, check.value): check for check in found}.values())
    statuses = {check.status for check in checks}
    if statuses & {"missing", "error"}:
        return Diagnosis("error", checks)
    return Diagnosis("warning" if "warning" in statuses else "ok", checks)


@attrs.frozen
class SetupRequest:
    dry_run: bool = option(False, "Only say what would be installed.")


@attrs.frozen
class SetupResult:
    status: Literal["ok", "warning", "error"]
    installed: list[str]
    dry_run: bool
    checks: list[Check]


def setup(request: SetupRequest, context: ActionContext) -> SetupResult:
    """Install what doctor finds missing: the browser, Xvfb, fonts and engine runtimes."""
    diagnosis = doctor(NoOptions(), context)
    installed, failures = [], {}
    for check in diagnosis.checks:
        if check.status != "ok" and check.install:
            context.check()
            try:
                if not request.dry_run:
                    check.install()
                installed.append(check.name)
            except HtmlVideoError as error:
                failures[check.name] = error.message
    if installed and not request.dry_run:
        diagnosis = doctor(NoOptions(), context)
    checks = [attrs.evolve(c, value=failures.get(c.name, c.value)) for c in diagnosis.checks]
    return SetupResult(diagnosis.status, installed, request.dry_run, checks)


def _check_installation(context: ActionContext) -> Iterator[Check]:
    """Call every read-only hook, so that a plugin that fails in one is named."""
    plugins = context.app.plugins
    for _, engine in engines_of(plugins).values():
        value = None if engine.installed else "not installed; needed only for its own projects"
        yield Check(
            f"engine:{engine.id}",
            "ok" if engine.installed else "warning",
            value,
            engine.version,
            engine.install_hint,
        )
    formats = formats_of(plugins)
    yield Check("formats", "ok" if formats else "missing", ", ".join(formats) or "no muxer plugin")

    catalog = Catalog(context)
    yield Check("templates", "ok", str(len(catalog.templates)))
    for finding in (*catalog.findings, *context.app.config.findings):
        yield Check(finding.code, "warning", finding.message, install_hint=finding.fix)

    plugins.extensions_of("render")
    nowhere = context.cwd / "html-video-doctor.html"
    plugins.collect("claim_source", Source, path=nowhere, root=context.cwd)
    plugins.collect(
        "validate", Finding, job=RenderJob(Source("", nowhere, context.cwd)), context=context
    )
    for name, fault in plugins.faults.items():
        yield Check(f"plugin:{name}", "warning", fault, install_hint=disabling_advice(name))
