"""The edits. Each changes a document in place, and the transaction checks the result."""

import copy
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal

import attrs

from html_video_hookspecs import HtmlVideoError, option

from .document import LISTS, Document, schema

if TYPE_CHECKING:
    from .timeline import Layer, Timeline

Measure = Callable[[], "Timeline"]
"""Lays out the document as it now is."""

_ID = "The scene, overlay or track."


def _refusal(message: str) -> HtmlVideoError:
    return HtmlVideoError("invalid-input", message, "See `html-video storyboard show`.")


def _find(
    document: Document, name: str, lists: tuple[str, ...] = LISTS
) -> tuple[list[Document], Document]:
    for items in (document.get(kind, []) for kind in lists):
        for item in items:
            if item.get("id") == name:
                return items, item
    raise _refusal(f"There is no {name} among the {' or '.join(lists)}.")


def _layer(timeline: "Timeline", name: str) -> "Layer":
    return next(layer for layer in timeline.layers if layer.id == name)


def _merge(target: Document, values: Document) -> None:
    """Objects merge, and null removes."""
    for key, value in values.items():
        if value is None:
            target.pop(key, None)
        elif isinstance(value, dict):
            target[key] = target[key] if isinstance(target.get(key), dict) else {}
            _merge(target[key], value)
        else:
            target[key] = value


def _insert(items: list[Document], item: Document, index: int | None) -> None:
    if index is not None and not 0 <= index <= len(items):
        raise _refusal(f"The index {index} is not from 0 to {len(items)}.")
    items.insert(len(items) if index is None else index, item)


def _effect(name: str) -> Any:
    rule = schema()["$defs"]["layer"]["properties"]["effects"]["properties"][name]
    limits = {key: rule[key] for key in ("minimum", "maximum")}
    return option(None, "{description} From {minimum} to {maximum}.".format(**rule), schema=limits)


def _cut(item: Document, layer: "Layer", timeline: "Timeline", first: int, stop: int) -> None:
    """Keep those of its frames, each looking as it did."""
    if not 0 <= first < stop <= len(layer.frames):
        raise _refusal(
            f"That is not inside {layer.id}, which lasts {timeline.seconds(len(layer.frames)):g} s."
        )

    def seconds(frames: int) -> float:
        return round(timeline.seconds(frames), 6)

    if "media" not in item:
        item.setdefault("source_duration", timeline.seconds(layer.skipped + len(layer.frames)))
    item |= {"start": seconds(layer.skipped + first), "duration": seconds(stop - first)}
    if layer.is_overlay:
        item["at"] = seconds(layer.frames.start + first)
    for setting in item.get("effects", {}).values():
        for key in setting if isinstance(setting, list) else ():
            key["at"] = round(key["at"] - timeline.seconds(first), 6)


@attrs.frozen(kw_only=True)
class Add:
    """Add a scene, an overlay or a sound track."""

    item: dict[str, Any] = option(
        attrs.NOTHING,
        'As in the file, such as {"id": "intro", "template": "title-card", "vars": {}}.',
    )
    to: Literal["scenes", "overlays", "audio"] = option("scenes", "Which list.")
    index: int | None = option(None, "Its place in the list, from 0. By default, the end.")

    def apply(self, document: Document, measure: Measure) -> None:
        _insert(document.setdefault(self.to, []), copy.deepcopy(self.item), self.index)


@attrs.frozen(kw_only=True)
class Set:
    """Change the keys of an item, or of the storyboard itself."""

    id: str | None = option(None, f"{_ID} By default, the storyboard.")
    values: dict[str, Any] = option(
        attrs.NOTHING, "Objects such as vars merge, and null removes a key."
    )

    def apply(self, document: Document, measure: Measure) -> None:
        _merge(
            document if self.id is None else _find(document, self.id)[1], copy.deepcopy(self.values)
        )


@attrs.frozen(kw_only=True)
class Move:
    """Reorder a scene, or give an overlay or a track another time."""

    id: str = option(attrs.NOTHING, _ID)
    index: int | None = option(None, "Its new place in its list, from 0.")
    at: float | None = option(None, "When an overlay or a track begins.", metavar="SEC")

    def apply(self, document: Document, measure: Measure) -> None:
        items, item = _find(document, self.id, LISTS if self.at is None else LISTS[1:])
        if self.at is None and self.index is None:
            raise _refusal("A move needs an index or an at.")
        if self.at is not None:
            item["at"] = self.at
        if self.index is not None:
            items.remove(item)
            _insert(items, item, self.index)


@attrs.frozen(kw_only=True)
class Split:
    """Cut a scene or an overlay in two."""

    id: str = option(attrs.NOTHING, _ID)
    at: float = option(attrs.NOTHING, "Where, from its own start.", metavar="SEC")
    new_id: str | None = option(None, "The second half's id.")

    def apply(self, document: Document, measure: Measure) -> None:
        items, first = _find(document, self.id, LISTS[:2])
        timeline = measure()
        layer, frame = _layer(timeline, self.id), timeline.frames_in(self.at)
        taken = {item.get("id") for kind in LISTS for item in document.get(kind, ())}
        fresh = next(
            name for n in range(2, len(taken) + 3) if (name := f"{self.id}-{n}") not in taken
        )
        second = copy.deepcopy(first) | {"id": self.new_id or fresh}
        second.pop("transition", None)
        _cut(first, layer, timeline, 0, frame)
        _cut(second, layer, timeline, frame, len(layer.frames))
        _insert(items, second, items.index(first) + 1)


