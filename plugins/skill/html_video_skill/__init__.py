"""The skill for coding agents, and the commands that install its variants."""

from collections.abc import Iterable

from html_video_hookspecs import Action, Check, Context, hookimpl

from . import commands

html_video_api = 1


@hookimpl
def register_actions() -> Iterable[Action]:
    return [
        Action("skill install", commands.install),
        Action("skill list", commands.list_skills),
        Action("skill uninstall", commands.uninstall),
    ]


@hookimpl
def doctor_check(context: Context) -> Iterable[Check]:
    for entry in commands.list_skills(commands.SkillRequest(), context).skills:
        name, place = f"skill:{entry.agent}", ", ".join(map(str, entry.paths))
        if entry.state == "stale":
            hint = f"html-video skill install --agent {entry.agent} --scope {entry.scope}"
            yield Check(name, "warning", f"out of date: {place}", install_hint=hint)
        elif entry.state != "absent":
            yield Check(name, "ok", f"{entry.state}: {place}")
