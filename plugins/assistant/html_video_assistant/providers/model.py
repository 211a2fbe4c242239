"""What the providers have in common: their SDKs retry alike, and name their errors alike."""

import abc
import json
from collections.abc import Sequence
from types import ModuleType
from typing import Any

from ..account import Account, missing_key
from ..errors import AssistantError
from ..transcript import Reply, Tool, Turn

_RETRIES = 4
_LONGEST_ERROR = 500


class Model(abc.ABC):
    def __init__(self, account: Account, sdk: ModuleType) -> None:
        self._account, self._sdk = account, sdk

    async def reply(self, instructions: str, tools: Sequence[Tool], turns: Sequence[Turn]) -> Reply:
        account = self._account
        try:
            answer = await self._ask(instructions, tools, turns)
            return self._parse(json.loads(account.redact(answer.to_json(warnings=False))))
        except self._sdk.AuthenticationError:
            message = f"The {account.provider} server did not accept the key."
            raise missing_key(message, account.provider) from None
        except self._sdk.APIStatusError as error:
            said = account.redact(str(error.body or ""))[:_LONGEST_ERROR]
            is_passing = error.status_code == 429 or error.status_code >= 500
            raise self._failure(
                f"answered {error.status_code}: {said}",
                "Try again later."
                if is_passing
                else f"Check the base URL, and that it has a model {account.model} that takes tools and images.",
            ) from None
        except self._sdk.APIConnectionError:
            raise self._failure(
                "could not be reached, or did not answer in time.",
                "Check the network and the base URL.",
            ) from None
        except (AttributeError, LookupError, TypeError, ValueError):
            raise self._failure(
                "sent something that is not a model's reply.",
                "Check the provider and the base URL.",
            ) from None

    @abc.abstractmethod
    async def aclose(self) -> None: ...

    @abc.abstractmethod
    async def _ask(self, instructions: str, tools: Sequence[Tool], turns: Sequence[Turn]) -> Any:
        """The SDK's own record of the answer."""

    @abc.abstractmethod
    def _parse(self, answer: dict[str, Any]) -> Reply: ...

    def _client_options(self) -> dict[str, Any]:
        return {
            "api_key": self._account.key,
            "base_url": self._account.base_url,
            "max_retries": _RETRIES,
            # A redirect could take the key, and the project, to another host.
            "http_client": self._sdk.DefaultAsyncHttpxClient(follow_redirects=False),
        }

    def _unfinished(self, reason: str) -> AssistantError:
        """The calls of a reply that was cut short may be cut short too, so none is run."""
        return self._failure(
            f"stopped the reply early ({reason}), and none of it was run.",
            "Ask for less at a time, or start a new conversation.",
        )

    def _failure(self, what: str, fix: str) -> AssistantError:
        return AssistantError("provider-failed", f"The {self._account.provider} server {what}", fix)
