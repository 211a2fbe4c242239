"""The starter templates draw what their variables say."""

import copy

import numpy as np
import pytest

from html_video_core import HtmlVideo
from html_video_core.testing import psnr, read_frames

IDS = [
    entry.id
    for entry in HtmlVideo().call("list-templates").templates
    if entry.provider == "templates-starter"
]


def closing_frame(app, tmp_path, template, variables):
    shortest = app.call("inspect-template", id=template).manifest["output"]["duration"]["min_sec"]
    options = {
        "duration": shortest,
        "start": shortest - 0.1,
        "resolution": "640x360",
        "quality": "lossless",
    }
    result = app.render(template=template, vars=variables, output=tmp_path / "out.mp4", **options)
    assert result.diagnostics == []
    return read_frames(result.output_path)[-1]


@pytest.mark.parametrize("template", IDS)
def test_the_picture_follows_the_variables(app, tmp_path, template):
    example = app.call("inspect-template", id=template).manifest["inputs"]["examples"][0]
    other_number = copy.deepcopy(example)
    (other_number["data"][-1] if "data" in example else other_number)["value"] *= 2
    variants = [
        example,
        example | {"title": "Other words"},
        example | {"theme": "editorial"},
        other_number,
    ]
    original, *changed = (closing_frame(app, tmp_path, template, each) for each in variants)
    assert all(psnr(original, frame) < 45 for frame in changed)
    assert np.array_equal(original, closing_frame(app, tmp_path, template, example))
