"""The hooks of html-video and the records that they exchange. A plugin needs nothing else."""

from .actions import Action, ActionExtension, option
from .context import Context, Progress, Settings
from .errors import ErrorCode, Finding, HtmlVideoError
from .frames import AudioCue, Frame, FrameSource, Part, Segment, Size
from .hooks import HOOK_API, PROJECT_NAME, hookimpl
from .inspection import ShownText
from .jobs import Caption, Muxed, MuxJob, Quality, RenderJob, Source
from .manifest import MANIFEST_NAME, Manifest, Template, TemplateFolder
from .offers import Capabilities, Check, Engine, Format, Library
from .skills import Scope, Skill, SkillVariant

__all__ = [
    "HOOK_API",
    "MANIFEST_NAME",
    "PROJECT_NAME",
    "Action",
    "ActionExtension",
    "AudioCue",
    "Capabilities",
    "Caption",
    "Check",
    "Context",
    "Engine",
    "ErrorCode",
    "Finding",
    "Format",
    "Frame",
    "FrameSource",
    "HtmlVideoError",
    "Library",
    "Manifest",
    "MuxJob",
    "Muxed",
    "Part",
    "Progress",
    "Quality",
    "RenderJob",
    "Scope",
    "Segment",
    "Settings",
    "ShownText",
    "Size",
    "Skill",
    "SkillVariant",
    "Source",
    "Template",
    "TemplateFolder",
    "hookimpl",
    "option",
]
