"""An installed copy ends with a hash of the rest, which tells an old copy from an edited one."""

import contextlib
import hashlib
import re
from pathlib import Path
from typing import Literal

import attrs

from html_video_hookspecs import Skill

State = Literal["absent", "current", "stale", "edited"]


def master_skill() -> Skill:
    document = Path(__file__).with_name("SKILL.md").read_text("utf-8")
    _, header, body = document.split("---\n", 2)
    fields = dict(re.findall(r"(?m)^(\w+): (.*)", header))
    return Skill(fields["name"], fields["description"], body, document)


@attrs.frozen
class Copy:
    path: Path
    text: str
    root: Path
    """The project, or the home folder."""

    @property
    def state(self) -> State:
        if not (self.path.exists() or self.path.is_symlink()):
            return "absent"
        if self.path.is_symlink() or not self.path.is_file():
            return "edited"
        found = self.path.read_text("utf-8-sig", errors="replace")
        if found == self._sealed(self.text):
            return "current"
        return (
            "stale"
            if found == self._sealed("".join(found.splitlines(keepends=True)[:-2]))
            else "edited"
        )

    def write(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        staged = self.path.with_name(f".{self.path.name}.new")
        staged.unlink(missing_ok=True)
        staged.write_text(self._sealed(self.text), "utf-8")
        staged.replace(self.path)

    def remove(self) -> None:
        self.path.unlink()
        # An agent's folder, left empty, would pass for a sign that the agent is in use.
        with contextlib.suppress(OSError):
            for folder in self.path.parents[: len(self.path.relative_to(self.root).parts) - 1]:
                folder.rmdir()

    def _sealed(self, text: str) -> str:
        seal = f"Installed by html-video, which leaves an edited copy alone. {hashlib.sha256(text.encode()).hexdigest()[:16]}"
        return (
            f"{text}\n# {seal}\n" if self.path.suffix == ".toml" else f"{text}\n<!-- {seal} -->\n"
        )
