"""Reads the JSON, YAML and TOML files that users write."""

import datetime
import functools
import json
import math
import re
import sys
from pathlib import Path
from typing import Any

from html_video_hookspecs import ErrorCode, HtmlVideoError

from . import limits

STDIN = Path("-")

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "gb18030", "big5"]


def read_bytes(path: Path) -> bytes:
    """A user's file, or standard input for `-`, within the size limit."""
    try:
        with open(
            sys.stdin.fileno() if path == STDIN else path, "rb", closefd=path != STDIN
        ) as file:
            content = file.read(limits.MAX_DOCUMENT_BYTES + 1)
    except OSError as error:
        raise HtmlVideoError(
            "invalid-input", f"Cannot read {path}: {error.strerror}.", "Check the path."
        ) from None
    if len(content) > limits.MAX_DOCUMENT_BYTES:
        raise HtmlVideoError(
            "invalid-input",
            f"{path} is over the limit of {limits.MAX_DOCUMENT_BYTES // 2**20} MiB.",
            "Keep only what the video shows, and name images and clips by their paths.",
        )
    return content


def read_text(path: Path) -> str:
    """A text file whose format says nothing of its encoding, as Windows and Excel save them too."""
    import chardet

    content = read_bytes(path)
    guess = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)
    try:
        return content.decode(guess["encoding"] or "utf-8")
    except UnicodeDecodeError:
        raise HtmlVideoError(
            "invalid-input", f"{path} is not readable text.", "Save it as UTF-8."
        ) from None


def read_document(path: Path, code: ErrorCode = "invalid-input") -> Any:
    """The file's content as JSON values. Its suffix names the syntax; any other means JSON."""
    content = read_bytes(path)
    syntax, parse = {
        ".yaml": ("YAML", _parse_yaml),
        ".yml": ("YAML", _parse_yaml),
        ".toml": ("TOML", _parse_toml),
    }.get(path.suffix.lower(), ("JSON", _parse_json))
    try:
        return _Plain().copy(parse(content))
    except UnicodeDecodeError as error:
        message, fix = f"it is not UTF-8 text (byte {error.start})", "Save the file as UTF-8."
    except RecursionError:
        message, fix = f"it nests past the limit of {limits.MAX_DOCUMENT_DEPTH}", "Flatten it."
    except ValueError as error:
        message, fix = " ".join(str(error).split()), f"Correct the {syntax} there."
    raise HtmlVideoError(code, f"Cannot read {path} as {syntax}: {message}.", fix)


def _without_repeats(pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
    mapping = {}
    for key, value in pairs:
        if key in mapping:
            raise ValueError(f'the key "{key}" is given twice')
        mapping[key] = value
    return mapping


def _parse_json(content: bytes) -> Any:
    return json.loads(content, object_pairs_hook=_without_repeats)


def _parse_toml(content: bytes) -> Any:
    import tomllib

    return tomllib.loads(content.decode("utf-8-sig"))


def _parse_yaml(content: bytes) -> Any:
    import yaml

    try:
        # libyaml recurses in C, where too deep a document would end the process.
        depth = 0
        for event in yaml.parse(content, _yaml_loader()):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > limits.MAX_DOCUMENT_DEPTH:
                raise RecursionError
        return yaml.load(content, _yaml_loader())
    except yaml.YAMLError as error:
        raise ValueError(str(error).replace('in "<byte string>", ', "at ")) from None


@functools.cache
def _yaml_loader() -> Any:
    """YAML 1.2's scalars. By 1.1's, `16:9` is 969, `NO` is false and `010` is 8."""
    import yaml

    class Loader(yaml.CSafeLoader):
        yaml_implicit_resolvers = {}  # noqa: RUF012 (PyYAML's own attribute)

        def flatten_mapping(self, node: yaml.MappingNode) -> None:
            _without_repeats([(str(key.value), None) for key, _ in node.value])
            super().flatten_mapping(node)
            # Merges of merges would otherwise double at each level.
            node.value = list({str(key.value): (key, value) for key, value in node.value}.values())

    for tag, pattern in {
        "null": "~|null|Null|NULL|",
        "bool": "true|True|TRUE|false|False|FALSE",
        "int": "[-+]?(0|[1-9][0-9]*)",
        "float": r"[-+]?((0|[1-9][0-9]*)(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?",
        "merge": "<<",
    }.items():
        Loader.add_implicit_resolver(f"tag:yaml.org,2002:{tag}", re.compile(f"({pattern})$"), None)
    return Loader


class _Plain:
    """Copies a parsed document as JSON values, counting them with every alias expanded."""

    def __init__(self) -> None:
        self._count = 0

    def copy(self, value: Any, depth: int = 0) -> Any:
        self._count += 1 + (len(value) // 64 if isinstance(value, str) else 0)
        if self._count > limits.MAX_DOCUMENT_VALUES:
            raise ValueError(
                f"it holds more than the limit of {limits.MAX_DOCUMENT_VALUES:,} values"
            )
        if depth > limits.MAX_DOCUMENT_DEPTH:
            raise RecursionError
        if isinstance(value, dict):
            return {str(key): self.copy(item, depth + 1) for key, item in value.items()}
        if isinstance(value, list):
            return [self.copy(item, depth + 1) for item in value]
        if isinstance(value, datetime.date | datetime.time):
            return value.isoformat()
        if isinstance(value, bytes | set | tuple) or (
            isinstance(value, float) and not math.isfinite(value)
        ):
            raise ValueError(f"{value!r:.40} is not a value that JSON has")
        return value
