"""Keyframed values."""

import itertools
from collections.abc import Callable
from typing import Any

NEUTRAL = {"x": 0.0, "y": 0.0, "scale": 1.0, "opacity": 1.0, "blur": 0.0}

EASES: dict[str, Callable[[float], float]] = {
    "linear": lambda t: t,
    "in": lambda t: t**3,
    "out": lambda t: 1 - (1 - t) ** 3,
    "in-out": lambda t: t * t * (3 - 2 * t),
}


def values_at(effects: dict[str, Any], seconds: float) -> dict[str, float]:
    return NEUTRAL | {name: _value_at(setting, seconds) for name, setting in effects.items()}


def _value_at(setting: float | list[dict[str, Any]], seconds: float) -> float:
    if not isinstance(setting, list):
        return setting
    keys = sorted(setting, key=lambda key: key["at"])
    for before, after in itertools.pairwise(keys):
        if before["at"] <= seconds < after["at"]:
            progress = EASES[after.get("ease", "linear")](
                (seconds - before["at"]) / (after["at"] - before["at"])
            )
            return float(before["value"] + (after["value"] - before["value"]) * progress)
    return float(keys[0 if seconds < keys[0]["at"] else -1]["value"])
