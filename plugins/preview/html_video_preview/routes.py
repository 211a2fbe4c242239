"""What the page may ask for. Each route is a thin layer over the session or an action."""

import json
import tempfile
from collections.abc import Callable
from fractions import Fraction
from http import HTTPStatus
from pathlib import Path
from typing import Any, Literal, TypeVar

import attrs
from werkzeug.exceptions import HTTPException, NotFound
from werkzeug.routing import Map, Rule
from werkzeug.utils import send_file, send_from_directory
from werkzeug.wrappers import Request, Response

from html_video_core import from_json, to_json
from html_video_hookspecs import HtmlVideoError

from .chat import store_key
from .failures import as_coded
from .files import keep_upload
from .posters import Posters
from .projector import StaleError
from .session import Session

Record = TypeVar("Record")
Handler = TypeVar("Handler", bound=Callable[..., Any])

_PAGE = Path(__file__).with_name("page")
# A system's own table can call .js plain text, which no browser runs as a module.
_PAGE_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_OPEN_ACTIONS = {
    "list-engines",
    "list-templates",
    "search-templates",
    "inspect-template",
    "executor list",
    "executor inspect",
    "executor call",
}

_rules = Map()


def _route(method: str, path: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        _rules.add(Rule(path, methods=[method], endpoint=handler))
        return handler

    return register


@attrs.frozen
class _Edit:
    edition: int
    values: dict[str, Any]
    aspect: str | None = None
    duration: float | str | None = None


@attrs.frozen
class _Text:
    text: str


@attrs.frozen
class _Table:
    text: str
    schema: dict[str, Any]


@attrs.frozen
class _Edits:
    edits: list[dict[str, Any]]
    label: str


@attrs.frozen
class _Output:
    format: str
    quality: str


@attrs.frozen
class _Answer:
    word: Literal["once", "always", "no"]


@attrs.frozen
class _Key:
    provider: Literal["anthropic", "openai"]
    key: str = attrs.field(repr=False)


@attrs.frozen
class _Call:
    action: str
    params: dict[str, Any] = attrs.Factory(dict)


def _body(request: Request, record: type[Record]) -> Record:
    return from_json(request.get_json(), record, code="invalid-input", fix="Reload the page.")


def _json(value: Any, status: int = HTTPStatus.OK) -> Response:
    return Response(json.dumps(to_json(value)), status, mimetype="application/json")


def _webp(content: bytes | None) -> Response:
    if content is None:
        raise NotFound
    # The strip is drawn again after every edit.
    return Response(
        content, mimetype="image/webp", headers={"Cache-Control": "private, max-age=60"}
    )


class Routes:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._projector = session.projector
        self._posters = Posters(session)

    def answer(self, request: Request) -> Response:
        try:
            handler, arguments = _rules.bind_to_environ(request.environ).match()
            result = handler(self, request, **arguments)
        except HTTPException as refused:
            return Response(refused.description, refused.code)
        except StaleError:
            return _json({"status": "stale"}, HTTPStatus.CONFLICT)
        except Exception as error:
            return _json(as_coded(error).as_json(), HTTPStatus.UNPROCESSABLE_ENTITY)
        return result if isinstance(result, Response) else _json(result)

    @_route("GET", "/")
    @_route("GET", "/page/<path:name>")
    def page(self, request: Request, name: str = "index.html") -> Response:
        kind = _PAGE_TYPES.get(Path(name).suffix)
        return send_from_directory(_PAGE, name, request.environ, mimetype=kind)

    @_route("GET", "/status")
    def status(self, request: Request) -> Any:
        return self._session.status_after(request.args.get("after", -1, int))

    @_route("GET", "/features")
    def features(self, _request: Request) -> Any:
        actions = self._session.app.plugins.actions()
        return {
            "assistant": "assist" in actions,
            "executors": "executor call" in actions,
        }

    @_route("POST", "/action")
    def action(self, request: Request) -> Any:
        call = _body(request, _Call)
        if call.action not in _OPEN_ACTIONS:
            raise NotFound
        return self._session.call(call.action, **call.params)

    @_route("GET", "/poster")
    def poster(self, request: Request) -> Response:
        return _webp(self._posters.of_template(request.args["template"]))

    @_route("GET", "/poster/footage")
    def footage_poster(self, request: Request) -> Response:
        path = self._session.document.entry.parent / request.args["media"]
        return _webp(self._posters.of_footage(path, request.args.get("at", 0.0, float)))

    @_route("GET", "/document")
    def document(self, _request: Request) -> Any:
        return self._session.describe()

    @_route("POST", "/document/open")
    def open_template(self, request: Request) -> None:
        self._session.open_template(_body(request, _Text).text)

    @_route("POST", "/document/edit")
    def edit(self, request: Request) -> Any:
        return self._session.edit(**attrs.asdict(_body(request, _Edit), recurse=False))

    @_route("POST", "/document/save")
    def save(self, request: Request) -> None:
        self._session.save(_body(request, _Text).text)

    @_route("POST", "/document/upload")
    def upload(self, request: Request) -> str:
        document = self._session.document
        folder = document.entry.parent if document.is_storyboard else document.folder
        return keep_upload(request.stream, request.args["name"], folder)

    @_route("POST", "/document/check")
    def check(self, _request: Request) -> Any:
        return self._session.call("check", **to_json(self._session.document.request))

    @_route("POST", "/table")
    def table(self, request: Request) -> Any:
        """Cells from a spreadsheet, read as --data reads a file."""
        from html_video_core.tables import TableOptions, fill_table

        pasted = _body(request, _Table)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "pasted.csv")
            path.write_text(pasted.text, "utf-8-sig", "replace")
            try:
                return fill_table(path, pasted.schema, TableOptions())
            except HtmlVideoError as error:
                message = error.message.replace(str(path), "The table")
                fix = "Paste a row of headers that name the fields, then the rows."
                raise HtmlVideoError(error.code, message, fix) from None

    @_route("GET", "/reel/<int:revision>")
    def facts(self, _request: Request, revision: int) -> Any:
        with self._projector.using(revision) as reel:
            return reel.facts()

    @_route("GET", "/reel/<int:revision>/<int:number>.jpg")
    def sketch(self, _request: Request, revision: int, number: int) -> Response:
        reel = self._projector.current(revision)
        reel.playhead = number
        if not (content := reel.sketches.get(number)):
            with self._projector.using(revision):
                content = reel.sketch(number)
        return Response(content, mimetype="image/jpeg")

    @_route("GET", "/reel/<int:revision>/<int:number>.png")
    def exact(self, _request: Request, revision: int, number: int) -> Response:
        with self._projector.using(revision) as reel:
            return Response(reel.exact(number), mimetype="image/png")

    @_route("GET", "/reel/<int:revision>/glimpse/<int:milliseconds>.jpg")
    def glimpse(self, _request: Request, revision: int, milliseconds: int) -> Response:
        reel, seconds = self._projector.current(revision), Fraction(milliseconds, 1000)
        return Response(self._session.glimpser.sketch(reel, seconds), mimetype="image/jpeg")

    @_route("GET", "/reel/<int:revision>/has-sound")
    def has_sound(self, _request: Request, revision: int) -> bool:
        with self._projector.using(revision) as reel:
            return reel.sound() is not None

    @_route("GET", "/reel/<int:revision>/sound.wav")
    def sound(self, request: Request, revision: int) -> Response:
        with self._projector.using(revision) as reel:
            if not (path := reel.sound()):
                raise NotFound
            return send_file(path, request.environ, "audio/wav")

    @_route("POST", "/storyboard/new")
    def new_storyboard(self, _request: Request) -> None:
        self._session.make_storyboard()

    @_route("POST", "/storyboard/add")
    def add_scene(self, request: Request) -> Any:
        return self._session.add_scene(_body(request, _Text).text)

    @_route("POST", "/storyboard/edit")
    def edit_storyboard(self, request: Request) -> Any:
        asked = _body(request, _Edits)
        return self._session.edit_storyboard("edit", edits=asked.edits, label=asked.label)

    @_route("POST", "/storyboard/<any(show, undo, redo):command>")
    def step_storyboard(self, _request: Request, command: str) -> Any:
        return self._session.edit_storyboard(command)

    @_route("POST", "/export/start")
    def start_export(self, request: Request) -> None:
        self._session.start_export(**attrs.asdict(_body(request, _Output)))

    @_route("POST", "/export/cancel")
    def cancel_export(self, _request: Request) -> None:
        if self._session.export:
            self._session.export.cancel.set()

    @_route("GET", "/export/download")
    def download(self, request: Request) -> Response:
        path = self._session.export.output if self._session.export else None
        if not (path and path.is_file()):
            raise NotFound
        return send_file(path, request.environ, as_attachment=True)

    @_route("POST", "/chat/send")
    def send_message(self, request: Request) -> None:
        self._session.chat.send(_body(request, _Text).text)

    @_route("POST", "/chat/answer")
    def answer_pending(self, request: Request) -> None:
        self._session.chat.answer(_body(request, _Answer).word)

    @_route("POST", "/chat/stop")
    def stop_chat(self, _request: Request) -> None:
        self._session.chat.stop()

    @_route("POST", "/chat/undo")
    def undo_chat(self, _request: Request) -> None:
        self._session.chat.undo()

    @_route("POST", "/chat/key")
    def set_key(self, request: Request) -> None:
        given = _body(request, _Key)
        store_key(given.provider, given.key)
