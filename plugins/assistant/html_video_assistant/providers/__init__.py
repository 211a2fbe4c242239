"""The models, each through its maker's SDK."""

import contextlib

from ..account import Account
from .model import Model


def open_model(account: Account) -> contextlib.aclosing[Model]:
    """Each SDK takes a second to import, so only the one in use is."""
    if account.provider == "anthropic":
        from .anthropic_messages import AnthropicMessages

        return contextlib.aclosing(AnthropicMessages(account))

    from .openai_chat import OpenAIChat

    return contextlib.aclosing(OpenAIChat(account))
