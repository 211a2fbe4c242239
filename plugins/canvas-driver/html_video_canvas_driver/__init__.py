"""The driver that the Motion Canvas and Revideo engines share."""

from .upstream import Upstream

__all__ = ["Upstream"]
