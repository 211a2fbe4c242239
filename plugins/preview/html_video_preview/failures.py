"""The studio has no terminal, so every failure must reach the page as a coded error."""

from html_video_hookspecs import HtmlVideoError


def as_coded(error: Exception) -> HtmlVideoError:
    if isinstance(error, HtmlVideoError):
        return error
    if isinstance(error, OSError):
        return HtmlVideoError.from_os_error(error)
    return HtmlVideoError(
        "render-failed", f"{type(error).__name__}: {error}", "This is a bug. Please report it."
    )


def refusal(message: str, fix: str) -> HtmlVideoError:
    return HtmlVideoError("invalid-input", message, fix)
