"""Anthropic's Messages API."""

import base64
from collections.abc import Sequence
from typing import Any

import anthropic
from anthropic.types import (
    ImageBlockParam,
    MessageParam,
    TextBlockParam,
    ToolResultBlockParam,
    ToolUseBlockParam,
)

from ..account import Account
from ..transcript import Call, Message, Reply, Result, Tool, Turn
from .model import Model

_MAX_TOKENS = 16_000  # The SDK allows about 21,000 without streaming.


class AnthropicMessages(Model):
    def __init__(self, account: Account) -> None:
        super().__init__(account, anthropic)
        self._client = anthropic.AsyncAnthropic(**self._client_options())

    async def aclose(self) -> None:
        await self._client.close()

    async def _ask(self, instructions: str, tools: Sequence[Tool], turns: Sequence[Turn]) -> Any:
        return await self._client.messages.create(
            model=self._account.model,
            max_tokens=_MAX_TOKENS,
            system=instructions,
            tools=[
                {"name": tool.name, "description": tool.description, "input_schema": tool.schema}
                for tool in tools
            ],
            messages=[_message(turn) for turn in turns],
            cache_control={"type": "ephemeral"},  # Each step repeats all that came before.
        )

    def _parse(self, answer: dict[str, Any]) -> Reply:
        if answer["stop_reason"] not in ("end_turn", "tool_use", "stop_sequence"):
            raise self._unfinished(answer["stop_reason"])
        blocks = answer["content"]
        return Reply(
            "\n".join(block["text"] for block in blocks if block["type"] == "text").strip(),
            tuple(
                Call(block["id"], block["name"], block["input"])
                for block in blocks
                if block["type"] == "tool_use"
            ),
            blocks,
        )


def _message(turn: Turn) -> MessageParam:
    if isinstance(turn, Message):
        pictures = map(_image, turn.pictures)
        return {"role": "user", "content": [*pictures, _text(turn.situation), _text(turn.text)]}
    if isinstance(turn, Reply):
        said = [_text(turn.text)] if turn.text else []
        return {"role": "assistant", "content": turn.native or [*said, *map(_use, turn.calls)]}
    return {"role": "user", "content": [_result(result) for result in turn.results]}


def _use(call: Call) -> ToolUseBlockParam:
    arguments = call.arguments if isinstance(call.arguments, dict) else {}
    return {"type": "tool_use", "id": call.id, "name": call.tool, "input": arguments}


def _result(result: Result) -> ToolResultBlockParam:
    pictures = [_image(result.picture)] if result.picture else []
    return {
        "type": "tool_result",
        "tool_use_id": result.call_id,
        "is_error": not result.ok,
        "content": [_text(result.text), *pictures],
    }


def _text(text: str) -> TextBlockParam:
    return {"type": "text", "text": text}


def _image(jpeg: bytes) -> ImageBlockParam:
    data = base64.b64encode(jpeg).decode()
    return {"type": "image", "source": {"type": "base64", "media_type": "image/jpeg", "data": data}}
