"""html-video as an executor: a payload on stdin, a reply on stdout."""

import contextlib
import json
import sys
from typing import Any

from html_video_core import HtmlVideo, to_json
from html_video_hookspecs import HtmlVideoError

from .scaffolding import EXPORTED


def answer(payload: dict[str, Any]) -> dict[str, Any]:
    params = {name: value for name, value in payload.items() if value is not None}
    action, cwd = params.pop("action", None), params.pop("cwd", ".")
    if action not in EXPORTED:
        return {
            "status": "error",
            "error": "UNKNOWN_ACTION",
            "message": f"The actions are {', '.join(EXPORTED)}.",
        }
    try:
        with contextlib.redirect_stdout(sys.stderr), HtmlVideo(cwd=cwd) as video:
            return {"status": "success", "data": to_json(video.call(action, **params))}
    except HtmlVideoError as error:
        return error.as_json()


if __name__ == "__main__":
    json.dump(answer(json.load(sys.stdin.buffer)), sys.stdout)
