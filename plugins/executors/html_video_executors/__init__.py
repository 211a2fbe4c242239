"""Executors: any program as a tool, described by skills/<name>/EXECUTOR.json."""

from collections.abc import Iterable

from html_video_hookspecs import Action, ActionExtension, hookimpl

from . import commands, render_steps, scaffolding

html_video_api = 1


@hookimpl
def register_actions() -> Iterable[Action]:
    return [
        Action("executor list", commands.list_executors),
        Action("executor inspect", commands.inspect),
        Action("executor call", commands.call),
        Action("executor new", scaffolding.new),
        Action("executor export", scaffolding.export),
    ]


@hookimpl
def extend_actions() -> Iterable[ActionExtension]:
    return [ActionExtension("render", render_steps.around_render, render_steps.StepOptions)]
