"""The render cache. A stale hit would be a wrong video, so in doubt it misses."""

from .keys import describe_job, digest, signatures, unchanged
from .store import Entry, RenderCache

__all__ = ["Entry", "RenderCache", "describe_job", "digest", "signatures", "unchanged"]
