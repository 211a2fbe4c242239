"""Limits far above real use, so that a slip or a hostile file is refused at once."""

from fractions import Fraction

from html_video_hookspecs import HtmlVideoError, Size

MIN_SIDE = 16
MAX_SIDE = 4096
MAX_FPS = 240
MAX_SECONDS = 6 * 60 * 60
MAX_WORKERS = 32
MAX_BATCH_ROWS = 100_000
MAX_SHIPPED_MB = 1000
MAX_TILES = 64
MAX_DOCUMENT_BYTES = 32 * 2**20
MAX_DOCUMENT_VALUES = 2_000_000
MAX_DOCUMENT_DEPTH = 64
MAX_TABLE_CELLS = 500_000
MAX_INTENT_CHARACTERS = 2000
MAX_DOWNLOAD_BYTES = 2 * 2**30


def require_within(what: str, value: float | Fraction, low: float, high: float) -> None:
    if not low <= value <= high:
        raise HtmlVideoError(
            "invalid-input",
            f"{what} is {float(value):g}, outside the limit of {low:g} to {high:g}.",
            f"Give a value from {low:g} to {high:g}.",
        )


def require_size(size: Size) -> None:
    require_within("The width in pixels", size.width, MIN_SIDE, MAX_SIDE)
    require_within("The height in pixels", size.height, MIN_SIDE, MAX_SIDE)


def require_duration(seconds: float) -> None:
    require_within("The duration in seconds", seconds, 0.001, MAX_SECONDS)
