"""Manifests, variables, options and settings: read as people write them, or clearly refused."""

import json
import random
from fractions import Fraction

import pytest
import yaml
from support import BOX, GREEN, is_colour

from html_video_core import HtmlVideo
from html_video_core.documents import read_document
from html_video_core.geometry import choose_fps
from html_video_core.variables import Layer, parse_assignments, resolve_variables
from html_video_hookspecs import HtmlVideoError, Source

SCHEMA = {
    "type": "object",
    "additionalProperties": False,
    "required": ["title"],
    "$defs": {"row": {"properties": {"value": {"type": "number"}, "shown": {"default": True}}}},
    "properties": {
        "title": {"type": "string"},
        "count": {"type": "integer", "default": 3},
        "loud": {"type": "boolean"},
        "logo": {"type": "string", "format": "file"},
        "data": {"type": "array", "items": {"$ref": "#/$defs/row"}},
    },
}


def resolve(folder, values, schema=SCHEMA):
    return resolve_variables(Source("html", folder, folder, schema=schema), [Layer(values, folder)])


def problems_of(call, *arguments):
    with pytest.raises(HtmlVideoError) as raised:
        call(*arguments)
    return [finding.message for finding in raised.value.diagnostics] or [raised.value.message]


def test_every_problem_with_the_variables_comes_with_its_path(tmp_path):
    values = {
        "titel": "x",
        "count": "many",
        "logo": "absent.png",
        "data": [{"value": 1}, {"value": "n/a"}],
    }
    assert set(problems_of(resolve, tmp_path, values)) == {
        "title: is required",
        "titel: unknown key (did you mean title?)",
        'count: expected a whole number, got "many"',
        'data[1].value: expected a number, got "n/a"',
        f"logo: there is no file {tmp_path}/absent.png",
    }


def test_defaults_apply_at_every_depth(tmp_path):
    resolved = resolve(tmp_path, {"title": "", "data": [{"value": 1}]})
    assert resolved == {"title": "", "count": 3, "data": [{"value": 1, "shown": True}]}


def test_var_is_typed_by_the_schema():
    given = ["title=2024", "count=12", "loud=True", 'data=[{"value": 1}]', "other=1.10", "sum=a=b"]
    assert parse_assignments(given, SCHEMA) == {
        "title": "2024",
        "count": 12,
        "loud": True,
        "data": [{"value": 1}],
        "other": "1.10",
        "sum": "a=b",
    }


def test_a_file_variable_starts_at_the_file_that_names_it(studio):
    studio.write(
        "elsewhere/my logo #1.svg",
        '<svg xmlns="http://www.w3.org/2000/svg" style="background: lime"/>',
    )
    variables = studio.write("elsewhere/vars.yaml", "title: x\nlogo: 'my logo #1.svg'")
    template = studio.template(
        "<img id=logo class=full><script>logo.src = htmlVideo.vars.logo</script>",
        inputs={"schema": SCHEMA},
    )
    assert is_colour(studio.frames(template, vars_file=variables, duration=0.1), GREEN)


def test_every_problem_with_a_manifest_comes_with_its_path(studio, tmp_path):
    studio.template(
        name="templates/bad",
        engine=None,
        tags="chart",
        output={"alpha": "no", "fps": {"default": "fast"}},
    )
    studio.template(name="templates/good", flavour="kept")
    app = HtmlVideo(cwd=tmp_path)
    problems = problems_of(lambda: app.call("inspect-template", id="bad"))
    assert {problem.partition(".yaml: ")[2] for problem in problems} == {
        "engine: expected text, got null",
        'tags: expected a list, got "chart"',
        'output.alpha: expected true or false, got "no"',
        'output.fps.default: expected a number, got "fast"',
    }
    listing = app.call("list-templates")
    assert "good" in [template.id for template in listing.templates]
    assert "templates/bad" in listing.diagnostics[0].message
    assert app.call("inspect-template", id="good").manifest["flavour"] == "kept"


@pytest.mark.parametrize(
    ("manifest", "options", "code", "words"),
    [
        ({"engine": "absent"}, {}, "engine-not-installed", "absent"),
        ({"source_entry": "../../secret.html"}, {}, "template-invalid", "outside"),
        ({"inputs": {"schema": {"type": "thing"}}}, {}, "template-invalid", "inputs.schema.type"),
        (
            {"license": {"commercial_use": False}},
            {"commercial": True},
            "license-denied",
            "commercial",
        ),
        ({"output": {"formats": ["webm"]}}, {}, "unsupported-format", "mp4"),
        ({"output": {"fps": {"supported": [30]}}}, {}, "unsupported-format", "10 fps"),
        ({"output": {"duration": {"min_sec": 3, "max_sec": 9}}}, {}, "invalid-input", "3 to 9"),
        (
            {"output": {"resolution": {"supported_aspects": ["16:9"]}}},
            {"resolution": "200x200"},
            "unsupported-format",
            "200x200",
        ),
        ({}, {"engine": "hyperframes"}, "invalid-input", "written for"),
        ({}, {"aspect": "9:16"}, "invalid-input", "not 9:16"),
        ({}, {"resolution": "100000x100000"}, "invalid-input", "limit of 16 to 4096"),
        ({}, {"resolution": "big"}, "invalid-input", "big"),
        ({}, {"fps": 10_000}, "invalid-input", "limit of 1 to 240"),
        ({}, {"fps": "nan"}, "invalid-input", "nan"),
        ({}, {"duration": -1}, "invalid-input", "limit"),
        ({}, {"duration": "inf"}, "invalid-input", "limit"),
        ({}, {"start": 5}, "invalid-input", "no frame"),
    ],
)
def test_what_cannot_be_rendered_is_refused_by_name(studio, manifest, options, code, words):
    error = studio.failure(studio.template(BOX, **manifest), **options)
    assert error.code == code
    assert words in error.message


