"""The core's own hook implementations, registered like any plugin's."""

from collections.abc import Iterable
from pathlib import Path

from html_video_hookspecs import (
    Action,
    Check,
    Context,
    Finding,
    RenderJob,
    TemplateFolder,
    hookimpl,
)

from .actions import cache, doctor, listing, looking, render, search


@hookimpl
def register_actions() -> Iterable[Action]:
    return [
        Action("doctor", doctor.doctor),
        Action("setup", doctor.setup),
        Action("list-engines", listing.list_engines),
        Action("list-plugins", listing.list_plugins),
        Action("list-templates", listing.list_templates),
        Action("search-templates", search.search_templates),
        Action("inspect-template", listing.inspect_template),
        Action("render", render.render),
        Action("frame", looking.frame),
        Action("contact-sheet", looking.contact_sheet),
        Action("check", looking.check),
        Action("audio-levels", looking.audio_levels),
        Action("cache info", cache.info),
        Action("cache clear", cache.clear),
    ]


@hookimpl
def discover_templates(project_dir: Path) -> Iterable[TemplateFolder]:
    return TemplateFolder.under(project_dir / "templates")


@hookimpl
def validate(job: RenderJob) -> Iterable[Finding]:
    if job.source.template is None:
        return
    manifest = job.source.template.manifest
    terms = f"{manifest.id} ({manifest.license.spdx or 'no licence stated'})"
    if job.commercial and not manifest.license.commercial_use:
        yield Finding(
            "error",
            "license-denied",
            f"The template {terms} does not allow commercial use.",
            "Choose another template, or get its author's permission.",
        )
    if manifest.license.attribution_required:
        yield Finding(
            "info", "attribution-required", f"Credit the template {terms} with the video."
        )


@hookimpl(tryfirst=True)
def doctor_check(context: Context) -> Iterable[Check]:
    from .browser.checks import check_machine

    return check_machine(context)
