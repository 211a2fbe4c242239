import pytest
import yaml
from support import REPOSITORY, Studio, install_plugin

from html_video_core import HtmlVideo

SETS = REPOSITORY / "tests/search"


@pytest.fixture(scope="module")
def search(tmp_path_factory):
    """Over the starter pack, and a pack that is described only in English."""
    project = Studio(None, tmp_path_factory.mktemp("project"))
    for manifest in yaml.safe_load((SETS / "pack.yaml").read_text()):
        project.template(name=f"templates/{manifest['id']}", more=manifest)
    restricted = {
        "license": {"spdx": "CC-BY-NC-4.0", "commercial_use": False},
        "output": {"resolution": {"supported_aspects": ["16:9"]}},
    }
    project.template(
        name="templates/beehive",
        tags=["bees", "honey"],
        not_for=["Wasp nests"],
        category="ambient",
        **restricted,
    )
    project.template(name="templates/tea", description="展示茶叶的冲泡方法")
    app = HtmlVideo(cwd=project.folder)
    return lambda intent, **options: app.call("search-templates", intent=intent, **options)


@pytest.mark.parametrize(("name", "least_close"), [("intents", 0.92), ("more-intents", 0.88)])
def test_the_right_template_comes_first_or_close(search, name, least_close):
    cases = yaml.safe_load((SETS / f"{name}.yaml").read_text())
    found = [[match.id for match in search(case["intent"], top=3).matches] for case in cases]
    first = sum(ids[:1] == [case["template"]] for ids, case in zip(found, cases, strict=True))
    close = sum(case["template"] in ids for ids, case in zip(found, cases, strict=True))
    print(f"{name}: first {first}, in the top three {close}, of {len(cases)}")
    assert (first / len(cases) >= 0.75, close / len(cases) >= least_close) == (True, True)


@pytest.mark.parametrize(
    "intent",
    ["xyzzy plugh", "purple elephant sandwich", "make me a video", "啊啊啊", "12345", "袋鼠冰箱"],
)
def test_nonsense_matches_nothing(search, intent):
    assert search(intent).matches == []


@pytest.mark.parametrize(
    ("intent", "expected", "reason"),
    [
        ("a bee", "beehive", '"bee" is like "bees" in its tags'),
        ("蜂蜜", "beehive", "honey"),
        ("茶叶", "tea", "茶叶"),
    ],
)
def test_word_forms_and_chinese_with_the_true_reason(search, intent, expected, reason):
    best = search(intent).matches[0]
    assert (best.id, reason in best.score_reason, 0 < best.score < 1) == (expected, True, True)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"intent": "bees in a wasp nest"}, 'not for "Wasp nests"'),
        ({"commercial": True}, "commercial use"),
        ({"license_allow": "MIT, Apache-2.0"}, "CC-BY-NC-4.0"),
        ({"aspect": "9:16"}, "9:16"),
        ({"tag": ["ants"]}, "ants"),
        ({"category": "data-viz"}, "ambient"),
    ],
)
def test_what_is_filtered_out_says_why(search, options, reason):
    result = search(**{"intent": "bees"} | options)
    assert result.matches == []
    assert [(each.id, reason in each.reason) for each in result.filtered_out] == [("beehive", True)]


def test_what_is_negated_does_not_count(search):
    assert [
        match.id for match in search("a line chart, not bees").matches if match.id == "beehive"
    ] == []


def test_two_packs_with_one_id_are_both_named(cli, studio, tmp_path):
    for pack in ("north", "south"):
        folder = studio.template(name=f"{pack}/twin")
        source = f"from pathlib import Path\n@hookimpl\ndef discover_templates(): return [TemplateFolder(Path('{folder}'))]"
        install_plugin(tmp_path / "site", pack, source)
    refusal = cli("inspect-template", "twin", "--json", PYTHONPATH="site").json["message"]
    assert ("north" in refusal, "south" in refusal) == (True, True)
    assert (
        cli("list-templates", "--json", PYTHONPATH="site").json["diagnostics"][0]["message"]
        == refusal
    )
