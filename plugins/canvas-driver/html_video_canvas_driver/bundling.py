"""Makes a project into a page, in a folder of ours."""

import json
import re
import shutil
from pathlib import Path

import attrs

from html_video_core.node import require_node
from html_video_hookspecs import Context, HtmlVideoError, RenderJob

from .packages import fetch_esbuild, packages_home
from .processes import run
from .upstream import Upstream

_HERE = Path(__file__).parent


@attrs.frozen
class Bundle:
    page: Path
    inputs: frozenset[Path]

    def name_sources(self, message: str) -> str:
        """Replace each place in the bundle with the file that it came from."""
        script = self.page.with_suffix(".js")

        def source_at(place: re.Match[str]) -> str:
            before = "\n".join(script.read_text("utf-8").split("\n")[: int(place[1])])
            headings = re.findall(r"(?m)^// (.+\.[cm]?[jt]sx?)$", before)
            return f" in {headings[-1]}" if headings else ""

        return re.sub(rf" at {re.escape(str(script))}:(\d+)", source_at, message)


def bundle(upstream: Upstream, job: RenderJob, folder: Path, context: Context) -> Bundle:
    node, source = require_node(), job.source
    packages = packages_home(upstream, source, context)
    module, program = fetch_esbuild(context)
    design = source.template and source.template.manifest.output.resolution.default
    page = Path(shutil.copy(_HERE / "page/html-video-page.html", folder))
    request = {
        "esbuild": {"module": module, "program": program},
        "scope": upstream.scope,
        "pageScript": upstream.page_script.resolve(),
        "project": source.entry.resolve(),
        "root": source.root.resolve(),
        "packages": packages.resolve(),
        "isTemplate": source.template is not None,
        "outfile": page.with_suffix(".js"),
        "job": {
            "alpha": job.alpha,
            "shortSide": min(design.width, design.height) if design else None,
        },
    }
    done = run(
        [node, _HERE / "bundler/main.mjs", json.dumps(request, default=str)], folder, context
    )
    if done.returncode:
        message = f"The bundler stopped: {done.stderr.strip()[-1000:]}"
        raise HtmlVideoError("render-failed", message, "Run `html-video doctor`.")
    answer = json.loads(done.stdout)
    if answer["errors"]:
        raise HtmlVideoError.listing(
            "template-invalid" if source.template else "render-failed",
            answer["errors"],
            "Correct the source. vite.config is not run, so its plugins and aliases do not apply.",
        )
    page.with_suffix(".css").touch()  # The page links to it, and a project may have no styles.
    return Bundle(page, frozenset(map(Path, answer["inputs"])))
