"""Finds what a viewer would notice is wrong with a video."""

from .sampling import check_source

__all__ = ["check_source"]
