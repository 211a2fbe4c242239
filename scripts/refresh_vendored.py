"""Copies the files that each plugin's vendor.json names out of their npm packages."""

import json
import shutil
from pathlib import Path

from html_video_core import HtmlVideo
from html_video_core.npm import fetch_package

PLUGINS = Path(__file__).parents[1] / "plugins"
VENDOR_FOLDERS = {
    "templates-starter": "html_video_templates_starter/kit/vendor",
    "preview": "html_video_preview/page/vendor",
}


def main() -> None:
    with HtmlVideo() as app:
        for plugin, folder in VENDOR_FOLDERS.items():
            for entry in json.loads((PLUGINS / plugin / "vendor.json").read_text("utf-8")):
                package = fetch_package(entry["package"], entry["version"], app.context())
                for source, name in entry["files"].items():
                    target = PLUGINS / plugin / folder / name
                    target.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(package / source, target)


if __name__ == "__main__":
    main()
