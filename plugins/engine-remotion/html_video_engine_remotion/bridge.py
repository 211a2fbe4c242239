"""Starts bridge.mjs, and serves the bundle that it makes."""

import contextlib
import json
from pathlib import Path

import attrs

from html_video_core.browser import find_browser, serve_folder
from html_video_core.node import project_using, require_node, require_package
from html_video_core.scratch import Scratch
from html_video_core.subprocess_engine import open_subprocess
from html_video_hookspecs import Context, FrameSource, RenderJob

from .project import OVERRIDE_NAME


def open_project(job: RenderJob, context: Context) -> FrameSource:
    node = require_node()
    folder = project_using("remotion", job.source.entry) or job.source.root
    for package in ("remotion", "@remotion/bundler", "@remotion/renderer"):
        require_package(package, folder)
    browser = find_browser(context, headless=True)
    with contextlib.ExitStack() as stack:
        bundle = stack.enter_context(Scratch()).path / "bundle"
        # Given a folder, Remotion would serve it on every network interface.
        served = stack.enter_context(serve_folder(bundle))
        props = json.loads(
            json.dumps(job.variables, default=lambda file: served.origin + served.name(file))
        )
        options = {
            "project": folder,
            "bundle": bundle,
            "url": f"{served.origin}/",
            "webpackOverride": folder / OVERRIDE_NAME
            if (folder / OVERRIDE_NAME).is_file()
            else None,
            "browser": browser,
            "isHeadlessShell": browser is None or "headless" in browser.name,
            "timeoutSeconds": context.settings.stall_timeout,
        }
        command = [node, Path(__file__).with_name("bridge.mjs")]
        return open_subprocess(
            command, attrs.evolve(job, variables=props), context, options, holding=stack.pop_all()
        )
