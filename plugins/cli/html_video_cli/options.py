"""Derives a command's options from its action's request record."""

import json
import types
import typing
from pathlib import Path
from typing import Any, Literal

import attrs
import click

_SHORT_FLAGS = {"output": "-o"}


def global_options() -> list[click.Parameter]:
    """These work before the command and after it."""
    return [
        click.Option(["--json"], is_flag=True, help="Print one JSON document, and never prompt."),
        click.Option(
            ["--stream-progress"], is_flag=True, help="Print progress and the result as JSON lines."
        ),
        click.Option(["--no-color"], is_flag=True, help="Print without colour."),
        click.Option(["--cwd"], metavar="DIR", help="Work as if started in this folder."),
        click.Option(["--config"], metavar="FILE", help="Read settings from this file."),
        click.Option(["--verbose"], is_flag=True, help="Explain decisions on stderr."),
    ]


def request_options(request_type: type) -> list[click.Parameter]:
    fields = attrs.fields(attrs.resolve_types(request_type))
    return [_parameter(field) for field in fields if field.metadata.get("cli") != "hidden"]


def _parameter(field: "attrs.Attribute[Any]") -> click.Parameter:
    kind: Any = field.type
    is_repeatable = typing.get_origin(kind) is tuple
    if is_repeatable or typing.get_origin(kind) in (types.UnionType, typing.Union):
        members = [
            member for member in typing.get_args(kind) if member not in (types.NoneType, ...)
        ]
        kind = members[0] if len(members) == 1 else str
    is_required = field.default is attrs.NOTHING
    if field.metadata.get("cli") == "argument":
        return click.Argument([field.name], required=is_required)

    flags = [f"--{field.name.replace('_', '-')}", *filter(None, [_SHORT_FLAGS.get(field.name)])]
    description = field.metadata.get("help", "")
    if kind is bool:
        return click.Option(flags, is_flag=True, help=description)
    if is_repeatable:
        description += " May be repeated."
    elif field.default and not is_required:
        description += f" Default: {field.default}."
    if typing.get_origin(kind) in (dict, list):
        return click.Option(
            flags, type=json.loads, metavar="JSON", required=is_required, help=description
        )
    is_choice = typing.get_origin(kind) is Literal
    return click.Option(
        flags,
        type=click.Choice(typing.get_args(kind))
        if is_choice
        else kind
        if kind in (int, float)
        else str,
        metavar=field.metadata.get("metavar") or ("PATH" if kind is Path else None),
        multiple=is_repeatable,
        required=is_required,
        help=description,
    )
