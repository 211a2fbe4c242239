"""Finds templates and reads their manifests."""

import difflib
import functools
import itertools
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from html_video_hookspecs import (
    MANIFEST_NAME,
    Finding,
    HtmlVideoError,
    Library,
    Manifest,
    Template,
    TemplateFolder,
)

from .context import ActionContext
from .documents import read_document
from .manifest_cache import ManifestCache
from .plugins import CORE
from .records import from_json

PROJECT = "project"


class Catalog:
    """Every template that the project and the installed packs offer."""

    def __init__(self, context: ActionContext) -> None:
        self.templates: list[Template] = []
        self._broken: dict[Path, HtmlVideoError] = {}
        app, libraries = context.app, context.collect("share_libraries", Library)
        cache = ManifestCache(context.cache_dir)
        for plugin, folder in app.plugins.collect(
            "discover_templates", TemplateFolder, project_dir=context.project_dir
        ):
            try:
                provider = PROJECT if plugin == CORE else plugin
                self.templates.append(load_template(folder.path, provider, libraries, cache))
            except HtmlVideoError as error:
                self._broken[folder.path] = error
        cache.save()
        self.templates.sort(key=lambda template: template.manifest.id)

    @property
    def findings(self) -> list[Finding]:
        by_id = itertools.groupby(self.templates, key=lambda template: template.manifest.id)
        clashes = filter(None, (_clash(_preferred(list(same))) for _, same in by_id))
        errors = [*self._broken.values(), *clashes]
        return [Finding("warning", error.code, error.message, error.fix) for error in errors]

    def find(self, template_id: str) -> Template:
        """The project's own template of that id, or else the one pack's that has it."""
        for folder, error in self._broken.items():
            if folder.name == template_id:
                raise error
        matches = _preferred([each for each in self.templates if each.manifest.id == template_id])
        if clash := _clash(matches):
            raise clash
        if not matches:
            ids = [template.manifest.id for template in self.templates]
            close = difflib.get_close_matches(template_id, ids, n=3)
            raise HtmlVideoError(
                "template-not-found",
                f"There is no template {template_id}.",
                f"Did you mean {' or '.join(close)}?"
                if close
                else "See `html-video list-templates`.",
                diagnostics=self.findings,
            )
        return matches[0]


def _preferred(same_id: list[Template]) -> list[Template]:
    return [template for template in same_id if template.provider == PROJECT] or same_id


def _clash(same_id: list[Template]) -> HtmlVideoError | None:
    if len(same_id) < 2:
        return None
    owners = " and ".join(f"{template.provider} ({template.folder})" for template in same_id)
    return HtmlVideoError(
        "template-invalid",
        f"The id {same_id[0].manifest.id} is used by {owners}.",
        "Give the folder of the one you want as the source, or disable the other's plugin.",
    )


def load_template(
    folder: Path, provider: str, libraries: Sequence[Library], cache: ManifestCache | None = None
) -> Template:
    folder = folder.resolve()
    path = folder / MANIFEST_NAME
    fix = "Correct the manifest."
    document = cache.read(path) if cache else read_document(path, "template-invalid")
    _merge_shared_properties(document, libraries)
    manifest = from_json(
        document, Manifest, code="template-invalid", fix=fix, origin=str(path), allow_unknown=True
    )
    template = Template(folder, provider, manifest, document)
    problems = [
        f"{path}: {key}: {name} is outside the template's folder"
        for key, name in [
            ("source_entry", manifest.source_entry),
            ("preview.poster", manifest.preview.poster),
        ]
        if name and _leads_out(name)
    ]
    if not template.entry.exists():
        problems.append(f"{path}: source_entry: {manifest.source_entry} does not exist")
    if problems:
        raise HtmlVideoError.listing("template-invalid", problems, fix)
    return template


def _leads_out(name: str) -> bool:
    """By its spelling. Links are followed when the template is used, not each time it is listed."""
    return os.path.isabs(name) or os.path.normpath(name).split(os.sep)[0] == ".."


def _merge_shared_properties(document: Any, libraries: Sequence[Library]) -> None:
    """Replace `allOf: [{$ref: /@library/file}]` in the schema by that file's properties."""
    match document:
        case {"inputs": {"schema": {"allOf": list(parts)} as schema}}:
            for part in list(parts):
                reference = part.get("$ref") if isinstance(part, dict) else None
                if isinstance(reference, str) and reference.startswith("/@"):
                    shared = _shared_properties(reference, tuple(libraries))
                    own = schema.get("properties") or {}
                    schema["properties"] = {**own, **shared, **own}
                    parts.remove(part)
            if not parts:
                del schema["allOf"]


@functools.cache
def _shared_properties(reference: str, libraries: tuple[Library, ...]) -> dict[str, Any]:
    for library in libraries:
        if match := re.fullmatch(rf"/@{re.escape(library.name)}/([\w-][\w.-]*)", reference):
            return dict(read_document(library.folder / match[1], "template-invalid")["properties"])
    raise HtmlVideoError(
        "template-invalid",
        f"The schema refers to {reference}, which no installed plugin shares.",
        "Install the pack that it belongs to.",
    )
