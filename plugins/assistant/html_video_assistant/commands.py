"""The assistant's actions, with their requests and results."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import attrs

from html_video_core import ActionContext
from html_video_hookspecs import Context, HtmlVideoError, option

if TYPE_CHECKING:
    from .faces import Face

Provider = Literal["anthropic", "openai"]

SUFFIX = ".storyboard.json"


@attrs.frozen(kw_only=True)
class ConversationRequest:
    storyboard: Path | None = option(
        None, "By default, the only one in the working directory.", metavar="FILE"
    )
    conversation: str | None = option(None, "By default, the last.", metavar="ID")


@attrs.frozen(kw_only=True)
class AssistRequest(ConversationRequest):
    message: str = option(attrs.NOTHING, "What you want.", cli="argument")
    conversation: str | None = option(None, "Go on with this one, or with `last`.", metavar="ID")
    footage: tuple[Path, ...] = option((), "A video to make a rough cut from.")
    yes: bool = option(False, "Edit and export without asking.")
    provider: Provider | None = option(None, "By default, the one that has a key.")
    model: str | None = option(None, "The provider's name for it.", metavar="NAME")
    base_url: str | None = option(None, "Another server of that provider's kind.", metavar="URL")
    max_steps: int = option(20, "The most steps for this message.", metavar="N")
    max_frames: int = option(20, "The most pictures that the model is shown.", metavar="N")
    stream: bool = option(False, "Print events as JSON lines, and read answers from stdin.")


@attrs.frozen
class Assisted:
    reply: str
    conversation: str
    storyboard_path: Path
    log_path: Path
    steps: int
    frames: int
    exports: list[Path]
    status: Literal["ok"] = "ok"


def assist(request: AssistRequest, context: ActionContext) -> Assisted | None:
    """Ask a model to edit a storyboard. It looks at the result, and corrects itself."""
    from .faces import EventStream, Terminal

    if not request.stream:
        return _converse(request, Terminal(may_prompt=context.app.may_prompt), context)
    with EventStream() as events:
        _converse(request, events, context)
    return None


def _converse(request: AssistRequest, face: "Face", context: Context) -> Assisted:
    from .account import choose_account

    if not request.message.strip() or request.max_steps < 1 or request.max_frames < 0:
        raise HtmlVideoError(
            "invalid-input",
            "The message is empty, --max-steps is under 1, or --max-frames is under 0.",
            "See `html-video assist --help`.",
        )
    storyboard = _find_storyboard(request, context)
    account = choose_account(request.provider, request.model, request.base_url)

    from .conversation import converse
    from .waiting import run_until_cancelled

    return run_until_cancelled(
        lambda: converse(request, storyboard, account, face, context), context
    )


@attrs.frozen
class KeyRequest:
    provider: Provider = option(attrs.NOTHING, "Whose key it is.")


@attrs.frozen
class KeyStored:
    provider: Provider
    path: Path
    status: Literal["ok"] = "ok"


def store_key(request: KeyRequest, context: ActionContext) -> KeyStored:
    """Store the key that is given on stdin, and use that provider from now on."""
    import getpass

    from .account import save_key

    prompt = "Key: " if context.app.may_prompt else ""
    key = getpass.getpass(prompt) if sys.stdin.isatty() else sys.stdin.readline()
    return KeyStored(request.provider, save_key(request.provider, key))


@attrs.frozen
class Undone:
    conversation: str
    storyboard_path: Path
    duration_sec: float
    status: Literal["ok"] = "ok"


def undo(request: ConversationRequest, context: Context) -> Undone:
    """Take back all of a conversation's edits, unless other edits would go with them."""
    from .journal import Journal

    storyboard = _find_storyboard(request, context)
    journal = Journal.find(storyboard, request.conversation)
    shown = context.call("storyboard undo", file=storyboard, labelled=journal.label, all=True)
    return Undone(journal.id, storyboard, shown.duration_sec)


@attrs.frozen(kw_only=True)
class ReplayRequest(ConversationRequest):
    keep: bool = option(False, "Keep the copy of the storyboard that the replay makes.")


@attrs.frozen
class Replayed:
    status: Literal["ok", "error"]
    conversation: str
    calls: int
    frames: int
    differences: list[str]
    storyboard_path: Path | None


def replay(request: ReplayRequest, context: Context) -> Replayed:
    """Run a conversation's calls again on a copy, with no model, and compare the frames."""
    from .journal import Journal
    from .replay import replay_on_a_copy
    from .waiting import run_until_cancelled

    storyboard = _find_storyboard(request, context)
    journal = Journal.find(storyboard, request.conversation)
    return run_until_cancelled(
        lambda: replay_on_a_copy(journal, storyboard, context, keep=request.keep), context
    )


def _find_storyboard(request: ConversationRequest, context: Context) -> Path:
    if request.storyboard:
        return (context.cwd / request.storyboard.expanduser()).resolve()
    found = sorted(context.cwd.glob(f"[!.]*{SUFFIX}"))
    if len(found) > 1:
        raise HtmlVideoError(
            "invalid-input",
            f"There are several storyboards here: {', '.join(path.name for path in found)}.",
            "Name one with --storyboard.",
        )
    return found[0].resolve() if found else context.cwd / f"video{SUFFIX}"
