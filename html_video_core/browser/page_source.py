"""A web page as a frame source."""

import json
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any

import attrs

from html_video_hookspecs import (
    AudioCue,
    Context,
    Finding,
    Frame,
    FrameSource,
    HtmlVideoError,
    RenderJob,
    ShownText,
    Size,
)

from .. import limits
from ..geometry import DEFAULT_SIZE, same_aspect, with_aspect
from .capture import FramebufferCapture, ScreenshotCapture
from .chromium import Chromium, plan_launch
from .policy import NetworkPolicy
from .pool import BrowserPool
from .tab import Tab

# The browser collects when it is idle, which it never is here, so its memory would grow with length.
_FRAMES_BETWEEN_COLLECTIONS = 900
# A page that an engine drives does not go by when its downloads arrive, so replay can ask less often.
_DRIVEN_REPLAY_STRIDE = 30


@attrs.frozen
class PageOptions:
    scripts: Sequence[Path] = ()
    """Run in this order before the page's own. They drive it through `window.htmlVideo`."""
    layout: Size | None = None
    """The page's size in CSS pixels, if the engine knows it. It is scaled to the video's."""
    refresh_rate: int = 60
    """Animation frame callbacks a second. With 0, there is one for each frame of the video."""
    folders: Sequence[Path] = ()
    """Served from the root, after the source's own. A generated entry may lie in one."""
    listeners: Mapping[str, Callable[[dict[str, Any]], None]] = attrs.Factory(dict)
    """By `kind`, for what the page sends with `htmlVideoReport(JSON.stringify({kind, ...}))`."""


def open_page(job: RenderJob, context: Context, options: PageOptions | None = None) -> FrameSource:
    """Load `job.source.entry` on a virtual clock, ready to give its first frame."""
    source = PageSource(job, context, options or PageOptions())
    try:
        source.open()
    except BaseException:
        source.close()
        raise
    return source


