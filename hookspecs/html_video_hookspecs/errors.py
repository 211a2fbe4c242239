"""Coded errors, and the findings that explain them."""

import errno
from collections.abc import Iterable
from typing import Any, Literal

import attrs

ErrorCode = Literal[
    "engine-not-installed",
    "template-not-found",
    "template-invalid",
    "invalid-input",
    "license-denied",
    "unsupported-format",
    "asset-missing",
    "render-failed",
    "render-timeout",
    "output-corrupt",
    "disk-full",
    "cancelled",
]


@attrs.frozen
class Finding:
    """One thing that is wrong or worth knowing. From `validate`, an error stops the render."""

    severity: Literal["error", "warning", "info"]
    code: str
    message: str
    fix: str | None = None


class HtmlVideoError(Exception):
    """A failure with a stable code, its cause and what to do about it."""

    def __init__(
        self,
        code: ErrorCode,
        message: str,
        fix: str,
        *,
        diagnostics: Iterable[Finding] = (),
        install_hint: str | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.fix = fix
        self.diagnostics = list(diagnostics)
        self.install_hint = install_hint

    @classmethod
    def listing(cls, code: ErrorCode, problems: Iterable[str], fix: str) -> "HtmlVideoError":
        """One error for many problems: a few in the message, more in the diagnostics."""
        problems = list(dict.fromkeys(problems))
        in_message, in_diagnostics = 5, 200
        message = "; ".join(problems[:in_message])
        if len(problems) > in_message:
            message += f"; and {len(problems) - in_message} more"
        findings = [Finding("error", code, problem) for problem in problems[:in_diagnostics]]
        return cls(code, message, fix, diagnostics=findings)

    @classmethod
    def from_os_error(cls, error: OSError) -> "HtmlVideoError":
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            return cls(
                "disk-full",
                f"There is no room to write: {error}",
                "Free some space, or write elsewhere.",
            )
        return cls("render-failed", str(error), "Check that path and its permissions.")

    def as_json(self) -> dict[str, Any]:
        return {
            "status": "error",
            "error": self.code,
            "message": self.message,
            "fix": self.fix,
            **({"install_hint": self.install_hint} if self.install_hint else {}),
            "diagnostics": [attrs.asdict(finding) for finding in self.diagnostics],
        }
