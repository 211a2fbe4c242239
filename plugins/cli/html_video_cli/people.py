"""Output for people: tables, summaries and a progress bar."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import click

from html_video_hookspecs import HtmlVideoError, Progress

if TYPE_CHECKING:
    import rich.progress

Document = dict[str, Any]

_COLOURS = {"ok": "green", "info": "blue", "warning": "yellow", "missing": "red", "error": "red"}

# For each command, the list in its result and the keys to show as columns.
_TABLES = {
    "doctor": ("checks", ["status", "name", "version", "value"]),
    "setup": ("checks", ["status", "name", "version", "value"]),
    "list-engines": ("engines", ["id", "installed", "version", "name"]),
    "list-plugins": ("plugins", ["name", "status", "distribution", "version", "hooks"]),
    "search-templates": ("matches", ["id", "score", "score_reason"]),
    "skill list": ("skills", ["agent", "scope", "state", "paths"]),
    "executor list": ("executors", ["name", "protocol", "actions"]),
    "list-templates": ("templates", ["id", "engine", "category", "description"]),
}


class PeoplePrinter:
    def __init__(self, *, color: bool) -> None:
        self._color = None if color and not os.environ.get("NO_COLOR") else False
        self._bar: rich.progress.Progress | None = None

    def progress(self, progress: Progress) -> None:
        if not sys.stderr.isatty():
            return
        if self._bar is None:
            from rich.console import Console
            from rich.progress import Progress as Bar

            console = Console(stderr=True, no_color=self._color is False)
            self._bar = Bar(
                console=console, transient=True, refresh_per_second=4, redirect_stdout=False
            )
            self._bar.add_task("")
            self._bar.start()
        count = f" {progress.frame}/{progress.total_frames}" if progress.total_frames else ""
        self._bar.update(
            self._bar.task_ids[0],
            completed=progress.pct,
            description=progress.stage.capitalize() + count,
        )

    def result(self, command: str, document: Document) -> None:
        self._end_bar()
        self._findings([*document.pop("diagnostics", ()), *document.pop("findings", ())])
        if command in _TABLES:
            key, columns = _TABLES[command]
            self._table(document[key], columns)
            for left_out in document.get("filtered_out", ()):
                self._say(_printable(f"Left out {left_out['id']}: {left_out['reason']}"))
            if installed := document.get("installed"):
                verb = "Would install" if document["dry_run"] else "Installed"
                self._say(f"\n{verb}: {', '.join(installed)}")
        elif "results" in document:
            failures = [row for row in document["results"] if row["status"] == "error"]
            self._findings(
                {
                    **row,
                    "severity": "error",
                    "code": row["error"],
                    "message": f"row {row['row']}: {row['message']}",
                }
                for row in failures
            )
            self._say(
                "{rendered} rendered, {skipped} already done, {failed} failed, in {output_path}".format(
                    **document
                )
            )
        elif "scenes" in document:
            self._table(
                [*document["scenes"], *document["overlays"]],
                ["id", "start_sec", "duration_sec", "source"],
            )
            self._say("{resolution}, {fps:g} fps, {duration_sec:g} s in all".format(**document))
        elif command == "render":
            self._say(f"{click.style('Wrote', fg='green', bold=True)} {document['output_path']}")
            self._say(
                "{width}x{height}, {fps:g} fps, {duration_sec:g} s, {file_size_mb:.2f} MB, "
                "in {render_wall_clock_sec:.1f} s".format(**document)
            )
        else:
            import yaml

            self._say(
                yaml.safe_dump(
                    document,
                    sort_keys=False,
                    allow_unicode=True,
                    default_flow_style=None
                    if any(isinstance(each, dict | list) for each in document.values())
                    else False,
                    width=100,
                ).rstrip()
            )

    def failure(self, error: HtmlVideoError) -> None:
        self._end_bar()
        document = error.as_json()
        self._findings(
            found for found in document["diagnostics"] if found["message"] not in error.message
        )
        self._findings([{**document, "severity": "error", "code": error.code}])

    def _end_bar(self) -> None:
        if self._bar:
            self._bar.stop()

    def _say(self, text: str, *, err: bool = False) -> None:
        click.echo(text, err=err, color=self._color)

    def _findings(self, findings: Iterable[Document]) -> None:
        for finding in findings:
            label = click.style(
                f"{finding['severity']} [{finding['code']}]", fg=_COLOURS[finding["severity"]]
            )
            if "time_sec" in finding:
                label += (
                    _printable(
                        f" at {finding['time_sec']:g} s {finding['selector'] or ''}"
                    ).rstrip()
                    + ":"
                )
            self._say(f"{label} {_printable(finding['message'])}", err=True)
            if finding["fix"]:
                self._say(f"  {_printable(finding['fix'])}", err=True)

    def _table(self, rows: Sequence[Document], columns: Sequence[str]) -> None:
        """Plain columns, the last one wrapped: rich would take a third of the start-up time."""
        if not rows:
            self._say("None.")
            return
        cells = [[_cell(row[column]) for column in columns] for row in rows]
        widths = [max(map(len, column)) + 2 for column in zip(columns, *cells, strict=True)][:-1]
        indent = " " * sum(widths)
        room = max(30, shutil.get_terminal_size((200, 0)).columns - len(indent))
        self._say(click.style("".join(map(str.ljust, columns, widths)) + columns[-1], bold=True))
        for row, (*leading, last) in zip(rows, cells, strict=True):
            styled = [
                click.style(cell.ljust(width), fg=_COLOURS.get(cell))
                for cell, width in zip(leading, widths, strict=True)
            ]
            wrapped = textwrap.wrap(last, room, break_long_words=False, break_on_hyphens=False)
            self._say("".join(styled) + f"\n{indent}".join(wrapped))
            if advice := row.get("install_hint") or row.get("error"):
                self._say(f"  -> {_printable(advice)}")


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return _printable(
        ", ".join(value) if isinstance(value, list) else "" if value is None else str(value)
    ).strip()


def _printable(text: str) -> str:
    """A pack's or a page's text must not steer the terminal."""
    return "".join(char if char.isprintable() else " " for char in text)