@attrs.frozen(kw_only=True)
class Trim:
    """Take time off the beginning or the end of a scene or an overlay."""

    id: str = option(attrs.NOTHING, _ID)
    head: float = option(0, "How much to take off its beginning.", metavar="SEC")
    tail: float = option(0, "How much to take off its end.", metavar="SEC")

    def apply(self, document: Document, measure: Measure) -> None:
        _, item = _find(document, self.id, LISTS[:2])
        timeline = measure()
        layer = _layer(timeline, self.id)
        _cut(
            item,
            layer,
            timeline,
            timeline.frames_in(self.head),
            len(layer.frames) - timeline.frames_in(self.tail),
        )


@attrs.frozen(kw_only=True)
class Delete:
    """Remove an item. After a scene, all that follows moves up."""

    id: str = option(attrs.NOTHING, _ID)
    keep_times: bool = option(False, "Leave later overlays, tracks and markers at their times.")

    def apply(self, document: Document, measure: Measure) -> None:
        items, item = _find(document, self.id)
        timed = [each for kind in (*LISTS[1:], "markers") for each in document.get(kind, ())]
        before = (
            measure() if items is document["scenes"] and timed and not self.keep_times else None
        )
        items.remove(item)
        if before:
            begins = before.seconds(_layer(before, self.id).frames.start)
            removed = before.seconds(before.frame_count - measure().frame_count)
            for each in (each for each in timed if each.get("at", 0) > begins):
                each["at"] = round(max(begins, each["at"] - removed), 6)


@attrs.frozen(kw_only=True)
class Transition:
    """Set how a scene comes in."""

    id: str = option(attrs.NOTHING, "The scene.")
    type: Literal["fade", "wipe", "slide", "none"] = option("fade", "none is a cut.")
    duration: float = option(0.5, "How long it overlaps the scene before.", metavar="SEC")
    direction: Literal["left", "right", "up", "down"] | None = option(
        None, "The way that a wipe or a slide moves."
    )

    def apply(self, document: Document, measure: Measure) -> None:
        transition = {"type": self.type, "duration": self.duration, "direction": self.direction}
        _merge(
            _find(document, self.id, LISTS[:1])[1],
            {"transition": None if self.type == "none" else transition},
        )


@attrs.frozen(kw_only=True)
class Effect:
    """Set the position, scale, opacity or blur of a scene or an overlay."""

    id: str = option(attrs.NOTHING, _ID)
    x: float | None = _effect("x")
    y: float | None = _effect("y")
    scale: float | None = _effect("scale")
    opacity: float | None = _effect("opacity")
    blur: float | None = _effect("blur")

    def apply(self, document: Document, measure: Measure) -> None:
        effects = _find(document, self.id, LISTS[:2])[1].setdefault("effects", {})
        given = {name: getattr(self, name) for name in attrs.fields_dict(Effect) if name != "id"}
        if all(value is None for value in given.values()):
            raise _refusal(f"Give one of {', '.join(given)}.")
        effects |= {
            name: self._setting(effects.get(name), value)
            for name, value in given.items()
            if value is not None
        }

    def _setting(self, current: Any, value: float) -> Any:
        return value


@attrs.frozen(kw_only=True)
class Keyframe(Effect):
    """Set those values at one moment, to be moved between."""

    at: float = option(attrs.NOTHING, "When, from its own start.", metavar="SEC")
    ease: Literal["linear", "in", "out", "in-out"] = option("linear", "How it is approached.")

    def _setting(self, current: Any, value: float) -> Any:
        others = (
            [key for key in current if key["at"] != self.at] if isinstance(current, list) else []
        )
        return sorted(
            [*others, {"at": self.at, "value": value, "ease": self.ease}], key=lambda key: key["at"]
        )


@attrs.frozen(kw_only=True)
class Marker:
    """Mark a moment, or remove a mark."""

    name: str = option(attrs.NOTHING, "Its label.")
    at: float | None = option(None, "Its time. Without one, it is removed.", metavar="SEC")

    def apply(self, document: Document, measure: Measure) -> None:
        markers = [marker for marker in document.get("markers", ()) if marker["label"] != self.name]
        if self.at is None and markers == document.get("markers", []):
            raise _refusal(f"There is no marker {self.name}.")
        markers += [] if self.at is None else [{"at": self.at, "label": self.name}]
        document["markers"] = sorted(markers, key=lambda marker: marker["at"])


EDITS: dict[str, type] = {
    kind.__name__.lower(): kind
    for kind in (Add, Set, Move, Split, Trim, Delete, Transition, Effect, Keyframe, Marker)
}
