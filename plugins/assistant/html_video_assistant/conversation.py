"""The loop for one message: the model replies, its calls run as a step, and it sees the results."""

from pathlib import Path

from html_video_hookspecs import Context

from .account import Account
from .briefing import INSTRUCTIONS, brief, describe_project
from .commands import Assisted, AssistRequest
from .errors import AssistantError
from .faces import Face
from .journal import Journal
from .planning import Planner
from .providers import open_model
from .steps import Stepper, for_model
from .workbench import Workbench, open_workbench


async def converse(
    request: AssistRequest, storyboard: Path, account: Account, face: Face, context: Context
) -> Assisted:
    text = account.redact(request.message)
    journal = (
        Journal.find(storyboard, request.conversation)
        if request.conversation
        else Journal.new(storyboard)
    )
    async with (
        open_workbench(
            storyboard, journal.label, context, allow="read,look,edit,export", redact=account.redact
        ) as workbench,
        open_model(account) as model,
    ):
        project = describe_project(storyboard, context.cwd, await _open_storyboard(workbench))
        journal.note_storyboard(storyboard)
        face.start(journal.id)
        tools = workbench.tools()
        planner = Planner(tools, text, storyboard, context.cwd, journal)
        stepper = Stepper(workbench, planner, journal, face, request.max_frames, not request.yes)
        journal.add(await brief(text, project, request.footage, stepper, request.max_steps))

        for taken in range(request.max_steps + 1):
            reply = await model.reply(INSTRUCTIONS, list(tools.values()), journal.transcript())
            if reply.calls and taken == request.max_steps:
                break
            journal.add(reply)
            if reply.text:
                face.text(reply.text, is_last=not reply.calls)
            if not reply.calls:
                paths = storyboard, journal.path
                return Assisted(
                    reply.text, journal.id, *paths, taken, stepper.frames, stepper.exports
                )
            step = await stepper.run(reply.calls)
            journal.add(step.results)
            face.step(taken + 1, request.max_steps, step.summary, ok=step.ok)
    raise AssistantError(
        "step-limit",
        f"The assistant had not finished at its limit of {request.max_steps} steps. Its edits so far are kept.",
        f"Tell it to go on, with --conversation {journal.id}, or raise --max-steps.",
    )


async def _open_storyboard(workbench: Workbench) -> str:
    """Its layout, or a fault that an edit can mend, such as a missing clip."""
    exists = workbench.storyboard.exists()
    outcome = await workbench.call("storyboard_show" if exists else "storyboard_create", {})
    if not exists or outcome.document.get("error") == "invalid-input":
        outcome.require_ok()
    return for_model(outcome.document)