@pytest.mark.parametrize("given", ["30000/1001", "29.97", 29.97])
def test_broadcast_rates_are_exact(given):
    assert choose_fps(given, None) == Fraction(30000, 1001)


def test_yaml_means_what_it_looks_like(studio):
    path = studio.write(
        "v.yaml", "aspect: 16:9\ncountry: NO\nday: 2024-01-02\nzip: 01234\nn: 1e3\n2024: yes"
    )
    assert read_document(path) == {
        "aspect": "16:9",
        "country": "NO",
        "day": "2024-01-02",
        "zip": "01234",
        "n": 1000,
        "2024": "yes",
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("suffix", ["json", "yaml"])
def test_a_file_saved_on_windows_reads_the_same(studio, encoding, suffix):
    path = studio.write(f"v.{suffix}", '{\r\n"title": "Café 中文"\r\n}'.encode(encoding))
    assert read_document(path) == {"title": "Café 中文"}


def test_random_documents_survive_a_round_trip(studio):
    chance = random.Random(7)

    def value(depth):
        scalars = [
            None,
            True,
            chance.randint(-99, 99),
            chance.random() * 1e3,
            "12",
            "a: b",
            "中",
            "",
            "null",
        ]
        nested = (
            [[value(depth - 1) for _ in range(2)], {k: value(depth - 1) for k in "ab"}]
            if depth
            else []
        )
        return chance.choice(scalars + nested * 3)

    for _ in range(100):
        document = {"root": value(3)}
        assert read_document(studio.write("v.json", json.dumps(document))) == document
        assert read_document(studio.write("v.yaml", yaml.safe_dump(document))) == document


def bomb(pattern):
    return "a0: &a0 {x: 1}\n" + "\n".join(
        f"a{n + 1}: &a{n + 1} " + pattern.format(", ".join([f"*a{n}"] * 9)) for n in range(30)
    )


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("v.json", '{"a": 1,\n "b": }', "line 2"),
        ("v.json", '{"a": 1, "a": 2}', "twice"),
        ("v.json", '{"a": NaN}', "nan"),
        ("v.json", b'{"a": "caf\xe9"}', "UTF-8"),
        ("v.json", "[" * 100_000, "limit"),
        ("v.yaml", "- " * 100_000, "limit"),
        ("v.yaml", "a: 1\na: 2", "twice"),
        ("v.yaml", "a: [1\nb: 2", "line 2"),
        ("v.yaml", bomb("[{}]"), "limit"),
        ("v.toml", "a = ", "TOML"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_bad_document_is_refused_with_its_cause(studio, name, content, words):
    assert words in problems_of(read_document, studio.write(name, content))[0]


def test_yaml_merges_do_not_multiply(studio):
    assert read_document(studio.write("v.yaml", bomb("{{<<: [{}]}}")))["a30"] == {"x": 1}


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "v.json").open("wb") as file:
        file.truncate(2**30)
    assert "limit of 32 MiB" in problems_of(read_document, tmp_path / "v.json")[0]


def test_settings_come_from_arguments_environment_project_and_user_in_that_order(
    studio, monkeypatch
):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(studio.folder / "home"))
    studio.write(
        "home/html-video/html-video.config.json",
        '{"workers": 1, "timeout": 1, "stall_timeout": 1, "capture": "screenshot"}',
    )
    studio.write(
        "project/html-video.config.json", '{"workers": 2, "timeout": 2, "stall_timeout": 2}'
    )
    monkeypatch.delenv("HTML_VIDEO_STALL_TIMEOUT", raising=False)
    monkeypatch.setenv("HTML_VIDEO_WORKERS", "3")
    monkeypatch.setenv("HTML_VIDEO_TIMEOUT", "3")
    settings = HtmlVideo(cwd=studio.write("project/deep/x", "").parent, workers=4).settings
    assert (settings.workers, settings.timeout, settings.stall_timeout, settings.capture) == (
        4,
        3,
        2,
        "screenshot",
    )


def test_a_config_that_was_only_found_cannot_name_a_program_or_open_a_host(
    studio, tmp_path, monkeypatch
):
    monkeypatch.delenv("HTML_VIDEO_BROWSER", raising=False)
    path = studio.write(
        "html-video.config.json", '{"browser": "./run.sh", "allow_hosts": ["localhost"]}'
    )
    found = HtmlVideo(cwd=tmp_path)
    assert (found.settings.browser, found.settings.allow_hosts) == (None, ())
    assert len(found.config.findings) == 2
    named = HtmlVideo(cwd=tmp_path, config=path).settings
    assert (named.browser, named.allow_hosts) == (tmp_path / "run.sh", ("localhost",))


def test_a_misspelt_setting_is_refused(studio, tmp_path):
    studio.write("html-video.config.json", '{"wokers": 2}')
    assert "wokers" in problems_of(lambda: HtmlVideo(cwd=tmp_path))[0]
