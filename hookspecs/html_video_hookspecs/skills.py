"""The instructions for coding agents, and where each agent looks for them."""

from collections.abc import Callable
from typing import Literal

import attrs

Scope = Literal["project", "user"]


@attrs.frozen
class Skill:
    name: str
    description: str
    body: str
    """The instructions alone."""
    document: str
    """A whole SKILL.md, with its front matter."""


@attrs.frozen
class SkillVariant:
    id: str
    name: str
    markers: tuple[str, ...]
    """Folders, in a project or a home, that show that this agent is in use."""
    files: Callable[[Skill, Scope], dict[str, str]]
    """Their text, by path from the project or the home folder."""
