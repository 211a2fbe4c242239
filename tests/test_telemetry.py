import json
import time

import pytest
from support import BOX

from html_video_core import HtmlVideo


def reports(remote, count):
    deadline = time.monotonic() + 20
    while len(remote.asked) < count and time.monotonic() < deadline:
        time.sleep(0.02)
    return [json.loads(body) for _, _, body, _ in remote.asked]


def test_only_the_user_can_switch_it_on_and_it_sends_four_facts(studio, remote):
    studio.template(BOX)
    studio.write("html-video.config.json", json.dumps({"telemetry_url": remote.url("/found")}))
    with HtmlVideo(cwd=studio.folder) as studio.app:
        studio.render(None, template="sample", duration=0.1).unlink()
    with HtmlVideo(cwd=studio.folder, telemetry_url=remote.url("/chosen")) as studio.app:
        studio.render(None, template="sample", duration=0.2, vars={"secret": "mine"}).unlink()
        assert reports(remote, 1) == [
            {"template": "sample", "engine": "html", "duration_sec": 0.2, "outcome": "ok"}
        ]
        studio.failure("<script>throw new Error('private')</script>")
    assert reports(remote, 2)[1] == {
        "template": None,
        "engine": None,
        "duration_sec": None,
        "outcome": "render-failed",
    }


@pytest.mark.parametrize("url", ["not a url", None])
def test_a_bad_or_silent_endpoint_does_not_hold_or_fail_a_render(studio, remote, url):
    remote.delay = 1000
    with HtmlVideo(cwd=studio.folder, telemetry_url=url or remote.url("/")) as studio.app:
        studio.render(BOX, duration=0.1)
    assert (studio.result.status, studio.result.diagnostics) == ("ok", [])
