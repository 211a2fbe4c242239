"""The hook specifications. An implementation takes only the arguments that it needs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import pluggy

from .actions import Action, ActionExtension
from .context import Context
from .errors import Finding
from .frames import FrameSource
from .jobs import Muxed, MuxJob, RenderJob, Source
from .manifest import TemplateFolder
from .offers import Check, Engine, Format, Library
from .skills import SkillVariant

PROJECT_NAME = "html_video"

HOOK_API = 1
"""Rises when a change would break plugins. A plugin's module says `html_video_api = 1`."""

hookspec = pluggy.HookspecMarker(PROJECT_NAME)
hookimpl = pluggy.HookimplMarker(PROJECT_NAME)


@hookspec
def discover_templates(project_dir: Path) -> Iterable[TemplateFolder]:
    """Name the folders of this plugin's templates."""


@hookspec
def validate(job: RenderJob, context: Context) -> Iterable[Finding]:
    """Say what is wrong with a job before it starts. Read-only, and under 50 ms.

    Every plugin is asked about every job, so an engine first looks at `job.source.engine`.
    An error whose code is an `ErrorCode` fails the render with that code, and any other
    with `template-invalid`.
    """


@hookspec(firstresult=True)
def render_frames(job: RenderJob, context: Context) -> FrameSource:
    """Open the job's source. Only the plugin that described the job's engine is called.

    With several workers it is called once for each, on that worker's thread.
    """


@hookspec(firstresult=True)
def mux(job: MuxJob, context: Context) -> Muxed:
    """Write the frames to `job.path`, then read the file back and return its facts.

    Only the plugin that described the job's format is called.
    """


@hookspec
def doctor_check(context: Context) -> Iterable[Check]:
    """Report on what this plugin needs from the machine, with a way to get what is absent."""


@hookspec
def describe_engines() -> Iterable[Engine]:
    """Name the engines that this plugin's `render_frames` serves."""


@hookspec
def describe_formats() -> Iterable[Format]:
    """Name the formats that this plugin's `mux` writes."""


@hookspec
def claim_source(path: Path, root: Path) -> Iterable[Source]:
    """Offer to render a file or folder that has no manifest. The first offer is taken.

    `root` is the folder that the source may read.
    """


@hookspec
def share_libraries() -> Iterable[Library]:
    """Offer folders of scripts, styles and fonts to every page."""


@hookspec
def register_actions() -> Iterable[Action]:
    """Add actions. Each becomes a command, and callable from Python."""


@hookspec(firstresult=True)
def map_on_cluster(
    address: str, function: Callable[[Any], Any], tasks: Sequence[Any], context: Context
) -> Iterator[tuple[int, Any]]:
    """Run `function` on each task at `--cluster`'s address, and yield (index, answer) as they end."""


@hookspec
def extend_actions() -> Iterable[ActionExtension]:
    """Run around actions, to add options to them or to observe them."""


@hookspec
def offer_skill_variants() -> Iterable[SkillVariant]:
    """Say where a coding agent looks for the skill, and in what wrapping."""


@hookspec(firstresult=True)
def run_command_line(arguments: Sequence[str], plugins: Any) -> int:
    """Be the `html-video` program, and return its exit status.

    `plugins` is the loaded `html_video_core.Plugins`, to pass on to `HtmlVideo`.
    """
