"""The page runtime as one script, since it must run before any module could load."""

import datetime
import functools
import re
from pathlib import Path

PAGE_FOLDER = Path(__file__).with_name("page")

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)


@functools.cache
def runtime_script(page_date: str) -> str:
    """`runtime.js` after all that it imports. The modules share one scope, so no name may repeat."""
    date = datetime.datetime.fromisoformat(page_date)
    epoch = round(date.replace(tzinfo=date.tzinfo or datetime.UTC).timestamp() * 1000)
    modules: dict[str, str] = {}

    def include(name: str) -> None:
        if name not in modules:
            source = (PAGE_FOLDER / name).read_text("utf-8")
            for imported in _IMPORT.findall(source):
                include(imported)
            modules[name] = re.sub(r"(?m)^export ", "", _IMPORT.sub("", source))

    include("runtime.js")
    body = "\n".join(modules.values())
    return (
        f'((PAGE_EPOCH) => {{"use strict";\n{body}\n}})({epoch});\n//# sourceURL=html-video-runtime'
    )
