"""A request with all its variables in `vars`, for an editor to change and to open again."""

from fractions import Fraction

import attrs

from html_video_hookspecs import Source

from . import engines, sources, variables
from .actions.source_request import SourceRequest
from .context import ActionContext
from .documents import STDIN
from .viewing import View, media_file_of


def source_of(request: SourceRequest, context: ActionContext) -> Source | None:
    """None for a video or a sound."""
    return None if media_file_of(request, context) else sources.find_source(request, context)


def as_draft(request: SourceRequest, context: ActionContext) -> SourceRequest:
    """Its variables need not be valid yet. With none given, they are the first example."""
    if not (source := source_of(request, context)):
        return request
    engines.require_engine(context.app.plugins, source.engine)
    if source.template and source.template.manifest.inputs.examples and not request.has_variables:
        request = attrs.evolve(request, example=True)
    layers, _ = sources.gather_variables(request, source, context)
    file = None if request.vars_file == STDIN else request.vars_file
    folder = context.cwd / (file.expanduser().parent if file else request.vars_dir or "")
    return attrs.evolve(
        request,
        vars=variables.flatten(source, layers, folder),
        vars_dir=folder,
        is_draft=True,
        vars_file=None,
        var=(),
        example=False,
        data=None,
        column=(),
        sheet=None,
    )


def restart(view: View, draft: SourceRequest, fps: Fraction, context: ActionContext) -> bool:
    """Give an open view a later draft of its source, if its engine has a quick way to."""
    job, _ = sources.build_job(draft, view.job.source, context)
    return view.frames.restart(attrs.evolve(job, alpha=view.job.alpha, fps=fps))
