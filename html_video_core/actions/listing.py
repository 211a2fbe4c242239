"""Actions that say what is installed."""

from pathlib import Path
from typing import Any, Literal

import attrs

from html_video_hookspecs import MANIFEST_NAME, Finding, Library, Template, option

from ..catalog import PROJECT, Catalog, load_template
from ..confinement import require_inside
from ..context import ActionContext
from ..engines import engines_of, formats_of, plugin_findings
from ..records import to_json


@attrs.frozen
class NoOptions:
    pass


@attrs.frozen
class EngineEntry:
    id: str
    name: str
    installed: bool
    version: str | None
    capabilities: dict[str, Any]
    install_hint: str | None


@attrs.frozen
class EngineList:
    engines: list[EngineEntry]
    status: Literal["ok"] = "ok"


def list_engines(_request: NoOptions, context: ActionContext) -> EngineList:
    """List the engines and what each can do."""
    formats = [offered for _, offered in formats_of(context.app.plugins).values()]
    entries = []
    for _, engine in engines_of(context.app.plugins).values():
        capabilities = to_json(engine.capabilities) | {
            "subtitles": True,  # The core draws them over any engine's frames.
            "output_formats": [f.id for f in formats if engine.capabilities.alpha or not f.alpha],
        }
        entries.append(
            EngineEntry(
                engine.id,
                engine.name,
                engine.installed,
                engine.version,
                capabilities,
                engine.install_hint,
            )
        )
    return EngineList(entries)


@attrs.frozen
class PluginEntry:
    name: str
    status: Literal["ok", "disabled", "error"]
    distribution: str | None
    version: str | None
    hooks: list[str]
    error: str | None


@attrs.frozen
class PluginList:
    plugins: list[PluginEntry]
    status: Literal["ok"] = "ok"


def list_plugins(_request: NoOptions, context: ActionContext) -> PluginList:
    """List the installed plugins and their hooks."""
    plugins = context.app.plugins
    return PluginList(
        [
            PluginEntry(
                name,
                "disabled"
                if name in plugins.disabled
                else "error"
                if name in plugins.faults
                else "ok",
                entry_point.dist.name if entry_point.dist else None,
                entry_point.dist.version if entry_point.dist else None,
                plugins.hooks_of(name),
                plugins.faults.get(name),
            )
            for name, entry_point in plugins.entry_points.items()
        ]
    )


@attrs.frozen
class TemplateEntry:
    id: str
    name: str
    description: str
    engine: str
    engine_installed: bool
    category: str | None
    tags: tuple[str, ...]
    provider: str
    preview_poster: Path | None


@attrs.frozen
class TemplateList:
    templates: list[TemplateEntry]
    diagnostics: list[Finding]
    status: Literal["ok"] = "ok"


def list_templates(_request: NoOptions, context: ActionContext) -> TemplateList:
    """List the templates of the installed packs and of this project."""
    catalog, installed = Catalog(context), installed_engines(context)

    def entry(template: Template) -> TemplateEntry:
        manifest = template.manifest
        return TemplateEntry(
            manifest.id,
            manifest.name,
            manifest.description,
            manifest.engine,
            manifest.engine in installed,
            manifest.category,
            manifest.tags,
            template.provider,
            template.poster,
        )

    diagnostics = catalog.findings + plugin_findings(context.app.plugins)
    return TemplateList([entry(template) for template in catalog.templates], diagnostics)


@attrs.frozen
class InspectRequest:
    id: str = option(attrs.NOTHING, "The template's id, or the path of its folder.", cli="argument")


@attrs.frozen
class TemplateDetails:
    manifest: dict[str, Any] = attrs.field(metadata={"inline": True})
    source_path: Path
    preview_poster: Path | None
    engine_installed: bool
    status: Literal["ok"] = "ok"


def inspect_template(request: InspectRequest, context: ActionContext) -> TemplateDetails:
    """Show a template's manifest, with its variables and examples."""
    folder = context.cwd / request.id
    is_folder = Path(request.id).name != request.id and (folder / MANIFEST_NAME).is_file()
    if is_folder:
        require_inside(folder, context.app.confined_to)
    template = (
        load_template(folder, PROJECT, context.collect("share_libraries", Library))
        if is_folder
        else Catalog(context).find(request.id)
    )
    is_installed = template.manifest.engine in installed_engines(context)
    return TemplateDetails(template.document, template.entry, template.poster, is_installed)


def installed_engines(context: ActionContext) -> set[str]:
    return {
        name for name, (_, engine) in engines_of(context.app.plugins).items() if engine.installed
    }
