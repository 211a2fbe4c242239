"""Where Claude Code looks for skills."""

from collections.abc import Iterable

from html_video_hookspecs import Scope, Skill, SkillVariant, hookimpl

html_video_api = 1


def _files(skill: Skill, scope: Scope) -> dict[str, str]:
    return {f".claude/skills/{skill.name}/SKILL.md": skill.document}


@hookimpl
def offer_skill_variants() -> Iterable[SkillVariant]:
    return [SkillVariant("claude-code", "Claude Code", (".claude",), _files)]
