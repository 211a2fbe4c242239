"""The hooks of html-video and the records that they exchange. A plugin needs nothing else."""

from .actions import Action, option
from .context import Context, Progress, Settings
from .errors import ErrorCode, Finding, HtmlVideoError
from .frames import AudioCue, Frame, FrameSource, Size
from .hooks import HOOK_API, PROJECT_NAME, hookimpl
from .jobs import Caption, Muxed, MuxJob, Quality, RenderJob, Source
from .manifest import MANIFEST_NAME, Manifest, Template, TemplateFolder
from .offers import Capabilities, Check, Engine, Format, Library

__all__ = [
    "HOOK_API",
    "MANIFEST_NAME",
    "PROJECT_NAME",
    "Action",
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
    "Progress",
    "Quality",
    "RenderJob",
    "Settings",
    "Size",
    "Source",
    "Template",
    "TemplateFolder",
    "hookimpl",
    "option",
]
