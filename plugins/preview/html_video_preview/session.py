"""The studio's state, which every open page shares."""

import threading
from pathlib import Path
from typing import Any

import attrs

from html_video_core import HtmlVideo, SourceRequest, numbered, to_json
from html_video_core.drafts import as_draft

from .chat import Chat
from .document import STORYBOARD_SUFFIX, Document
from .export import Export
from .failures import refusal
from .files import Values, unused
from .glimpses import Glimpser
from .projector import Projector, StaleError
from .watching import Watcher, suspects

_LONGEST_WAIT_SECONDS = 20


class Session:
    """`edition` counts changes to the document, and the projector's `revision` those to its look."""

    def __init__(self, app: HtmlVideo, options: SourceRequest) -> None:
        self.app = app
        self.projector = Projector(app)
        self.glimpser = Glimpser(app)
        self.export: Export | None = None
        self._options = options
        self._document: Document | None = None
        self._chat: Chat | None = None
        self._watcher: Watcher | None = None
        self._changes = threading.Condition()
        self._version = self._edition = self._opening = self._listeners = 0
        self._closing = threading.Event()

    @property
    def document(self) -> Document:
        if self._document is None:
            raise refusal("Nothing is open.", "Choose a template.")
        return self._document

    @property
    def chat(self) -> Chat:
        if self._chat is None:
            raise refusal("The assistant edits storyboards.", "Open one, and install its plugin.")
        return self._chat

    @property
    def engine(self) -> str | None:
        return self._document.engine if self._document else None

    @property
    def is_working(self) -> bool:
        """A page is listening, or something that it began has not ended."""
        tasks = (self.export, self._chat)
        return self._listeners > 0 or any(task and task.is_running for task in tasks)

    def begin(self) -> None:
        self.projector.begin()

    def close(self) -> None:
        self._closing.set()
        if self.export:
            self.export.close()
        if self._chat:
            self._chat.stop()
        self.glimpser.close()
        self.projector.close()

    def call(self, action: str, /, **params: Any) -> Any:
        return self.app.call(action, cancel=self._closing, **params)

    def status_after(self, version: int) -> dict[str, Any]:
        """It waits until there is news."""
        with self._changes:
            self._listeners += 1
            self._changes.wait_for(lambda: self._version != version, _LONGEST_WAIT_SECONDS)
            self._listeners -= 1
            return {
                "version": self._version,
                "export": self.export and self.export.state,
                "chat": self._chat and self._chat.state,
                **self._counts(),
            }

    def describe(self) -> dict[str, Any]:
        with self._changes:
            return {"document": self._document and self._document.describe(), **self._counts()}

    def open(self, draft: SourceRequest, vars_file: Path | None = None) -> None:
        document = Document(draft, vars_file, self.app.context())
        if self._chat:
            self._chat.stop()
        has_assistant = document.is_storyboard and "assist" in self.app.plugins.actions()
        with self._changes:
            self._document = document
            self._chat = Chat(document.entry, self._announce) if has_assistant else None
            self._opening += 1
            self.glimpser.forget()
            self._note_edition()
            self._reload()

    def open_template(self, template: str) -> None:
        self._open_beside(template=template)

    def make_storyboard(self) -> None:
        """Start one whose first scene is what is open, and open it."""
        document = self.document
        path = unused(document.folder, document.stem, STORYBOARD_SUFFIX)
        with self.projector.using(self.projector.revision) as reel:
            facts = reel.facts()
        resolution = f"{facts.width}x{facts.height}"
        self.call("storyboard create", file=path, resolution=resolution, fps=f"{facts.fps:g}")
        try:
            self.call("storyboard add", file=path, item=document.as_scene())
        except Exception:
            path.unlink()
            raise
        self._open_beside(source=path)

    def edit(
        self,
        edition: int,
        values: Values,
        aspect: str | None,
        duration: float | str | None,
    ) -> dict[str, int]:
        with self._changes:
            if edition != self._edition:
                raise StaleError
            document = self.document
            if aspect not in (None, *document.describe()["aspects"]):
                raise refusal(f"{aspect} is not on offer.", "Choose another aspect.")
            document.values, document.aspect, document.duration = values, aspect, duration
            self._note_edition()
            self._reload()
            return self._counts()

    def save(self, name: str) -> None:
        with self._changes:
            self.document.save(name)
            self._note_edition()

    def edit_storyboard(self, command: str, **params: Any) -> Any:
        if not self.document.is_storyboard:
            raise refusal("What is open is not a storyboard.", "Open one.")
        return self.call(f"storyboard {command}", file=self.document.entry, **params)

    def add_scene(self, template: str) -> Any:
        """With its example, as the gallery shows it."""
        folder = self.document.entry.parent
        draft = as_draft(SourceRequest(template=template, vars_dir=folder), self.app.context())
        shown = self.edit_storyboard("show")
        taken = {layer["id"] for layer in [*shown.scenes, *shown.overlays]}
        name = next(name for name in numbered(template) if name not in taken)
        scene = Document(draft, None, self.app.context()).as_scene()
        return self.edit_storyboard("add", item=scene | {"id": name})

    def start_export(self, **options: Any) -> None:
        with self._changes:
            if self.export and self.export.is_running:
                raise refusal("A render is running.", "Wait for it, or cancel it.")
            params = to_json(self.document.request) | options
            self.export = Export(self.app, params, self._announce)
            self._announce()

    def follow_files(self) -> None:
        with self._changes:
            document, reel = self._document, self.projector.reel
            if not (document and reel and self._watcher):
                return
            if document.follow_variables_file():
                self._note_edition()
                self._reload()
            elif self._watcher.has_changed(
                [*document.own_files, *reel.files, *suspects(document.entry, reel)]
            ):
                self.glimpser.forget()
                before = document.describe()
                document.reread_source(self.app.context())
                if document.describe() != before:
                    self._note_edition()
                self._reload()

    def _open_beside(self, **source: Any) -> None:
        """Another source, with those of the command's options that are not about its own."""
        kept = ["capture", "allow_host", "commercial", "no_cache", "timeout"]
        if not (self._options.source or self._options.template):
            kept += ["resolution", "fps"]
        request = SourceRequest(**{name: getattr(self._options, name) for name in kept})
        self.open(as_draft(attrs.evolve(request, **source), self.app.context()))

    def _counts(self) -> dict[str, int]:
        return {
            "opening": self._opening,
            "edition": self._edition,
            "revision": self.projector.revision,
        }

    def _note_edition(self) -> None:
        self._edition += 1
        self._announce()

    def _reload(self) -> None:
        self.projector.load(self.document.request)
        assert self.projector.reel
        self.glimpser.load(self.projector.reel)
        self._watcher = Watcher(self.projector.reel.created_at, self.app.context().cache_dir)
        self._watcher.has_changed(self.document.own_files)
        self._announce()

    def _announce(self) -> None:
        with self._changes:
            self._version += 1
            self._changes.notify_all()
