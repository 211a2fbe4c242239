"""A frame source in another process, in any language. docs/engines.md gives the protocol."""

import contextlib
import io
import json
import logging
import os
import queue
import subprocess
import threading
import time
import typing
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import psutil

from html_video_hookspecs import (
    AudioCue,
    Context,
    ErrorCode,
    Finding,
    Frame,
    FrameSource,
    HtmlVideoError,
    RenderJob,
    Size,
)

from . import limits
from .scratch import Scratch

PROTOCOL = 1

_GRACE_SECONDS = 2
_MAX_PAYLOAD = 5 * limits.MAX_SIDE**2

Message = dict[str, Any]

log = logging.getLogger(__name__)


def open_subprocess(
    command: Sequence[str | Path],
    job: RenderJob,
    context: Context,
    options: Mapping[str, Any] | None = None,
    *,
    holding: contextlib.ExitStack | None = None,
) -> FrameSource:
    """Start the program and open the job in it. `options` reach it as they are.

    `holding` is what the program needs while it runs, and is closed after it.
    """
    source = _SubprocessSource(job, context, holding or contextlib.ExitStack())
    try:
        source.open(list(map(str, command)), options or {})
    except BaseException:
        source.close()
        raise
    return source


class _SubprocessSource(FrameSource):
    def __init__(self, job: RenderJob, context: Context, held: contextlib.ExitStack) -> None:
        self._job, self._context, self._held = job, context, held
        self._scratch = held.enter_context(Scratch())
        self._process: subprocess.Popen[bytes] | None = None
        self._inbox: queue.Queue[Message] = queue.Queue(4)  # Its bound holds the program back.
        self._is_closing = False
        self._findings: list[Finding] = []

    def open(self, command: list[str], options: Mapping[str, Any]) -> None:
        job, folder = self._job, self._scratch.path
        try:
            with (folder / "stderr").open("wb") as errors:
                self._process = self._scratch.spawn(
                    command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                    cwd=folder,
                    env=os.environ | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(folder)),
                )
        except FileNotFoundError:
            raise HtmlVideoError(
                "engine-not-installed", f"There is no program {command[0]}.", "Install it."
            ) from None
        threading.Thread(target=self._read, args=[self._process.stdout], daemon=True).start()
        self._send(
            type="open",
            protocol=PROTOCOL,
            entry=job.source.entry,
            root=job.source.root,
            composition=job.composition,
            variables=job.variables,
            size=job.size,
            fps=job.fps.as_integer_ratio(),
            fps_is_default=job.fps_is_default,
            duration=job.duration,
            alpha=job.alpha,
            options=options,
        )
        with self._expecting("opened", "the source to open") as opened:
            self.size = Size(int(opened["width"]), int(opened["height"]))
            self.fps, self.frame_count = Fraction(*opened["fps"]), int(opened["frame_count"])
        limits.require_size(self.size)

    def frames(self, start: int, stop: int) -> Iterator[Frame]:
        self._send(type="frames", start=start, stop=stop)
        pixels = b""
        for number in range(start, stop):
            with self._expecting("frame", f"frame {number}") as message:
                if message["index"] != number:
                    raise ValueError(f"frame {message['index']} came in place of {number}")
                is_same = message["encoding"] == "same" and number > start
                pixels = pixels if is_same else self._decode(message)
            yield Frame(pixels, self.size.width * 4, "rgba", range(0) if is_same else None)

    def audio_cues(self) -> Sequence[AudioCue]:
        self._send(type="audio")
        with self._expecting("audio", "the sound") as message:
            return [
                AudioCue(**cue | {"path": self._scratch.path / cue["path"]})
                for cue in message["cues"]
            ]

    def files_loaded(self) -> Sequence[Path]:
        return [self._job.source.entry]

    def findings(self) -> Sequence[Finding]:
        return self._findings

    def close(self) -> None:
        """The end of its input asks it to stop. Whatever is left soon after is killed."""
        self._is_closing = True
        process, self._process = self._process, None
        descendants = []
        if process and process.stdin:
            with contextlib.suppress(psutil.Error):  # Some leave its process group, as browsers do.
                descendants = psutil.Process(process.pid).children(recursive=True)
            with contextlib.suppress(OSError):
                process.stdin.close()
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(_GRACE_SECONDS)
        for descendant in descendants:
            with contextlib.suppress(psutil.Error):
                descendant.kill()
        self._held.close()

    def _send(self, **message: Any) -> None:
        assert self._process
        assert self._process.stdin
        with contextlib.suppress(OSError):  # If it has ended, the wait for its answer says so.
            self._process.stdin.write(json.dumps(message, default=str).encode() + b"\n")
            self._process.stdin.flush()

    def _read(self, output: io.BufferedReader) -> None:
        with output:
            while line := output.readline(2**24):
                try:
                    message = json.loads(line)
                    message["payload"] = output.read(
                        min(max(0, message.get("bytes", 0)), _MAX_PAYLOAD)
                    )
                except (ValueError, TypeError, AttributeError):
                    message = {"type": f"a line that is not a message ({line[:80]!r})"}
                self._deliver(message)
        self._deliver({"type": "ended"})

    def _deliver(self, message: Message) -> None:
        while not self._is_closing:
            with contextlib.suppress(queue.Full):
                return self._inbox.put(message, timeout=0.05)
        return None

    @contextlib.contextmanager
    def _expecting(self, kind: str, what: str) -> Iterator[Message]:
        """Whatever the block finds wrong with the message is the program's fault."""
        try:
            while (message := self._receive(what))["type"] in ("progress", "finding"):
                if message["type"] == "finding":
                    self._findings.append(
                        Finding("warning", message["code"], message["message"], message.get("fix"))
                    )
                else:
                    log.info("%s", message.get("message", "progress"))
            if message["type"] == "error":
                code: Any = (
                    message["code"]
                    if message.get("code") in typing.get_args(ErrorCode)
                    else "render-failed"
                )
                raise HtmlVideoError(
                    code, message["message"], message.get("fix") or "Correct the source."
                )
            if message["type"] == "ended":
                complaint = (
                    (self._scratch.path / "stderr").read_text(errors="replace")[-1000:].strip()
                )
                raise self._failure(f"ended while we waited for {what}. {complaint}")
            if message["type"] != kind:
                raise ValueError(f"it sent {message['type']}")
            yield message
        except (LookupError, ValueError, TypeError, ZeroDivisionError, OSError) as error:
            raise self._failure(
                f"broke the protocol while we waited for {what}: {error!r}"
            ) from None

    def _receive(self, what: str) -> Message:
        limit = self._context.settings.stall_timeout
        deadline = time.monotonic() + limit
        while time.monotonic() < deadline:
            self._context.check()
            with contextlib.suppress(queue.Empty):
                return self._inbox.get(timeout=0.05)
        raise HtmlVideoError(
            "render-timeout",
            f"The engine {self._job.source.engine} said nothing for {limit:g} s while we waited for {what}.",
            "Correct the source. If it is only slow, raise HTML_VIDEO_STALL_TIMEOUT.",
        )

    def _decode(self, message: Message) -> bytes:
        pixels: bytes = message["payload"]
        if message["encoding"] == "png":
            from PIL import Image

            picture = Image.open(io.BytesIO(pixels), formats=["PNG"])
            pixels = picture.convert("RGBA").tobytes() if picture.size == self.size else b""
        if len(pixels) != 4 * self.size.width * self.size.height:
            raise ValueError(f"its picture is not {self.size}")
        return pixels

    def _failure(self, what: str) -> HtmlVideoError:
        return HtmlVideoError(
            "render-failed",
            f"The engine {self._job.source.engine} {what}".strip(),
            "Run `html-video doctor`, or tell the engine's author.",
        )
