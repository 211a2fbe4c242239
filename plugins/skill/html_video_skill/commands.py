"""skill install, list and uninstall."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

import attrs

from html_video_hookspecs import Context, Finding, HtmlVideoError, Scope, SkillVariant, option

from .copies import Copy, State, master_skill

_WORST_FIRST: list[State] = ["stale", "edited", "current"]


@attrs.frozen
class SkillRequest:
    agent: str | None = option(
        None, "An agent's id, or all. By default, those in use here.", metavar="ID"
    )
    scope: Scope | None = option(None, "This project, which is the default, or your home folder.")


@attrs.frozen
class Changed:
    status: Literal["ok", "warning"]
    paths: list[Path]
    diagnostics: list[Finding]


@attrs.frozen
class Entry:
    agent: str
    name: str
    scope: Scope
    state: State
    paths: list[Path]


@attrs.frozen
class SkillList:
    skills: list[Entry]
    paths: list[Path]
    """Of those that are installed."""
    status: Literal["ok"] = "ok"


def install(request: SkillRequest, context: Context) -> Changed:
    """Teach a coding agent to use html-video."""
    variants = _variants(request, context)
    if request.agent is None:
        roots = (context.cwd, Path.home())
        in_use = [
            each
            for each in variants
            if any((root / name).exists() for root in roots for name in each.markers)
        ]
        if not in_use:
            raise HtmlVideoError(
                "invalid-input", "No coding agent's folder was found.", _agent_advice(variants)
            )
        variants = in_use
    return _change(variants, request, context, Copy.write, ("absent", "stale", "current"))


def uninstall(request: SkillRequest, context: Context) -> Changed:
    """Remove the copies that no one has edited."""
    return _change(_variants(request, context), request, context, Copy.remove, ("stale", "current"))


def list_skills(request: SkillRequest, context: Context) -> SkillList:
    """Show where the skill is installed, and whether it is up to date."""
    scopes: list[Scope] = [request.scope] if request.scope else ["project", "user"]
    entries = []
    for variant in _variants(request, context):
        for scope in scopes:
            copies = _copies(variant, scope, context)
            states = {copy.state for copy in copies}
            if states == {"absent", "current"}:
                states = {"stale"}
            state: State = next((each for each in _WORST_FIRST if each in states), "absent")
            entries.append(
                Entry(variant.id, variant.name, scope, state, [copy.path for copy in copies])
            )
    return SkillList(entries, [path for entry in entries for path in entry.paths if path.exists()])


def _change(
    variants: list[SkillVariant],
    request: SkillRequest,
    context: Context,
    change: Callable[[Copy], None],
    states: tuple[State, ...],
) -> Changed:
    paths, findings = [], []
    for copy in (
        copy for each in variants for copy in _copies(each, request.scope or "project", context)
    ):
        if copy.state in states:
            change(copy)
            paths.append(copy.path)
        elif copy.state == "edited":
            findings.append(
                Finding(
                    "warning",
                    "skill-edited",
                    f"{copy.path} has been edited, and was left alone.",
                    "Move it away to start afresh.",
                )
            )
    return Changed("warning" if findings else "ok", paths, findings)


def _variants(request: SkillRequest, context: Context) -> list[SkillVariant]:
    variants = sorted(
        context.collect("offer_skill_variants", SkillVariant), key=lambda each: each.id
    )
    named = [variant for variant in variants if request.agent in (None, "all", variant.id)]
    if request.agent and not named:
        raise HtmlVideoError(
            "invalid-input",
            f"There is no skill for the agent {request.agent}.",
            _agent_advice(variants),
        )
    return named


def _agent_advice(variants: list[SkillVariant]) -> str:
    return f"Give --agent with one of {', '.join(variant.id for variant in variants)}, or all."


def _copies(variant: SkillVariant, scope: Scope, context: Context) -> list[Copy]:
    root = context.cwd if scope == "project" else Path.home()
    return [
        Copy(root / name, text, root) for name, text in variant.files(master_skill(), scope).items()
    ]
