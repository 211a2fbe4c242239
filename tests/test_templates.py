"""The starter templates draw what their variables say."""

import copy
import runpy

import numpy as np
import pytest
from support import REPOSITORY

from html_video_core import HtmlVideo
from html_video_core.testing import psnr, read_frames

IDS = [
    entry.id
    for entry in HtmlVideo().call("list-templates").templates
    if entry.provider == "templates-starter"
]
CHARTS = [name for name in IDS if name.startswith(("data-", "kpi-", "number-"))]


@pytest.fixture
def picture(app, tmp_path):
    """Of the first example at its poster moment and its shortest length, with some changes."""

    def take(template, change=lambda example: example, resolution="480x270"):
        details = app.call("inspect-template", id=template)
        manifest = details.manifest
        result = app.call(
            "frame",
            template=template,
            vars=change(copy.deepcopy(manifest["inputs"]["examples"][0])),
            vars_dir=details.preview_poster.parent,
            duration=manifest["output"]["duration"]["min_sec"],
            at=f"{manifest['preview'].get('poster_at', 0.9) * 100}%",
            resolution=resolution,
            output=tmp_path / "out.png",
        )
        assert result.diagnostics == []
        return read_frames(result.output_path)[0]

    return take


def reworded(value, key=""):
    if isinstance(value, dict):
        return {name: reworded(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [reworded(item) for item in value]
    return f"Zq {value}" if key in ("title", "name", "quote", "text") else value


def test_the_catalogue_is_whole():
    assert len(IDS) == 16


@pytest.mark.parametrize("template", IDS)
def test_the_picture_follows_the_words_and_the_theme_in_every_aspect(picture, template):
    original = picture(template)
    assert not np.array_equal(original, picture(template, reworded))
    assert not np.array_equal(
        *(
            picture(template, lambda example, t=t: example | {"theme": t})
            for t in ("dark", "editorial")
        )
    )
    for resolution in ("270x480", "270x270"):
        assert picture(template, resolution=resolution)[..., :3].std() > 8


@pytest.mark.parametrize("template", CHARTS)
def test_a_chart_follows_its_last_value(picture, template):
    def doubled(example):
        table = next((each for each in example.values() if isinstance(each, list)), [example])
        table[-1]["value"] *= 2
        return example

    assert psnr(picture(template), picture(template, doubled)) < 50


def test_the_gallery_is_up_to_date(app):
    script = runpy.run_path(str(REPOSITORY / "scripts/make_gallery.py"))
    assert script["PAGE"].read_text() == script["gallery"](app)
