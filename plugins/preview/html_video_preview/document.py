"""What is open in the studio: a source, its variables and its shape."""

import contextlib
import re
from pathlib import Path
from typing import Any

import attrs

from html_video_core import ActionContext, SourceRequest, read_document
from html_video_core.drafts import source_of
from html_video_core.geometry import choose_size, parse_aspect, with_aspect
from html_video_hookspecs import MANIFEST_NAME, HtmlVideoError

from .files import Values, VariablesFile, file_in, unused, with_own_copies

STORYBOARD_SUFFIX = ".storyboard.json"

_USUAL_ASPECTS = ("16:9", "9:16", "1:1", "4:5")


class Document:
    def __init__(
        self, draft: SourceRequest, vars_file: Path | None, context: ActionContext
    ) -> None:
        self._draft = draft
        self._source = source = source_of(draft, context)
        self.entry = source.entry if source else context.cwd / Path(draft.source or "").expanduser()
        self.engine = source.engine if source else None
        self.folder = draft.vars_dir or context.cwd
        """Where the file paths among the variables start."""
        self.values: Values = draft.vars or {}
        self.aspect: str | None = None
        self.duration = draft.duration
        self._file = VariablesFile(context.cwd / vars_file.expanduser()) if vars_file else None

    @property
    def request(self) -> SourceRequest:
        request = attrs.evolve(self._draft, vars=self.values, duration=self.duration)
        if self.aspect is None:
            return request
        size = choose_size(request.resolution or self._own_resolution(), None, None)
        resolution = str(with_aspect(size, parse_aspect(self.aspect))) if size else None
        return attrs.evolve(request, aspect=self.aspect, resolution=resolution)

    @property
    def is_storyboard(self) -> bool:
        return self.engine == "storyboard"

    @property
    def stem(self) -> str:
        """What files that are made from it are named after."""
        template = self._source and self._source.template
        own = self.entry.parent.name if self.entry.stem == "index" else self.entry.stem
        name = template.manifest.id if template else own.removesuffix(".storyboard")
        return re.sub(r"[^\w-]", "-", name) or "video"

    @property
    def own_files(self) -> list[Path]:
        template = self._source and self._source.template
        return [self.entry, *([template.folder / MANIFEST_NAME] if template else [])]

    def as_scene(self) -> dict[str, Any]:
        """Itself, in a storyboard that lies in `folder`. Its example's files are copied there."""
        template = self._source and self._source.template
        values = self._with_own_copies()
        if self._draft.template:
            kind, name = "template", self._draft.template
        else:
            path = template.folder if template else self.entry.resolve()
            path = path.relative_to(self.folder) if path.is_relative_to(self.folder) else path
            kind, name = "page" if self._source else "media", path.as_posix()
        length = str(self.duration or "auto").removesuffix("s")
        return {
            "id": self.stem,
            kind: name,
            **({"vars": values} if values else {}),
            **({} if length == "auto" else {"duration": float(length)}),
        }

    def describe(self) -> dict[str, Any]:
        source, file = self._source, self._file
        manifest = source.template.manifest if source and source.template else None
        aspects = (manifest and manifest.output.resolution.supported_aspects) or _USUAL_ASPECTS
        target = file if file and file.is_writable else None
        return {
            "title": manifest.name if manifest else self.entry.name,
            "path": self.entry,
            "engine": self.engine,
            "schema": source.schema if source else {},
            "values": self.values,
            "saved_values": file.values if file else self._draft.vars or {},
            "vars_file": target.path.name if target else None,
            "new_name": unused(self.folder, file.path.stem if file else self.stem, ".json").name,
            "folder": self.folder,
            "aspects": aspects if source else (),
            "aspect": self.aspect,
            "duration": self.duration,
            "formats": manifest.output.formats if manifest else (),
            "default_format": manifest.output.default_format if manifest else "mp4",
        }

    def reread_source(self, context: ActionContext) -> None:
        with contextlib.suppress(HtmlVideoError):  # The picture reports it.
            self._source = source_of(self._draft, context)

    def follow_variables_file(self) -> bool:
        """Take each key that has changed in the file. Unsaved edits to the others stay."""
        before = self._file.values if self._file else {}
        if not (self._file and self._file.reread()):
            return False
        after = self._file.values
        kept = {key: item for key, item in self.values.items() if key in after or key not in before}
        self.values = kept | {
            key: item for key, item in after.items() if key not in before or item != before[key]
        }
        return True

    def save(self, name: str) -> None:
        file = self._file
        if file and file.is_writable and name == file.path.name:
            file.write(self.values)
        else:
            self._file = VariablesFile.create(file_in(self.folder, name), self.values)
            if file is None:  # Only now, so that a refused name leaves no copies.
                self.values = self._with_own_copies()
                self._file.write(self.values)

    def _with_own_copies(self) -> Values:
        if not (template := self._source and self._source.template):
            return self.values
        copied: Values = with_own_copies(self.values, template.folder, self.folder)
        return copied

    def _own_resolution(self) -> str | None:
        if not self.is_storyboard:
            return None
        with contextlib.suppress(HtmlVideoError, LookupError, TypeError):
            return str(read_document(self.entry)["resolution"])
        return None