class PageSource(FrameSource):
    def __init__(self, job: RenderJob, context: Context, options: PageOptions) -> None:
        self.fps = job.fps
        self.can_restart = options == PageOptions()  # An engine's files may hold the variables.
        self._job = job
        self._context = context
        self._options = options
        self._resolver_rules = NetworkPolicy(job, context.settings.allow_hosts).resolver_rules()
        self._pool = context.shared(BrowserPool)
        self._browser: Chromium | None = None
        self._tab: Tab
        self._notes: list[Finding] = []
        self._earlier_files: set[Path] = set()
        self._fires_polls = True
        self._needs_pacing = False
        self._keeps_origin = False
        self._next_frame = 0
        self._is_at_rest = False

    def open(self) -> None:
        job = self._job
        layout = self._options.layout or _template_layout(job)
        facts = self._load(layout or job.size or DEFAULT_SIZE)
        if self._options.layout is None and facts["stage"]:
            facts = self._adopt_stage(Size(*facts["stage"]), facts)
        self._settle_length(facts)

    def restart(self, job: RenderJob) -> bool:
        """At the same origin, where the browser has its files in memory and its scripts compiled."""
        same = [(each.source, each.size, each.alpha) for each in (job, self._job)]
        if not (self.can_restart and self._is_at_rest and same[0] == same[1]):
            return False
        self._job, self.fps = job, job.fps
        self._is_at_rest, self._keeps_origin = False, True
        self._settle_length(self._load(self._layout))
        return True

    def frames(self, start: int, stop: int) -> Iterator[Frame]:
        if start < self._next_frame:
            raise ValueError(f"frame {start} has passed: a frame source only moves forward")
        self._is_at_rest = False
        stride = 1 if self._options.refresh_rate else _DRIVEN_REPLAY_STRIDE
        for skipped in reversed(range(start - 1, self._next_frame - 1, -stride)):
            self._finish_step(self._begin_step(skipped, is_captured=False), is_captured=False)
        step = self._begin_step(start, is_captured=True) if start < stop else None
        for number in range(start, stop):
            is_still = self._finish_step(step, is_captured=True)
            if self._needs_pacing and not self._tab.browser.launch.is_paced:
                self._load(self._layout)
                yield from self.frames(number, stop)
                return
            picture = self._capture.take(self._tab, is_still=is_still)
            self._next_frame = number + 1
            if number + 1 < stop:  # The browser works on the next while this one is encoded.
                step = self._begin_step(number + 1, is_captured=True)
            else:
                self._tab.call("composition.waitingFor", what="the page's last errors")
                self._is_at_rest = True
            yield attrs.evolve(picture(), changed_rows=None) if number == start else picture()

    def audio_cues(self) -> Sequence[AudioCue]:
        self._tab.call("composition.finish", what="the page's sound")
        return self._tab.media.cues

    def shown_texts(self) -> Sequence[ShownText] | None:
        fit = _fit(self._layout, self.size)
        zoom, offsets = fit["zoom"], fit["box"][:2] * 2

        def placed(box: list[float]) -> Any:
            return tuple((edge + offset) * zoom for edge, offset in zip(box, offsets, strict=True))

        return [
            ShownText(
                key=text["key"],
                selector=text["selector"],
                text=text["text"],
                lines=tuple(map(placed, text["lines"])),
                clip=text["clip"] and placed(text["clip"]),
                font_px=text["fontPx"] * zoom,
                opacity=text["opacity"],
                colour=text["colour"] and tuple(text["colour"]),
                is_upright=text["isUpright"],
                absent_font=text["absentFont"],
            )
            for text in self._tab.call("composition.shownTexts", what="the page's text")
        ]

    def files_loaded(self) -> Collection[Path]:
        return {
            *self._earlier_files,
            *self._tab.site.files_loaded,
            self._job.source.root / "package.json",
        }

    def is_cacheable(self) -> bool:
        return not self._tab.monitor.is_live

    def findings(self) -> Sequence[Finding]:
        return [*self._notes, *self._tab.monitor.findings]

    def close(self) -> None:
        browser, self._browser = self._browser, None
        if browser is None:
            return
        if hasattr(self, "_tab"):
            self._tab.close()
        if self._is_at_rest:
            self._pool.give_back(browser)
        else:  # It may be stuck in the page's script.
            browser.close()

    def _settle_length(self, facts: dict[str, Any]) -> None:
        seconds = facts["duration"] or self._measure()
        limits.require_duration(seconds)
        self.frame_count = max(1, self._job.frames_in(seconds))
        self._is_at_rest = True

    def _load(self, layout: Size) -> dict[str, Any]:
        """Load the page afresh at that layout, and return what it says of itself."""
        job = self._job
        self.size, self._layout = job.size or layout, layout
        limits.require_size(self.size)
        if self._browser:
            self._earlier_files = set(self.files_loaded())
        launch = plan_launch(
            self._context, self.size, alpha=job.alpha, resolver_rules=self._resolver_rules
        )
        launch = attrs.evolve(launch, is_paced=self._needs_pacing)
        if self._browser and self._browser.launch != launch:
            self.close()
        earlier = self._tab if self._browser and self._keeps_origin else None
        if self._browser:
            self._tab.close()
        else:
            self._browser = self._pool.take(launch, self._context)
        tab = self._tab = Tab(self._browser, job, self._context, self._options.scripts, earlier)
        tab.site.folders = self._options.folders
        tab.monitor.report_handlers.update(self._options.listeners)
        tab.monitor.report_handlers["view-transition"] = self._ask_for_pacing
        tab.open_host()
        self._next_frame = 0
        self._capture = (
            FramebufferCapture(tab.browser.display, self.size.height)
            if tab.browser.display
            else ScreenshotCapture(tab.browser, alpha=job.alpha, lossy=job.lossy)
        )

        config = {
            "vars": job.variables,
            "width": layout.width,
            "height": layout.height,
            "fps": job.fps.as_integer_ratio(),
            "duration": job.duration,
            "refreshRate": self._options.refresh_rate,
            "firesPolls": self._fires_polls,
        }
        page = {
            "url": tab.site.entry_url,
            "config": json.dumps(
                config, default=lambda file: tab.site.origin + tab.site.name(file)
            ),
            "size": self.size,
            "alpha": job.alpha,
            **_fit(layout, self.size),
        }
        tab.call("open", page, what="the page to load")
        self._await_readiness()
        if not tab.call("composition.firePolls", what="the page to get ready"):
            self._fires_polls = False
            return self._load(layout)
        self._await_readiness()
        facts: dict[str, Any] = tab.call("composition.describe", what="the page's layout")
        return facts

    def _ask_for_pacing(self, _report: dict[str, Any]) -> None:
        """A view transition's old look is saved from one frame, and lost if that is skipped."""
        self._needs_pacing = True

    def _await_readiness(self) -> None:
        tab, since = self._tab, time.monotonic()
        while True:
            tab.wait_for_network()
            begun = tab.monitor.requests_begun
            if (
                tab.call("composition.prepare", what="the page to get ready")
                and begun == tab.monitor.requests_begun
            ):
                return
            tab.require_patience(since, "the page to get ready")

    def _adopt_stage(self, stage: Size, facts: dict[str, Any]) -> dict[str, Any]:
        """A size that is the same in another window is the page's own, and not a share of ours."""
        layout = self._layout
        if stage == layout or not limits.MIN_SIDE <= min(stage) <= max(stage) <= limits.MAX_SIDE:
            return facts
        facts = self._load(stage)
        if tuple(facts["stage"] or ()) != stage:
            return self._load(layout)
        if stage != self.size:
            message = f"The page is laid out at {stage}, and was scaled to fit {self.size}."
            self._notes.append(Finding("info", "page-scaled", message))
        return facts

    def _measure(self) -> float:
        measured = self._tab.call(
            "composition.measure", what="the page's length; --duration gives it"
        )
        template = self._job.source.template
        shortest = (template and template.manifest.output.duration.min_sec) or 0
        if not measured["seconds"]:
            raise HtmlVideoError(
                "invalid-input",
                "The page sets no length, and has no animation or media that ends.",
                "Give --duration SEC, or call htmlVideo.setDuration(seconds) in the page.",
            )
        if measured["isSpent"]:
            self._load(self._layout)
        return float(max(measured["seconds"], shortest))

    def _begin_step(self, number: int, *, is_captured: bool) -> tuple[Future[Any], int, int]:
        if number % _FRAMES_BETWEEN_COLLECTIONS == _FRAMES_BETWEEN_COLLECTIONS - 1:
            self._tab.browser.send("HeapProfiler.collectGarbage")
        begun = self._tab.monitor.requests_begun
        serial = self._capture.next_serial() if is_captured else 0
        may_be_still = is_captured and self._capture.expects_stillness
        return self._tab.begin("advance", number, is_captured, serial, may_be_still), number, begun

    def _finish_step(self, step: Any, *, is_captured: bool) -> bool:
        """Returns whether the frame is known to look like the last."""
        reply, number, begun = step
        tab, since, what = self._tab, time.monotonic(), f"frame {number}"
        is_still = bool(tab.finish(reply, what))
        # The browser tells of a request before it answers the call that caused it.
        while begun != tab.monitor.requests_begun or tab.monitor.in_flight:
            is_still = False
            tab.wait_for_network()
            begun = tab.monitor.requests_begun
            tab.call(
                "refresh", is_captured, self._capture.next_serial() if is_captured else 0, what=what
            )
            tab.require_patience(since, "the page to stop making requests")
        if not is_captured:
            self._context.check()
        return is_still


def _template_layout(job: RenderJob) -> Size | None:
    """A template is designed at its default size, and at that scale in its other aspects."""
    if job.source.template is None or job.size is None:
        return None
    default = job.source.template.manifest.output.resolution.default
    return with_aspect(Size(default.width, default.height), job.size.width / job.size.height)


def _fit(layout: Size, size: Size) -> dict[str, Any]:
    """Centre the page in the picture. Where rounding alone parts their aspects, it fills it."""
    scales = [shown / laid for shown, laid in zip(size, layout, strict=True)]
    zoom = max(scales) if same_aspect(*scales) else min(scales)
    left, top = (
        round((shown - laid * zoom) / 2) / zoom for shown, laid in zip(size, layout, strict=True)
    )
    return {"zoom": zoom, "box": [left, top, *layout]}
