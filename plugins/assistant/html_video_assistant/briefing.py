"""What the model is told: its instructions, and with each message the state of the project."""

import mimetypes
import os
from collections.abc import Sequence
from pathlib import Path

from .steps import Stepper, for_model
from .transcript import Message

INSTRUCTIONS = Path(__file__).with_name("instructions.md").read_text("utf-8")

_MOST_FILES = 100
_SHEET_TILES = 48
_USABLE_TYPES = ("video/", "audio/", "image/", "text/html", "text/csv", "text/vtt")


def describe_project(storyboard: Path, cwd: Path, shown: str) -> str:
    usable = [
        path.name
        for path in sorted(storyboard.parent.glob("[!.]*"))
        if (mimetypes.guess_type(path)[0] or "").startswith(_USABLE_TYPES) or path.suffix == ".srt"
    ]
    return (
        f"The storyboard is {os.path.relpath(storyboard, cwd)}. It is now: {shown}\n"
        f"Beside it: {for_model({'files': usable[:_MOST_FILES]})}"
    )


async def brief(
    text: str, project: str, footage: Sequence[Path], stepper: Stepper, max_steps: int
) -> Message:
    """For a rough cut, the model starts with each video's cut points and an overview of it."""
    notes, pictures = [project], []
    for path in map(str, footage):
        cuts = await stepper.call("storyboard_cuts", {"media": path})
        cuts.require_ok()
        notes.append(f"Make a rough cut from {path}. Its cut points: {for_model(cuts.document)}")
        if stepper.frames_left:
            sheet = await stepper.call("contact_sheet", {"source": path, "count": _SHEET_TILES})
            if sheet.picture:
                pictures.append(sheet.picture.jpeg)
                notes.append(f"Picture {len(pictures)} is a contact sheet of {path}.")
    notes.append(f"For this message you have {max_steps} steps and {stepper.frames_left} pictures.")
    return Message(text, "\n".join(["<project>", *notes, "</project>"]), tuple(pictures))
