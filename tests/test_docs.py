"""Whatever a user can call or set is documented, and the examples run."""

import re
import subprocess
import sys
import typing

import attrs
import pytest
from support import REPOSITORY

from html_video_core import Plugins
from html_video_hookspecs import ErrorCode, Settings, hooks

PAGES = [
    REPOSITORY / "README.md",
    *REPOSITORY.glob("docs/*.md"),
    *REPOSITORY.glob("plugins/*/README.md"),
]


def unmentioned(page, names):
    text = (REPOSITORY / "docs" / page).read_text()
    return [name for name in names if not re.search(rf"`{re.escape(name)}[` (]", text)]


def test_every_hook():
    names = [name for name, value in vars(hooks).items() if hasattr(value, "html_video_spec")]
    assert {"discover_templates", "validate", "render_frames", "mux", "doctor_check"} < set(names)
    assert unmentioned("plugins.md", names) == []


def test_every_command_option_setting_and_error_code():
    plugins = Plugins()
    actions = plugins.actions()
    options = {
        f"--{field.name.replace('_', '-')}"
        for action in actions.values()
        for record in [
            action.request_type,
            *(each.options_type for each in plugins.extensions_of(action.name)),
        ]
        for field in (attrs.fields(record) if record else ())
        if field.metadata["cli"] == "flag"
    }
    names = [*actions, *options, *attrs.fields_dict(Settings), *typing.get_args(ErrorCode)]
    pages = ["cli.md", "storyboards.md", "preview.md", "assistant.md"]
    assert set.intersection(*(set(unmentioned(page, names)) for page in pages)) == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(REPOSITORY)))
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_the_python_example_runs(tmp_path):
    code = re.search(
        r"```python\n(.*?)```", (REPOSITORY / "docs/python.md").read_text(), re.DOTALL
    )[1]
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert str(tmp_path / "stars.mp4") in printed
