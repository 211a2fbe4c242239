"""Examines one template: what its manifest says, and what it really draws."""

import io
import json
import platform
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

import psutil
from PIL import Image

from html_video_hookspecs import MANIFEST_NAME, Context, Finding, HtmlVideoError

_POSTER_AT = 0.9
_POSTER_SIDE = 960


class Review:
    def __init__(self, folder: Path, context: Context) -> None:
        self.folder, self.id = folder, folder.name
        self.findings: list[Finding] = []
        self._context = context
        self._manifest: dict[str, Any] = {}

    def run(self, *, posters: bool, measure: bool) -> None:
        try:
            self._manifest = self._context.call("inspect-template", id=str(self.folder)).manifest
            self.id = self._manifest["id"]
            self._check_words()
            poster = self._check_pictures()
            if posters:
                self._save_poster(poster)
            elif not self._poster_path().is_file():
                self._note("warning", "no-poster", "it has no poster", "Run again with --posters.")
            if measure:
                self._measure()
        except HtmlVideoError as error:
            if error.code == "cancelled":
                raise
            self._note("error", error.code, error.message, error.fix)

    def _note(
        self, severity: Literal["error", "warning"], code: str, message: str, fix: str | None
    ) -> None:
        self.findings.append(Finding(severity, code, f"{self.id}: {message}", fix))

    def _get(self, path: str, default: Any = None) -> Any:
        value: Any = self._manifest
        for key in path.split("."):
            value = (value or {}).get(key)
        return default if value is None else value

    def _check_words(self) -> None:
        for key in ("description", "tags", "best_for", "license.spdx", "inputs.examples"):
            if not self._get(key):
                self._note(
                    "warning",
                    "incomplete-manifest",
                    f"it has no {key}",
                    "Add it: search and agents rely on it.",
                )
        if undescribed := list(_undescribed(self._get("inputs.schema", {}))):
            self._note(
                "warning",
                "undescribed-variable",
                f"no description for {', '.join(undescribed)}",
                "Say what each is for.",
            )

    def _check_pictures(self) -> Image.Image:
        """Returns the first example's picture."""
        examples = self._get("inputs.examples") or [{}]
        first = self._picture(examples[0])
        pictures = {"example 1": first}
        pictures |= {f"example {n}": self._picture(each) for n, each in enumerate(examples[1:], 2)}
        for aspect in self._get("output.resolution.supported_aspects", ()):
            width, height = map(float, aspect.split(":"))
            if abs(first.width / first.height - width / height) > 0.02:
                pictures[aspect] = self._picture(examples[0], aspect=aspect)
        for name, picture in pictures.items():
            if picture.getcolors(1):
                self._note(
                    "error",
                    "blank",
                    f"{name} is blank at its poster moment",
                    "Draw something, or set preview.poster_at.",
                )
        altered = _altered(examples[0], self._get("inputs.schema", {}))
        if altered != examples[0] and self._picture(altered).tobytes() == first.tobytes():
            self._note(
                "error",
                "ignores-variables",
                "its picture is the same with other variables",
                "Read them from htmlVideo.vars.",
            )
        return first

    def _picture(self, variables: dict[str, Any], **options: str) -> Image.Image:
        moment = f"{float(self._get('preview.poster_at', _POSTER_AT)) * 100}%"
        result = self._context.call(
            "frame",
            source=self.folder,
            vars=variables,
            vars_dir=self.folder,
            at=moment,
            save=False,
            **options,
        )
        for finding in result.diagnostics:
            if finding.severity == "warning":
                self._note("warning", finding.code, finding.message, finding.fix)
        return Image.open(io.BytesIO(result.png))

    def _poster_path(self) -> Path:
        return self.folder / str(self._get("preview.poster", "preview.png"))

    def _save_poster(self, picture: Image.Image) -> None:
        picture.thumbnail((_POSTER_SIDE, _POSTER_SIDE), Image.Resampling.LANCZOS)
        picture.save(self._poster_path(), optimize=True)
        if not self._get("preview.poster"):
            self._write_key("preview", (self._get("preview") or {}) | {"poster": "preview.png"})

    def _measure(self) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            result = self._context.call(
                "render",
                source=self.folder,
                example=True,
                no_cache=True,
                output=Path(scratch, "timed"),
                format=self._get("output.default_format", "mp4"),
            )
        reference = {
            "duration_sec": result.duration_sec,
            "render_wall_clock_sec": result.render_wall_clock_sec,
            "machine": f"{psutil.cpu_count()} cores, {platform.machine()}, {platform.system()}",
        }
        self._write_key(
            "performance", (self._get("performance") or {}) | {"reference_render": reference}
        )

    def _write_key(self, key: str, value: dict[str, Any]) -> None:
        """In the text, so that the rest of the file keeps its comments and its layout."""
        import yaml

        path = self.folder / MANIFEST_NAME
        block = yaml.safe_dump({key: value}, sort_keys=False, allow_unicode=True)
        original = path.read_text("utf-8-sig")
        text, count = re.subn(rf"(?m)^{key}:.*\n?(?:\n*[ \t]+.*\n?)*", lambda _: block, original)
        text = text if count else f"{original.rstrip()}\n{block}"
        try:
            is_right = yaml.safe_load(text) == yaml.safe_load(original) | {key: value}
        except yaml.YAMLError:
            is_right = False
        if not is_right:
            raise HtmlVideoError(
                "template-invalid",
                "its manifest's layout cannot be edited safely",
                f"Add {json.dumps({key: value})} by hand.",
            )
        path.write_text(text, "utf-8")


def _undescribed(schema: Any, path: str = "") -> Iterator[str]:
    for name, member in schema.get("properties", {}).items() if isinstance(schema, dict) else ():
        if isinstance(member, dict):
            if not member.get("description") and "$ref" not in member:
                yield path + name
            yield from _undescribed(member.get("items", member), f"{path}{name}.")


def _altered(value: Any, schema: Any) -> Any:
    """The same variables with every free text spelled backwards, which keeps it valid."""
    schema = schema if isinstance(schema, dict) else {}
    if isinstance(value, dict):
        return {
            key: _altered(item, schema.get("properties", {}).get(key))
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [_altered(item, schema.get("items")) for item in value]
    is_free = not schema.keys() & {"enum", "const", "pattern", "format", "$ref"}
    return value[::-1] if isinstance(value, str) and " " in value and is_free else value
