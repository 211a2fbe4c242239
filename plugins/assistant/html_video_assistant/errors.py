"""The failures that only the assistant has."""

from typing import Literal, cast

from html_video_hookspecs import ErrorCode, HtmlVideoError


class AssistantError(HtmlVideoError):
    def __init__(
        self, code: Literal["missing-key", "provider-failed", "step-limit"], message: str, fix: str
    ) -> None:
        super().__init__(cast(ErrorCode, code), message, fix)
