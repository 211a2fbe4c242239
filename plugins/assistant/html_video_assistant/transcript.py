"""What is said in a conversation, in no provider's format."""

from typing import Any

import attrs


def _unlogged(default: Any) -> Any:
    return attrs.field(default=default, repr=False, metadata={"json": False})


@attrs.frozen
class Tool:
    name: str
    description: str
    schema: dict[str, Any]


@attrs.frozen
class Message:
    """The person's words, and what the assistant adds about the project."""

    text: str
    situation: str
    pictures: tuple[bytes, ...] = _unlogged(())


@attrs.frozen
class Call:
    id: str
    tool: str
    arguments: Any
    """An object, or else the text that the model wrote in place of one."""


@attrs.frozen
class Reply:
    text: str
    calls: tuple[Call, ...]
    native: Any = _unlogged(None)
    """As the provider sent it. Its reasoning must go back unchanged while the model is at work."""


@attrs.frozen
class Result:
    call_id: str
    ok: bool
    text: str
    picture: bytes | None = _unlogged(None)


@attrs.frozen
class Results:
    """One for each call of the reply before."""

    results: tuple[Result, ...]


Turn = Message | Reply | Results
