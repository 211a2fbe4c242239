"""Where Gemini CLI looks for skills."""

from collections.abc import Iterable

from html_video_hookspecs import Scope, Skill, SkillVariant, hookimpl

html_video_api = 1


def _files(skill: Skill, scope: Scope) -> dict[str, str]:
    import tomli_w

    command = {
        "description": "Make a video with html-video",
        "prompt": f"Activate the {skill.name} skill, and follow it for this request: {{{{args}}}}",
    }
    return {
        f".gemini/skills/{skill.name}/SKILL.md": skill.document,
        f".gemini/commands/{skill.name}.toml": tomli_w.dumps(command),
    }


@hookimpl
def offer_skill_variants() -> Iterable[SkillVariant]:
    return [SkillVariant("gemini", "Gemini CLI", (".gemini",), _files)]
