import os
import subprocess
import sys

import pytest
import yaml
from PIL import Image
from support import BOX


def test_a_new_pack_installs_and_passes_its_own_tests(cli, tmp_path):
    pack = cli("new", "pack", "night-sky", "--json").json["path"]
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "-q",
        "--no-index",
        "--no-build-isolation",
        "--target",
        tmp_path / "site",
        pack,
    ]
    subprocess.run(install, check=True)
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    tests = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"],
        cwd=pack,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert "1 passed" in tests.stdout, tests.stdout


def test_a_new_template_is_found_and_gets_a_poster_and_a_measurement(app, cli, tmp_path):
    cli("new", "template", "hello")
    assert cli("new", "template", "hello").status == cli("new", "template", "../up").status == 2
    assert cli("inspect-template", "hello", "--json").json["preview_poster"] is None

    folder = tmp_path / "templates/hello"
    manifest = folder / "template.html-video.yaml"
    manifest.write_text(
        manifest.read_text().replace("width: 1920, height: 1080", "width: 320, height: 180")
    )
    for _ in range(2):
        assert app.call("lint-pack", path=folder, posters=True, measure=True).findings == []
    with Image.open(folder / "preview.png") as poster:
        assert poster.convert("L").getextrema()[1] > 200
    assert (
        yaml.safe_load(manifest.read_text())["performance"]["reference_render"]["duration_sec"] > 2
    )
    assert (
        manifest.read_text().count("performance:"),
        "# Search runs on" in manifest.read_text(),
    ) == (1, True)


@pytest.mark.parametrize(
    ("body", "example", "code"),
    [
        (BOX, "two words", "ignores-variables"),
        ("", "word", "blank"),
        (BOX, 5, "template-invalid"),
        ('<img src="gone.png">', "word", "asset-missing"),
        (BOX, "word", "undescribed-variable"),
    ],
)
def test_lint_finds_what_is_wrong(app, studio, body, example, code):
    inputs = {
        "schema": {"properties": {"title": {"type": "string"}}},
        "examples": [{"title": example}],
    }
    studio.template(body, inputs=inputs, output={"duration": {"default_sec": 0.2}})
    assert code in [finding.code for finding in app.call("lint-pack", path=studio.folder).findings]
