"""`check` finds each planted fault, and nothing in pages that are right."""

import pytest
from test_templates import IDS

PAGE = """<style>p { position: absolute; left: 40px; top: 40px; margin: 0; font: 24px sans-serif; white-space: nowrap }
    @keyframes enter { from { translate: -700px; opacity: 0 } } @keyframes leave { to { translate: 0 400px; opacity: 0 } }
    </style><p style="top: 300px">Always fine</p>"""
SENTENCE = "A sentence that takes a good two seconds to get through"


def later(milliseconds, code):
    return f"<script>setTimeout(() => {{ {code} }}, {milliseconds})</script>"


@pytest.fixture
def check(app, studio):
    return lambda body: (
        app.call("check", source=studio.page(body), resolution="640x360", duration=3).findings
    )


@pytest.mark.parametrize(
    ("body", "code", "seconds"),
    [
        (
            '<p id=a style="width: 90px; overflow: hidden">Much too long a line</p>',
            "text-clipped",
            0,
        ),
        (
            f'<p id=a style="width: 200px; height: 30px; white-space: normal; overflow: hidden">{SENTENCE}</p>',
            "text-clipped",
            0,
        ),
        ('<p id=a style="left: 560px">Over the edge</p>', "text-off-frame", 0),
        ('<p id=a style="left: 900px">Never seen</p>', "text-off-frame", 0),
        (
            '<p id=a>First words</p><p id=b hidden style="left: 60px">Second</p>'
            + later(1600, "b.hidden = false"),
            "text-overlap",
            1.6,
        ),
        ('<p id=a style="color: #333">Grey on black</p>', "low-contrast", 0),
        (
            '<div class=full style="height: 90px; background: linear-gradient(#eee, #ddd)"></div><p id=a>White on pale</p>',
            "low-contrast",
            0,
        ),
        (
            '<svg class=full><text id=a x="40" y="60" font-size="24" fill="#222">In a drawing</text></svg>',
            "low-contrast",
            0,
        ),
        ('<p id=a style="scale: 0.15">Shrunk</p>', "text-too-small", 0),
        (
            f"<p id=a style='font-size: 18px'>{SENTENCE}</p>" + later(600, "a.remove()"),
            "text-too-brief",
            0,
        ),
        ('<p id=a style="font-family: Brandname Sans, serif">Fallback</p>', "font-not-used", 0),
    ],
)
def test_a_fault_in_text_is_found_with_its_time_and_selector(check, body, code, seconds):
    [finding] = check(PAGE + body)
    assert (finding.code, finding.selector, finding.time_sec) == (
        code,
        "#a",
        pytest.approx(seconds, abs=0.3),
    )
    assert finding.fix


@pytest.mark.parametrize(
    ("body", "code", "seconds"),
    [
        ("<p>\U0003134a</p>", "missing-glyphs", 0),
        (
            later(1000, "document.body.style.opacity = 0")
            + later(2500, "document.body.style.opacity = 1"),
            "blank",
            1,
        ),
        (later(1500, "undefinedFunction()"), "page-error", 1.5),
        ('<img src="gone.png" alt="">', "asset-missing", 0),
    ],
)
def test_another_fault_is_found_with_its_time(check, body, code, seconds):
    [finding] = check(PAGE + body)
    assert (finding.code, finding.time_sec) == (code, pytest.approx(seconds, abs=0.3))


@pytest.mark.parametrize(
    "body",
    [
        '<p style="animation: enter 0.6s 1s backwards, leave 0.5s 2.4s forwards">In and out</p>',
        '<style>@keyframes rise { from { translate: 0 100% } }</style><p style="overflow: hidden"><b style="display: block; animation: rise 0.6s 0.8s both">Masked</b></p>',
        '<p id=a style="opacity: 0.2">Dim until its turn</p>' + later(1500, "a.style.opacity = 1"),
        '<p>Under</p><div id=a hidden class=full style="height: 200px; background: navy"><p>The next slide</p></div>'
        + later(1500, "a.hidden = false"),
        f"<p id=a style='font-size: 18px'></p><script>let n = 0; setInterval(() => a.textContent = '{SENTENCE}'.slice(0, n++), 40)</script>",
        "<p id=a></p><script>let n = 0; setInterval(() => a.textContent = `${n++} stars on our repository`, 40)</script>",
        '<p style="line-height: 0.85; font-size: 60px"><span>TIGHT</span><br><span>LINES</span></p>',
        '<p style="color: black">🚀</p>',
        '<p style="translate: 0 -99px; animation: enter 0.1s, cross 1s 1s linear">Passing by</p><style>@keyframes cross { from { translate: 0 400px } }</style>',
    ],
    ids=["entrance", "mask", "dimmed", "covered", "typed", "counter", "tight", "emoji", "passing"],
)
def test_what_is_meant_is_no_fault(check, body):
    assert check(PAGE + body) == []


def test_it_exits_1_on_an_error_and_0_on_a_warning(cli, studio):
    def status(body):
        return cli(
            "check", studio.page(PAGE + body), "--duration", 1, "--resolution", "640x360"
        ).status

    assert (status('<p style="color: #111">a</p>'), status('<p style="font-size: 4px">a</p>')) == (
        1,
        0,
    )


@pytest.mark.parametrize("template", IDS)
def test_it_finds_nothing_in_a_starter_template(app, template):
    assert app.call("check", template=template, resolution="640x360", fps=4).findings == []
