"""Ranks templates by what someone says that they want, with no model and no download."""

from .ranking import Ranked, rank

__all__ = ["Ranked", "rank"]
