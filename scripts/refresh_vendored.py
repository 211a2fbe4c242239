"""Copies the files that the starter pack's vendor.json names out of their npm packages."""

import json
import shutil
from pathlib import Path

from html_video_core import HtmlVideo
from html_video_core.npm import fetch_package

PACK = Path(__file__).parents[1] / "plugins/templates-starter"
VENDOR = PACK / "html_video_templates_starter/kit/vendor"


def main() -> None:
    with HtmlVideo() as app:
        for entry in json.loads((PACK / "vendor.json").read_text("utf-8")):
            package = fetch_package(entry["package"], entry["version"], app.context())
            for source, target in entry["files"].items():
                (VENDOR / target).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(package / source, VENDOR / target)


if __name__ == "__main__":
    main()
