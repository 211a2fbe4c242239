"""The `hyperframes` engine: the upstream runtime, on html-video's capture."""

from collections.abc import Iterable
from pathlib import Path

from html_video_core import find_page
from html_video_hookspecs import (
    Capabilities,
    Check,
    Context,
    Engine,
    Finding,
    FrameSource,
    RenderJob,
    Source,
    hookimpl,
)

from . import runtime

html_video_api = 1

_PAGE_SCRIPTS = ("driver", "refusals", "nesting", "styles", "fonts", "clips")

ENGINE = Engine(
    id="hyperframes",
    name="Hyperframes",
    version=runtime.VERSION,
    capabilities=Capabilities(
        paradigms=("html-css", "gsap-timeline"),
        alpha=True,
        audio=True,
        parallel=True,
        cacheable=True,
        licensing="free-osi",
        best_for=("Existing Hyperframes compositions", "Clips laid out on a timeline"),
        weaknesses=("Animation must be on a timeline that can be sought",),
    ),
)


@hookimpl
def describe_engines() -> Iterable[Engine]:
    return [ENGINE]


@hookimpl
def claim_source(path: Path, root: Path) -> Iterable[Source]:
    from .composition import read_composition
    from .variables import schema_of

    if (page := find_page(path)) and (composition := read_composition(page)):
        try:
            schema = schema_of(composition.declarations)
        except ValueError:  # `validate` says why.
            schema = {}
        yield Source(ENGINE.id, page, root, schema=schema)


@hookimpl
def validate(job: RenderJob) -> Iterable[Finding]:
    from .composition import read_composition
    from .variables import schema_of

    entry = job.source.entry
    if job.source.engine == ENGINE.id and entry.is_file() and (found := read_composition(entry)):
        try:
            schema_of(found.declarations)
        except ValueError as error:
            yield Finding(
                "error",
                "invalid-input",
                f"The data-composition-variables of {entry} cannot be read: {error}.",
                'Write it as [{"id": "title", "type": "string", "default": "Hello"}].',
            )


@hookimpl
def render_frames(job: RenderJob, context: Context) -> FrameSource:
    import attrs

    from html_video_core.browser import PageOptions, open_page

    from .composition import read_composition
    from .variables import overrides

    composition = read_composition(job.source.entry)
    if composition is None:  # Many templates name this engine, and are plain pages.
        return open_page(job, context)
    if job.source.template is None:
        job = attrs.evolve(job, variables=overrides(job.variables, job.source.schema))
    if job.fps_is_default and composition.fps:
        job = attrs.evolve(job, fps=composition.fps)
    names = [*_PAGE_SCRIPTS, "transparent"] if job.alpha else _PAGE_SCRIPTS
    scripts = [Path(__file__).with_name("page") / f"{name}.js" for name in names]
    scripts.append(runtime.script_for(job.source, context))
    return open_page(job, context, PageOptions(scripts, composition.size, refresh_rate=0))


@hookimpl
def doctor_check(context: Context) -> Iterable[Check]:
    return [runtime.check(context)]
