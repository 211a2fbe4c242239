"""The size, rate and length of a video, from the user's options and the template's manifest."""

import math
import re
from fractions import Fraction

from html_video_hookspecs import HtmlVideoError, Size
from html_video_hookspecs.manifest import Output

from . import limits

DEFAULT_SIZE = Size(1920, 1080)


def same_aspect(first: float, second: float) -> bool:
    """Sizes are whole pixels, so 854x480 and 321x181 count as 16:9."""
    return math.isclose(first, second, rel_tol=0.01)


def with_aspect(size: Size, aspect: float) -> Size:
    """The even size of that aspect whose shorter side is as long as `size`'s."""
    if same_aspect(size.width / size.height, aspect):
        return size
    short = min(size)
    long = 2 * round(short * max(aspect, 1 / aspect) / 2)
    return Size(long, short) if aspect >= 1 else Size(short, long)


def choose_size(resolution: str | None, aspect: str | None, output: Output | None) -> Size | None:
    if output is None and resolution is None and aspect is None:
        return None
    default = output.resolution.default if output else DEFAULT_SIZE
    size = base = Size(default.width, default.height)
    limits.require_size(base)
    if resolution is not None:
        size = Size(*map(int, _pair(resolution, r"\d{1,9}", "--resolution", "1920x1080")))
    elif aspect is not None:
        size = with_aspect(base, parse_aspect(aspect))
    limits.require_size(size)
    ratio = size.width / size.height
    if aspect is not None and not same_aspect(ratio, parse_aspect(aspect)):
        raise HtmlVideoError(
            "invalid-input",
            f"{size} is not {aspect}.",
            "Give only one of --resolution and --aspect.",
        )
    if output and size != base and not supports_aspect(output, ratio):
        raise unsupported(f"the aspect of {size}", output.resolution.supported_aspects)
    return size


def supports_aspect(output: Output, ratio: float) -> bool:
    supported = output.resolution.supported_aspects
    return not supported or any(same_aspect(ratio, parse_aspect(each)) for each in supported)


def choose_fps(given: float | str | None, output: Output | None) -> Fraction:
    if given is None:
        given = output.fps.default if output else 30
    try:
        fps = Fraction(given if isinstance(given, str) and "/" in given else float(given))
    except (ValueError, ZeroDivisionError, OverflowError):
        raise HtmlVideoError(
            "invalid-input", f'--fps "{given}" is not a rate.', "Write it as 30 or 30000/1001."
        ) from None
    limits.require_within("The frame rate", fps, 1, limits.MAX_FPS)
    # 29.97 and 23.976 are how people write the broadcast rates.
    broadcast = Fraction(round(fps) * 1000, 1001)
    is_broadcast = round(fps) in (24, 30, 48, 60, 120) and abs(fps - broadcast) < 0.005
    fps = broadcast if is_broadcast else fps.limit_denominator(1001)
    supported = output.fps.supported if output else ()
    if supported and not any(math.isclose(fps, rate, rel_tol=0.002) for rate in supported):
        raise unsupported(f"{float(fps):g} fps", tuple(f"{rate:g}" for rate in supported))
    return fps


def choose_duration(given: float | str | None, output: Output | None) -> float | None:
    rule = output.duration if output else None
    if given is None and rule:
        given = rule.default_sec or (
            (rule.max_sec or rule.min_sec) if rule.type == "fixed" else None
        )
    if given is None or given == "auto":
        return None
    try:
        seconds = float(str(given).removesuffix("s"))
    except ValueError:
        raise HtmlVideoError(
            "invalid-input",
            f'--duration "{given}" is not a length.',
            "Give seconds, such as 7.5, or auto.",
        ) from None
    limits.require_duration(seconds)
    if rule:
        low, high = rule.min_sec or 0, rule.max_sec or limits.MAX_SECONDS
        limits.require_within("The duration of this template, in seconds,", seconds, low, high)
    return seconds


def unsupported(what: str, supported: tuple[str, ...]) -> HtmlVideoError:
    return HtmlVideoError(
        "unsupported-format",
        f"This template does not support {what}.",
        f"Use {', '.join(supported)}.",
    )


def parse_aspect(aspect: str) -> float:
    width, height = _pair(aspect, r"(?=[.0]*[1-9])\d{1,5}(?:\.\d{1,5})?", "The aspect", "16:9")
    return width / height


def _pair(text: str, number: str, name: str, example: str) -> tuple[float, float]:
    match = re.fullmatch(rf"\s*({number})\s*[xX\u00d7*:/]\s*({number})\s*", text)
    if not match:
        raise HtmlVideoError(
            "invalid-input", f'{name} "{text}" cannot be read.', f"Write it as {example}."
        )
    return float(match[1]), float(match[2])
