"""From what the user asked for to a job for an engine."""

import logging
from pathlib import Path

from html_video_hookspecs import (
    MANIFEST_NAME,
    Finding,
    HtmlVideoError,
    Library,
    RenderJob,
    Source,
    Template,
)

from . import geometry, variables
from .actions.source_request import SourceRequest
from .catalog import PROJECT, Catalog, load_template
from .context import ActionContext
from .documents import STDIN, read_document
from .engines import plugin_findings
from .records import shown

log = logging.getLogger(__name__)


def context_for(request: SourceRequest, context: ActionContext) -> ActionContext:
    hosts = (*context.settings.allow_hosts, *request.allow_host) if request.allow_host else None
    return context.with_options(capture=request.capture, timeout=request.timeout, allow_hosts=hosts)


def find_source(request: SourceRequest, context: ActionContext) -> Source:
    if request.template is not None and request.source is None:
        source = _from_template(_catalog(context).find(request.template), context)
    elif request.source is not None and request.template is None:
        source = _from_path(context.cwd / request.source.expanduser(), request.engine, context)
    else:
        raise HtmlVideoError(
            "invalid-input",
            "Exactly one source is needed.",
            "Give a path, or --template ID from `html-video list-templates`.",
        )
    if request.engine not in (None, source.engine):
        raise HtmlVideoError(
            "invalid-input",
            f"This template is written for the engine {source.engine}, not {request.engine}.",
            "Leave out --engine.",
        )
    log.info("source %s, which may read %s", source.entry, source.root)
    return source


def build_job(
    request: SourceRequest, source: Source, context: ActionContext
) -> tuple[RenderJob, list[Finding]]:
    """The job, and what was done to the user's table on the way."""
    layers, notes = gather_variables(request, source, context)
    output = source.template.manifest.output if source.template else None
    named_urls = set(variables.urls_in([layer.values for layer in layers if layer.from_user]))
    if request.is_draft and source.template:  # Or an example could name any host as the user.
        named_urls -= set(variables.urls_in(list(source.template.manifest.inputs.examples)))
    job = RenderJob(
        source,
        size=geometry.choose_size(request.resolution, request.aspect, output),
        fps=geometry.choose_fps(request.fps, output),
        duration=geometry.choose_duration(request.duration, output),
        variables=variables.resolve_variables(source, layers, context.app.confined_to),
        fps_is_default=request.fps is None and output is None,
        composition=request.composition
        or (source.template.manifest.composition if source.template else None),
        commercial=request.commercial,
        named_urls=frozenset(named_urls),
        allow_missing_assets=request.allow_missing_assets,
        use_cache=not request.no_cache,
    )
    return job, notes


def gather_variables(
    request: SourceRequest, source: Source, context: ActionContext
) -> tuple[list[variables.Layer], list[Finding]]:
    layers = _variable_layers(request, source, context)
    notes = []
    if request.data:
        from .tables import TableOptions, fill_table

        path = STDIN if request.data == STDIN else context.cwd / request.data.expanduser()
        options = TableOptions(request.column, request.sheet, request.decimal, request.date_order)
        table = fill_table(path, source.schema, options)
        # Its units give way to any that the user names, and its rows to nothing.
        layers.insert(
            sum(not layer.from_user for layer in layers), variables.Layer(table.units, context.cwd)
        )
        layers.append(variables.Layer(table.rows, context.cwd / path.parent))
        notes = [Finding("info", "data-reshaped", note) for note in table.notes]
    elif request.column or request.sheet:
        raise HtmlVideoError(
            "invalid-input",
            "--column and --sheet describe a table, and there is none.",
            "Give --data FILE.",
        )
    return layers, notes


def _catalog(context: ActionContext) -> Catalog:
    """One for all the scenes of a storyboard."""
    catalog: Catalog = context.memo.get("catalog") or context.memo.setdefault(
        "catalog", Catalog(context)
    )
    return catalog


def _from_template(template: Template, context: ActionContext) -> Source:
    manifest = template.manifest
    if not template.entry.resolve().is_relative_to(template.folder):
        raise HtmlVideoError(
            "template-invalid",
            f"{template.entry} is a link out of the template's folder.",
            "Put the file itself there.",
        )
    schema = manifest.inputs.schema
    if not schema:  # Its page may declare its own variables.
        offers = context.app.plugins.collect(
            "claim_source", Source, path=template.entry, root=template.folder
        )
        schema = next((offer.schema for _, offer in offers if offer.engine == manifest.engine), {})
    return Source(manifest.engine, template.entry, template.folder, template, schema)


def _from_path(path: Path, engine: str | None, context: ActionContext) -> Source:
    path = path.resolve()
    if not path.exists():
        raise HtmlVideoError(
            "invalid-input",
            f"{path} does not exist.",
            "Check the path. For a template, use --template ID.",
        )
    folder = path if path.is_dir() else path.parent
    if path.name == MANIFEST_NAME or (path / MANIFEST_NAME).is_file():
        return _from_template(
            load_template(folder, PROJECT, context.collect("share_libraries", Library)), context
        )

    root = _readable_root(folder, context.project_dir)
    plugins = context.app.plugins
    offers = [offer for _, offer in plugins.collect("claim_source", Source, path=path, root=root)]
    if engine is not None:
        offers = [offer for offer in offers if offer.engine == engine] or [
            Source(engine, offers[0].entry if offers else path, root)
        ]
    if not offers:
        raise HtmlVideoError(
            "invalid-input",
            f"No installed engine renders {path}.",
            f"Give an HTML file, or a folder with an index.html or a {MANIFEST_NAME}.",
            diagnostics=plugin_findings(plugins),
        )
    return offers[0]


def _readable_root(folder: Path, project: Path) -> Path:
    """A home folder is where someone stands, not a project; nor is a hidden folder part of one."""
    if not folder.is_relative_to(project) or Path.home().is_relative_to(project):
        return folder
    is_hidden = any(part.startswith(".") for part in folder.relative_to(project).parts)
    return folder if is_hidden else project


def _variable_layers(
    request: SourceRequest, source: Source, context: ActionContext
) -> list[variables.Layer]:
    layers = []
    if request.example:
        examples = source.template.manifest.inputs.examples if source.template else ()
        if not examples and source.schema.get("required"):
            raise HtmlVideoError(
                "invalid-input", "This source has no example.", "Give --vars-file or --var."
            )
        layers += [variables.Layer(values, source.root, from_user=False) for values in examples[:1]]
    declared = source.schema.get("properties")
    shared = {
        name: value
        for name, value in (request.shared_vars or {}).items()
        if not declared or name in declared
    }
    layers.append(variables.Layer(shared, context.cwd / (request.vars_dir or "")))
    if request.vars_file:
        path = STDIN if request.vars_file == STDIN else context.cwd / request.vars_file.expanduser()
        values = read_document(path)
        if not isinstance(values, dict):
            raise HtmlVideoError(
                "invalid-input",
                f"{path} holds {shown(values)}, not variables by name.",
                'Write them as {"name": value}.',
            )
        layers.append(variables.Layer(values, context.cwd / path.parent))
    layers.append(variables.Layer(request.vars or {}, context.cwd / (request.vars_dir or "")))
    layers.append(
        variables.Layer(variables.parse_assignments(request.var, source.schema), context.cwd)
    )
    row = request.row or {}
    if request.row_is_text:
        row = variables.parse_assignments(
            [f"{name}={text}" for name, text in row.items()], source.schema
        )
    layers.append(variables.Layer(row, request.row_dir or context.cwd))
    return layers
