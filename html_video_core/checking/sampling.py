"""Steps through a source, and notes what each sampled frame shows."""

import math
from collections.abc import Sequence

import attrs
import numpy as np
from numpy.typing import NDArray

from html_video_hookspecs import Frame, HtmlVideoError, Size
from html_video_hookspecs.inspection import ShownText

from ..actions.looking import CheckFinding, CheckResult
from ..actions.source_request import SourceRequest
from ..context import ActionContext
from ..viewing import open_view
from .rules import Sample, Seen, find_faults, visible_lines

_STEP_SECONDS = 0.25
_MOST_SAMPLES = 480
_PAGE_FAULTS = {
    "render-failed": "page-error",
    "render-timeout": "page-error",
    "asset-missing": "asset-missing",
}
_ERRORS = {"asset-missing", "missing-glyphs"}


def check_source(request: SourceRequest, context: ActionContext) -> CheckResult:
    samples: list[Sample] = []
    findings: dict[tuple[str, str], CheckFinding] = {}
    seconds = 0.0
    try:
        # Each missing asset is then a finding, and hides no other.
        with open_view(attrs.evolve(request, allow_missing_assets=True), context) as view:
            source = view.frames
            stride = max(
                1, round(source.fps * _STEP_SECONDS), math.ceil(source.frame_count / _MOST_SAMPLES)
            )
            last = source.frame_count - 1
            for number in [*range(0, last, stride), last]:
                seconds = round(float(number / source.fps), 3)
                [frame] = source.frames(number, number + 1)
                samples.append(_sample(seconds, frame, source.size, source.shown_texts() or ()))
                for found in view.findings():
                    if found.severity != "info":
                        is_error = found.code in _ERRORS and not request.allow_missing_assets
                        noted = CheckFinding(
                            "error" if is_error else "warning",
                            found.code,
                            found.message,
                            seconds,
                            None,
                            found.fix,
                        )
                        findings.setdefault((found.code, found.message), noted)
            faults = find_faults(samples, source.size, view.duration, is_overlay=view.job.alpha)
            reads_text = source.shown_texts() is not None
    except HtmlVideoError as error:
        if error.code not in _PAGE_FAULTS:
            raise
        faults = [
            CheckFinding("error", _PAGE_FAULTS[error.code], error.message, seconds, None, error.fix)
        ]
        reads_text = False
    ordered = sorted(
        [*findings.values(), *faults], key=lambda each: (each.severity != "error", each.time_sec)
    )
    return CheckResult(ordered[0].severity if ordered else "ok", ordered, len(samples), reads_text)


def _sample(seconds: float, frame: Frame, size: Size, texts: Sequence[ShownText]) -> Sample:
    pixels: NDArray[np.uint8] = np.ndarray(
        (size.height, size.width, 4), np.uint8, frame.buffer, strides=(frame.stride, 4, 1)
    )
    rgb = pixels[..., :3] if frame.pixel_format == "rgba" else pixels[..., 2::-1]
    alpha = None if frame.pixel_format == "bgr0" else pixels[..., 3]
    seen = [Seen(text, _contrast(text, rgb, alpha, size)) for text in texts]
    return Sample(
        seconds,
        seen,
        not any(visible_lines(text, size) for text in texts) and _is_featureless(pixels),
    )


def _is_featureless(pixels: NDArray[np.uint8]) -> bool:
    """No edge anywhere: flat, or a smooth gradient."""
    coarse = pixels[::4, ::4, :3].astype(np.int16)
    return all(np.abs(np.diff(coarse, axis=axis)).max() <= 6 for axis in (0, 1))


def _contrast(
    text: ShownText, rgb: NDArray[np.uint8], alpha: NDArray[np.uint8] | None, size: Size
) -> float | None:
    """WCAG's ratio, against what the picture really has behind the text."""
    lines = visible_lines(text, size)
    is_lettering = 2 * sum(map(str.isalnum, text.text)) >= len(
        text.text
    )  # Not emoji, or a bar of blocks.
    if text.colour is None or not lines or not is_lettering:
        return None
    left, top, right, bottom = max(lines, key=lambda box: box[2] - box[0])
    step = max(1, int(math.sqrt((right - left) * (bottom - top) / 600)))
    area = np.s_[
        max(0, int(top) - 1) : int(bottom) + 2 : step, max(0, int(left) - 1) : int(right) + 2 : step
    ]
    if alpha is not None and np.median(alpha[area]) < 128:
        return None
    pixels = rgb[area].reshape(-1, 3).astype(np.float32)
    distance = np.abs(pixels - text.colour).sum(axis=1)
    behind = np.median(pixels[distance >= np.median(distance)], axis=0)
    drawn = behind + (np.array(text.colour) - behind) * text.opacity
    darker, lighter = sorted(map(_luminance, (behind, drawn)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: NDArray[np.floating]) -> float:
    value = colour / 255
    linear = np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)
    return float(linear @ [0.2126, 0.7152, 0.0722])
