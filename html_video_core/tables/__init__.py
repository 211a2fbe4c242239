"""Fills a template's table input from a CSV, TSV or xlsx file, as people really save them."""

from .filling import TableOptions, fill_table, read_records

__all__ = ["TableOptions", "fill_table", "read_records"]
