import json
import os
import re
import subprocess
import tomllib
import typing

import pytest
import yaml
from support import PROGRAM, REPOSITORY

from html_video_core import HtmlVideo
from html_video_hookspecs import ErrorCode, HtmlVideoError
from html_video_skill import copies

SKILL = copies.master_skill()
PLACES = {
    "project": [".agents/skills", ".claude/skills", ".gemini/skills", ".opencode/skills"],
    "user": [
        ".agents/skills",
        ".claude/skills",
        ".gemini/skills",
        ".config/opencode/skills",
        ".cursor/skills",
    ],
}


@pytest.fixture
def video(tmp_path, monkeypatch):
    for name in ("project", "user"):
        (tmp_path / name).mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    return HtmlVideo(cwd=tmp_path / "project")


@pytest.mark.parametrize("scope", PLACES)
def test_each_variant_is_the_same_skill_in_its_agents_place(video, tmp_path, scope):
    paths = video.call("skill install", agent="all", scope=scope).paths
    others = [
        ".gemini/commands/html-video.toml",
        *[".cursor/rules/html-video.mdc"] * (scope == "project"),
    ]
    assert set(paths) == {
        tmp_path / scope / name
        for name in [*(f"{place}/html-video/SKILL.md" for place in PLACES[scope]), *others]
    }
    for path in paths:
        if path.suffix == ".toml":
            assert "{{args}}" in tomllib.loads(path.read_text())["prompt"]
        else:
            assert (
                yaml.safe_load(path.read_text().split("---\n")[1])["description"]
                == SKILL.description
            )
            assert SKILL.body in path.read_text()
    assert video.call("skill install", agent="all", scope=scope).paths == paths
    video.call("skill uninstall", scope=scope)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["project", "user"]


def test_by_default_it_installs_for_the_agents_in_use(video, tmp_path):
    with pytest.raises(HtmlVideoError, match="No coding agent"):
        video.call("skill install")
    (tmp_path / "user/.claude").mkdir()
    assert video.call("skill install").paths == [
        tmp_path / "project/.claude/skills/html-video/SKILL.md"
    ]


def test_an_old_copy_is_reported_and_updated_and_an_edited_one_is_left(video):
    [old], [edited] = (
        video.call("skill install", agent=agent).paths for agent in ("codex", "claude-code")
    )
    copies.Copy(old, "What an earlier version wrote.\n", video.cwd).write()
    edited.write_text(mine := edited.read_text().replace("Render", "Always render"))
    checks = {check.name: check for check in video.call("doctor").checks}
    assert (checks["skill:codex"].status, checks["skill:claude-code"].status) == ("warning", "ok")

    assert str(edited) in video.call("skill install", agent="all").diagnostics[0].message
    assert SKILL.body in old.read_text()
    video.call("skill uninstall")
    assert (edited.read_text(), old.exists()) == (mine, False)


def test_it_fits_the_specification_and_covers_every_error():
    assert (len(SKILL.description) <= 1024, len(SKILL.body.splitlines()) < 500) == (True, True)
    assert [code for code in typing.get_args(ErrorCode) if f"| `{code}` |" not in SKILL.body] == []


@pytest.mark.parametrize(
    "text", [SKILL.body, (REPOSITORY / "docs/executors.md").read_text()], ids=["skill", "executors"]
)
def test_every_command_in_it_runs(tmp_path, text):
    for name, content in re.findall(r"```\w+ (\S+)\n(.*?)```", text, re.DOTALL):
        (tmp_path / name).write_text(content)
    commands = [
        line
        for block in re.findall(r"```sh\n(.*?)```", text, re.DOTALL)
        for line in block.splitlines()
    ]
    assert len(commands) > 5
    environment = os.environ | {"PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"}
    for command in commands:
        finished = subprocess.run(
            command, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert finished.returncode == 0, command + finished.stdout + finished.stderr
        if " preview " in command:
            stop = json.loads(finished.stdout)["stop_command"]
            subprocess.run(stop, shell=True, env=environment, check=True)
        if " check " in command:
            assert json.loads(finished.stdout)["findings"] == []
