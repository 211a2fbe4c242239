"""A loopback server that plays a model from a script, in either provider's wire format.

It refuses a request whose calls and results do not pair up, as the real ones do.
"""

import base64
import io
import json
import logging
import threading

import attrs
import numpy as np
from PIL import Image
from werkzeug.serving import make_server
from werkzeug.wrappers import Request, Response

KEY = "sk-test-5f1c0e7d9b3a4c2e"


@attrs.frozen
class Say:
    """`calls` are (tool, arguments)."""

    text: str
    calls: tuple = ()
    is_cut_short: bool = False


def do(*calls, text=""):
    return Say(text, calls)


def edit(*edits, **more):
    return "storyboard_edit", {"edits": list(edits), **more}


def http_error(status, message="No.", **headers):
    body = {"type": "error", "error": {"type": "api_error", "message": message}}
    return Response(json.dumps(body), status, headers, content_type="application/json")


@attrs.frozen
class Seen:
    """What a request gave the model since its last reply."""

    body: dict
    headers: dict
    results: list[str]
    pictures: list[np.ndarray]


class ScriptedModel:
    """A script's entry is a `Say`, a `Response`, or a function that returns one."""

    def __init__(self, provider):
        self.provider, self.script, self.seen = provider, [], []
        logging.getLogger("werkzeug").setLevel(logging.ERROR)
        self._server = make_server("127.0.0.1", 0, self._answer, threaded=True)
        origin = f"http://127.0.0.1:{self._server.port}"
        self.urls = {"anthropic": origin, "openai": f"{origin}/v1"}
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, environ, start_response):
        request = Request(environ)
        read, write = {
            "/v1/messages": (_read_anthropic, _write_anthropic),
            "/v1/chat/completions": (_read_openai, _write_openai),
        }[request.path]
        try:
            seen = Seen(request.json, dict(request.headers), *read(request.json["messages"]))
        except (AssertionError, LookupError) as error:
            return http_error(400, f"Malformed: {error!r}")(environ, start_response)
        self.seen.append(seen)
        answer = self.script.pop(0) if self.script else http_error(400, "The script has ended.")
        answer = answer if isinstance(answer, Say | Response) else answer()
        if isinstance(answer, Say):
            calls = {f"call_{len(self.seen)}_{n}": call for n, call in enumerate(answer.calls)}
            answer = Response(json.dumps(write(answer, calls)), content_type="application/json")
        return answer(environ, start_response)


def _picture(data, media_type):
    image = Image.open(io.BytesIO(base64.b64decode(data)))
    assert image.get_format_mimetype() == media_type
    return np.asarray(image)


def _read_anthropic(messages):
    waiting, results, pictures = [], [], []
    for message in messages:
        blocks = message["content"]
        assert blocks
        assert [b["tool_use_id"] for b in blocks if b["type"] == "tool_result"] == waiting
        waiting = [block["id"] for block in blocks if block["type"] == "tool_use"]
        if message["role"] == "assistant":
            results, pictures = [], []
        results += [b["content"][0]["text"] for b in blocks if b["type"] == "tool_result"]
        for part in (part for block in blocks for part in block.get("content", [block])):
            if part["type"] == "image":
                pictures.append(_picture(part["source"]["data"], part["source"]["media_type"]))
    assert (messages[-1]["role"], waiting) == ("user", [])
    return results, pictures


def _read_openai(messages):
    waiting, results, pictures = [], [], []
    for message in messages:
        if message["role"] == "tool":
            assert (message["tool_call_id"], type(message["content"])) == (waiting.pop(0), str)
            results.append(message["content"])
            continue
        assert not waiting
        if message["role"] == "assistant":
            waiting = [call["id"] for call in message.get("tool_calls", ())]
            results, pictures = [], []
        for part in message["content"] if isinstance(message["content"], list) else ():
            if part["type"] == "image_url":
                media_type, data = part["image_url"]["url"].removeprefix("data:").split(";base64,")
                pictures.append(_picture(data, media_type))
    assert not waiting
    return results, pictures


def _write_anthropic(say, calls):
    from anthropic.types import Message

    answer = {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": "scripted",
        "content": [
            {"type": "thinking", "thinking": "Let me see.", "signature": "reasoning-token"},
            *([{"type": "text", "text": say.text}] if say.text else []),
            *(
                {"type": "tool_use", "id": name, "name": tool, "input": arguments}
                for name, (tool, arguments) in calls.items()
            ),
        ],
        "stop_reason": "max_tokens" if say.is_cut_short else "tool_use" if calls else "end_turn",
        "usage": {"input_tokens": 1, "output_tokens": 1},
    }
    Message.model_validate(answer)
    return answer


def _write_openai(say, calls):
    from openai.types.chat import ChatCompletion

    message = {
        "role": "assistant",
        "content": say.text or None,
        "reasoning_content": "reasoning-token",
        "tool_calls": [
            {
                "id": name,
                "type": "function",
                "function": {
                    "name": tool,
                    "arguments": arguments if isinstance(arguments, str) else json.dumps(arguments),
                },
            }
            for name, (tool, arguments) in calls.items()
        ],
    }
    reason = "length" if say.is_cut_short else "tool_calls" if calls else "stop"
    answer = {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 0,
        "model": "scripted",
        "choices": [{"index": 0, "finish_reason": reason, "message": message}],
    }
    ChatCompletion.model_validate(answer)
    return answer
