"""Actions on the render cache."""

from pathlib import Path
from typing import Literal

import attrs

from ..context import ActionContext
from .listing import NoOptions


@attrs.frozen
class CacheInfo:
    path: Path
    entries: int
    size_mb: float
    limit_mb: float
    status: Literal["ok"] = "ok"


def info(_request: NoOptions, context: ActionContext) -> CacheInfo:
    """Show where the render cache is, and how full."""
    from ..caching import RenderCache

    cache = RenderCache(context)
    sizes = cache.sizes()
    return CacheInfo(
        cache.folder, len(sizes), round(sum(sizes.values()) / 1e6, 3), cache.limit / 1e6
    )


def clear(request: NoOptions, context: ActionContext) -> CacheInfo:
    """Empty the render cache. Downloads stay."""
    from ..caching import RenderCache

    RenderCache(context).shrink(-1)
    return info(request, context)
