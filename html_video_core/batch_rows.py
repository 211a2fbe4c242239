"""The rows of a batch, and the file that each may write."""

import json
import re
import unicodedata
from pathlib import Path
from typing import Any

import attrs

from html_video_hookspecs import HtmlVideoError

from . import limits
from .documents import read_document, read_text

PLACEHOLDER = re.compile(r"\{([^{}]+)\}")

_UNSAFE = re.compile(r'[<>:"/\\|?*~\x00-\x1f\x7f]+|\.{2,}')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_LONGEST_VALUE_BYTES = 120


@attrs.frozen
class Row:
    number: int
    values: dict[str, Any]
    is_text: bool
    """From a table, so that the schema must give its values their types."""

    def output(self, pattern: str) -> str:
        """A value can fill in part of one name, and nothing more."""

        def fill(match: re.Match[str]) -> str:
            value = self.values.get(match[1], self.number if match[1] == "row" else None)
            text = _UNSAFE.sub(
                "-", "" if value is None or isinstance(value, dict | list) else str(value)
            )
            text = (
                text.encode(errors="ignore")[:_LONGEST_VALUE_BYTES]
                .decode(errors="ignore")
                .strip(" .-")
            )
            if not text:
                raise HtmlVideoError(
                    "invalid-input", f"it has no {match[1]} for the output's name", ""
                )
            return f"_{text}" if _DEVICE.fullmatch(text) else unicodedata.normalize("NFC", text)

        return PLACEHOLDER.sub(fill, pattern)


def read_rows(path: Path) -> list[Row]:
    suffix = path.suffix.lower()
    is_text = suffix not in (".json", ".jsonl", ".ndjson", ".yaml", ".yml")
    records = (
        _table_records(path)
        if is_text
        else _json_lines(path)
        if suffix in (".jsonl", ".ndjson")
        else read_document(path)
    )
    if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
        raise HtmlVideoError(
            "invalid-input", f"{path} is not a list of rows.", 'Write it as [{"name": "..."}, ...].'
        )
    limits.require_within("The number of rows", len(records), 1, limits.MAX_BATCH_ROWS)
    return [Row(number, record, is_text) for number, record in enumerate(records, 1)]


def _json_lines(path: Path) -> list[Any]:
    records = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            records += [json.loads(line)] if line.strip() else []
        except (ValueError, RecursionError) as error:
            raise HtmlVideoError(
                "invalid-input",
                f"{path}, line {number}: {error}",
                "Put one JSON object on each line.",
            ) from None
    return records


def _table_records(path: Path) -> list[dict[str, str]]:
    from .tables import read_records

    return read_records(path)
