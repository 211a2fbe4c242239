"""OpenAI's Chat Completions API, which local servers and gateways have too."""

import base64
import json
from collections.abc import Iterator, Sequence
from typing import Any

import openai
from openai.types.chat import (
    ChatCompletionAssistantMessageParam,
    ChatCompletionContentPartParam,
    ChatCompletionMessageParam,
)

from ..account import Account
from ..transcript import Call, Message, Reply, Tool, Turn
from .model import Model


class OpenAIChat(Model):
    def __init__(self, account: Account) -> None:
        super().__init__(account, openai)
        self._client = openai.AsyncOpenAI(**self._client_options())

    async def aclose(self) -> None:
        await self._client.close()

    async def _ask(self, instructions: str, tools: Sequence[Tool], turns: Sequence[Turn]) -> Any:
        return await self._client.chat.completions.create(
            model=self._account.model,
            tools=[
                {
                    "type": "function",
                    "function": {
                        "name": tool.name,
                        "description": tool.description,
                        "parameters": tool.schema,
                    },
                }
                for tool in tools
            ],
            messages=[
                {"role": "system", "content": instructions},
                *(message for turn in turns for message in _messages(turn)),
            ],
        )

    def _parse(self, answer: dict[str, Any]) -> Reply:
        choice = answer["choices"][0]
        if choice.get("finish_reason") in ("length", "content_filter"):
            raise self._unfinished(choice["finish_reason"])
        message = choice["message"]
        return Reply(
            (message.get("content") or message.get("refusal") or "").strip(),
            tuple(
                Call(call["id"], call["function"]["name"], _parsed(call["function"]["arguments"]))
                for call in message.get("tool_calls") or ()
            ),
            {"content": None} | {key: value for key, value in message.items() if value},
        )


def _parsed(arguments: Any) -> Any:
    try:
        return json.loads(arguments or "{}")
    except (TypeError, ValueError):  # Some servers send the object itself.
        return arguments


def _messages(turn: Turn) -> Iterator[ChatCompletionMessageParam]:
    if isinstance(turn, Message):
        yield _from_user(f"{turn.situation}\n\n{turn.text}", turn.pictures)
    elif isinstance(turn, Reply):
        yield turn.native or _from_assistant(turn)
    else:
        for result in turn.results:
            yield {"role": "tool", "tool_call_id": result.call_id, "content": result.text}
        # A tool's message can hold only text.
        if pictures := {each.call_id: each.picture for each in turn.results if each.picture}:
            caption = f"The pictures from these calls, in order: {', '.join(pictures)}."
            yield _from_user(caption, list(pictures.values()))


def _from_user(text: str, pictures: Sequence[bytes]) -> ChatCompletionMessageParam:
    parts: list[ChatCompletionContentPartParam] = [{"type": "text", "text": text}]
    for jpeg in pictures:
        url = f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
        parts.append({"type": "image_url", "image_url": {"url": url}})
    return {"role": "user", "content": parts if pictures else text}


def _from_assistant(reply: Reply) -> ChatCompletionAssistantMessageParam:
    message: ChatCompletionAssistantMessageParam = {"role": "assistant", "content": reply.text}
    if reply.calls:
        message["tool_calls"] = [
            {
                "type": "function",
                "id": call.id,
                "function": {"name": call.tool, "arguments": json.dumps(call.arguments)},
            }
            for call in reply.calls
        ]
    return message
