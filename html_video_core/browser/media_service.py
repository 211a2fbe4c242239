"""The page runtime's way to footage, and the record of what sound the page plays."""

import io
import itertools
import json
import tempfile
import threading
from http import HTTPStatus
from pathlib import Path
from typing import TYPE_CHECKING, Any

import attrs

from html_video_hookspecs import AudioCue

from .gateway import Gateway, UnavailableError
from .monitor import Monitor
from .site import OWN_PREFIX, Site

if TYPE_CHECKING:
    from werkzeug.wrappers import Request, Response

    from .footage import Footage

# A change of volume is spread over this long, or it would click.
_RAMP_SECONDS = 0.002

# Never reused, since a page that is restarted still has the last one's pictures in its cache.
_ids = itertools.count()


class MediaService:
    def __init__(self, site: Site, gateway: Gateway, monitor: Monitor, *, lossy: bool) -> None:
        self._lossy = lossy
        self._site, self._gateway, self._monitor = site, gateway, monitor
        self._footage: dict[int, Footage] = {}
        self._by_file: dict[tuple[Path, str], dict[str, Any]] = {}
        self._lock = threading.Lock()
        self._cues: list[AudioCue] = []
        self._sounding: dict[str, tuple[int, list[tuple[float, float]]]] = {}
        site.routes[f"{OWN_PREFIX}media/open"] = self._open
        site.routes[f"{OWN_PREFIX}media/picture"] = self._picture
        monitor.report_handlers["sound"] = self._hear

    @property
    def cues(self) -> list[AudioCue]:
        return [
            cue for cue in self._cues if cue.duration != 0 and any(gain for _, gain in cue.gain)
        ]

    def close(self) -> None:
        with self._lock:
            while self._footage:
                self._footage.popitem()[1].close()

    def _open(self, request: "Request") -> "Response":
        """The facts of the media at `url`, or in the request's body; null for a still image."""
        import av
        from werkzeug.wrappers import Response

        from .footage import UnplayableError

        facts: dict[str, Any] | None
        try:
            if url := request.args.get("url"):
                path = self._gateway.file_at(url)
            else:
                with tempfile.NamedTemporaryFile(dir=self._site.scratch, delete=False) as upload:
                    while chunk := request.stream.read(2**20):
                        upload.write(chunk)
                path = Path(upload.name)
            with self._lock:
                facts = self._facts(path, request.args["as"], url)
        except (UnavailableError, UnplayableError) as error:
            facts = {"error": str(error)}
        except (av.FFmpegError, OSError):
            facts = {"error": "it is damaged, or is not a media file"}
        return Response(json.dumps(facts), content_type="application/json")

    def _facts(self, path: Path, kind: str, url: str | None) -> dict[str, Any] | None:
        from .footage import AnimatedImage, Clip

        if known := self._by_file.get((path, kind)):
            return known
        footage = AnimatedImage.at(path) if kind == "image" else Clip(path)
        if footage is None:
            return None
        self._footage[number := next(_ids)] = footage
        facts = {"id": number, **footage.facts()}
        if isinstance(footage, Clip) and footage.is_hdr:
            name = self._site.describe(url or "A clip")
            self._monitor.warn(
                "hdr-footage",
                f"{name} is HDR, and looks flat in this SDR video.",
                "Export the clip as SDR.",
            )
        # Each <video> has a decoder of its own, since two may be at different places in one file.
        if kind != "video":
            self._by_file[path, kind] = facts
        return facts

    def _picture(self, request: "Request") -> "Response":
        from PIL import Image
        from werkzeug.wrappers import Response

        from .footage import as_image_file

        with self._lock:
            footage = self._footage.get(int(request.args["id"]))
            if not footage:  # The page asked ahead, and the render has ended since.
                return Response(status=HTTPStatus.GONE)
            picture = footage.picture(int(request.args["index"]))
            content, content_type = as_image_file(picture, lossy=self._lossy)
        # From the file, so that the page gets the same pixels either way.
        if "raw" in request.args:
            return Response(Image.open(io.BytesIO(content)).convert("RGBA").tobytes())
        return Response(
            content, content_type=content_type, headers={"Cache-Control": "max-age=3600"}
        )

    def _hear(self, report: dict[str, Any]) -> None:
        """A player has started, stopped or jumped, or only changed its volume."""
        player, at, sound = str(report["player"]), float(report["at"]), report["sound"]
        if player in self._sounding:
            index, gains = self._sounding[player]
            since = at - self._cues[index].at
            if report["continues"]:
                since = max(since, gains[-1][0])
                gains += [(since, gains[-1][1]), (since + _RAMP_SECONDS, float(sound["gain"]))]
                return
            self._cues[index] = attrs.evolve(self._cues[index], duration=since)
            del self._sounding[player]
        if sound:
            gains = [(0.0, float(sound["gain"]))]
            self._sounding[player] = len(self._cues), gains
            path, start, rate = (
                self._footage[sound["id"]].path,
                float(sound["start"]),
                float(sound["rate"]),
            )
            self._cues.append(
                AudioCue(
                    path, at, start, rate=rate, keep_pitch=bool(sound["keepPitch"]), gain=gains
                )
            )
