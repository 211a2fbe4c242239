"""Where Cursor looks for skills."""

from collections.abc import Iterable

from html_video_hookspecs import Scope, Skill, SkillVariant, hookimpl

html_video_api = 1


def _files(skill: Skill, scope: Scope) -> dict[str, str]:
    if scope == "user":
        return {f".cursor/skills/{skill.name}/SKILL.md": skill.document}
    header = f"---\ndescription: {skill.description}\nglobs:\nalwaysApply: false\n---\n"
    return {f".cursor/rules/{skill.name}.mdc": header + skill.body}


@hookimpl
def offer_skill_variants() -> Iterable[SkillVariant]:
    return [SkillVariant("cursor", "Cursor", (".cursor",), _files)]
