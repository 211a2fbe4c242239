"""The options of every action that opens a source."""

from pathlib import Path
from typing import Any, Literal

import attrs

from html_video_hookspecs import option


@attrs.frozen(kw_only=True)
class SourceRequest:
    source: Path | None = option(
        None, "An HTML file, or a template or project folder.", cli="argument"
    )
    template: str | None = option(None, "A template's id, in place of a path.", metavar="ID")
    vars_file: Path | None = option(
        None, "Variables as JSON, YAML or TOML; - reads JSON from stdin."
    )
    var: tuple[str, ...] = option((), "One variable, typed by the schema.", metavar="KEY=VALUE")
    vars: dict[str, Any] | None = option(None, "Variables by name.", cli="hidden")
    vars_dir: Path | None = option(None, "Where the file paths in `vars` start.", cli="hidden")
    is_draft: bool = option(False, "`vars` already holds what `example` gives.", cli="hidden")
    shared_vars: dict[str, Any] | None = option(
        None, "Variables for a source that declares them.", cli="hidden"
    )
    row: dict[str, Any] | None = option(
        None, "A batch's row, which wins over the rest.", cli="hidden"
    )
    row_dir: Path | None = option(None, "Where the row's file paths start.", cli="hidden")
    row_is_text: bool = option(
        False, "The schema gives the row's values their types.", cli="hidden"
    )
    example: bool = option(False, "Start from the template's first example.")
    data: Path | None = option(None, "A CSV, TSV or xlsx file for the template's table.")
    column: tuple[str, ...] = option(
        (), "Which column of --data fills a field.", metavar="FIELD=HEADER"
    )
    sheet: str | None = option(None, "Which sheet of a workbook to read.", metavar="NAME")
    decimal: Literal["point", "comma"] | None = option(None, "The decimal mark in --data.")
    date_order: Literal["dmy", "mdy"] | None = option(None, "How --data writes 01/02/2024.")
    engine: str | None = option(None, "The engine for a path that has no manifest.", metavar="ID")
    composition: str | None = option(None, "Which of a project's videos.", metavar="ID")
    aspect: str | None = option(None, "Such as 16:9, 9:16 or 1:1.", metavar="W:H")
    resolution: str | None = option(None, "The size in pixels, such as 1280x720.", metavar="WxH")
    duration: float | str | None = option(None, "The length in seconds.", metavar="SEC|auto")
    fps: float | str | None = option(
        None, "Frames a second, such as 60 or 30000/1001.", metavar="RATE"
    )
    capture: Literal["auto", "framebuffer", "screenshot"] | None = option(
        None, "How frames leave the browser."
    )
    allow_host: tuple[str, ...] = option(
        (), "A host that the page may call.", metavar="HOST[:PORT]"
    )
    allow_missing_assets: bool = option(False, "Go on when a script, image or font fails to load.")
    commercial: bool = option(False, "Refuse a template whose licence forbids commercial use.")
    no_cache: bool = option(False, "Render and fetch everything again.")
    timeout: float | None = option(None, "Give up after this long.", metavar="SEC")

    @property
    def has_variables(self) -> bool:
        return bool(self.vars_file or self.var or self.vars or self.data or self.is_draft)
