"""Makes a conversation's calls again, on a copy of its storyboard, and compares what comes back."""

import glob
import secrets
from collections.abc import Iterator
from pathlib import Path

from html_video_hookspecs import Context

from .commands import SUFFIX, Replayed
from .journal import Journal, Ran, Snapshot
from .workbench import RENDER, Outcome, open_workbench


async def replay_on_a_copy(
    journal: Journal, storyboard: Path, context: Context, *, keep: bool
) -> Replayed:
    # Beside the original, where its relative paths hold.
    name = f"{storyboard.name.removesuffix(SUFFIX)}-replay-{secrets.token_hex(3)}{SUFFIX}"
    copy = storyboard.with_name(name)
    calls, frames, differences = 0, 0, list[str]()
    try:
        async with open_workbench(copy, journal.label, context, allow="read,look,edit") as tools:
            for entry in journal.entries:
                if isinstance(entry, Snapshot):
                    copy.write_bytes(entry.data)
                elif isinstance(entry, Ran) and _is_replayed(entry):
                    arguments = {k: v for k, v in entry.arguments.items() if k != "output"}
                    outcome = await tools.call(entry.tool, arguments)
                    calls, frames = calls + 1, frames + (entry.frame_sha256 is not None)
                    differences += (
                        f"Call {calls}, {entry.tool}: {difference}"
                        for difference in _differences(entry, outcome)
                    )
    finally:
        for path in () if keep else [copy, *copy.parent.glob(f".{glob.escape(name)}.*")]:
            path.unlink(missing_ok=True)
    kept = copy if keep else None
    return Replayed("error" if differences else "ok", journal.id, calls, frames, differences, kept)


def _is_replayed(logged: Ran) -> bool:
    """Nothing is exported, so a failure to export cannot be repeated either."""
    return logged.tool != RENDER and (logged.ok or "output" not in logged.arguments)


def _differences(logged: Ran, now: Outcome) -> Iterator[str]:
    if logged.ok != now.ran.ok:
        yield "it no longer fails." if now.ran.ok else f"it now fails: {now.document['message']}"
    elif logged.frame_sha256 != now.ran.frame_sha256:
        yield "the picture is different."
    elif logged.storyboard_sha256 != now.ran.storyboard_sha256:
        yield "the storyboard is different."
