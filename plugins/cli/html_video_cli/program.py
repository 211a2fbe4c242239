"""Parses the command line, runs the action, and turns its end into output and an exit status."""

import contextlib
import io
import logging
import os
import signal
import sys
import threading
from collections.abc import Sequence
from typing import Any

import click

from html_video_core import HtmlVideo, Plugins, plugin_install_hint, to_json
from html_video_hookspecs import Action, HtmlVideoError

from .options import global_options, request_options
from .printers import JsonLinesPrinter, JsonPrinter, Printer

_EXIT_STATUS = {
    "template-not-found": 2,
    "template-invalid": 2,
    "invalid-input": 2,
    "unsupported-format": 2,
    "cancelled": 130,
}

# By a command's first word, the plugins that bring it.
_OPTIONAL_COMMANDS = {"mcp": ["mcp"], "assist": ["mcp", "assistant"]}

log = logging.getLogger(__name__)


class _Program(click.Group):
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = super().get_command(ctx, cmd_name)
        if command is None and (folders := _OPTIONAL_COMMANDS.get(cmd_name.partition("-")[0])):
            hint = plugin_install_hint(*folders)
            message = f"`{cmd_name}` needs the {folders[-1]} plugin, which is not loaded."
            raise HtmlVideoError("invalid-input", message, f"Install it: {hint}", install_hint=hint)
        return command


def run(arguments: Sequence[str], plugins: Plugins) -> int:
    # Encoding is the work here; idle BLAS threads would only spin beside it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    printer = _choose_printer(arguments)
    try:
        program = build_program(plugins, printer)
        return int(program.main(list(arguments), "html-video", standalone_mode=False))
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "html-video"
        failure = HtmlVideoError(
            "invalid-input", error.format_message(), f"See `{command} --help`."
        )
    except (click.Abort, KeyboardInterrupt):
        failure = HtmlVideoError("cancelled", "Cancelled.", "Run it again when you are ready.")
    except HtmlVideoError as error:
        failure = error
    except Exception as error:
        log.debug("unexpected failure", exc_info=True)
        fix = "This is a bug. Run again with --verbose, and report the traceback."
        failure = HtmlVideoError("render-failed", f"{type(error).__name__}: {error}", fix)
    printer.failure(failure)
    return _EXIT_STATUS.get(failure.code, 1)


def build_program(plugins: Plugins, printer: Printer) -> click.Group:
    @click.pass_context
    def without_command(parsing: click.Context, /, **_flags: Any) -> int:
        if parsing.invoked_subcommand is None and isinstance(printer, JsonPrinter):
            raise click.UsageError("A command is needed.")
        if parsing.invoked_subcommand is None:
            click.echo(parsing.get_help())
        return 0

    program = _Program(
        help="Turn HTML and other code-authored animation into video.",
        params=global_options(),
        callback=without_command,
        invoke_without_command=True,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    click.version_option(package_name="html-video")(program)
    for name, action in plugins.actions().items():
        try:
            group, _, last = name.rpartition(" ")
            parent = (
                program.commands.setdefault(group, _group(group, plugins)) if group else program
            )
            assert isinstance(parent, click.Group)
            parent.add_command(_command(action, plugins, printer), last)
        except Exception:  # One plugin's bad record must not take the other commands with it.
            log.warning("the command %s cannot be offered", name, exc_info=True)
    return program


def _group(name: str, plugins: Plugins) -> click.Group:
    members = [
        each.removeprefix(f"{name} ") for each in plugins.actions() if each.startswith(f"{name} ")
    ]
    return click.Group(
        name,
        help=f"Commands: {', '.join(members)}.",
        params=global_options(),
        no_args_is_help=False,
    )


def _command(action: Action, plugins: Plugins, printer: Printer) -> click.Command:
    @click.pass_context
    def perform(parsing: click.Context, /, **values: Any) -> int:
        root, parent = parsing.find_root().params, parsing.parent.params if parsing.parent else {}
        flags = {name: values.pop(name) or parent[name] or root[name] for name in root}
        if flags["verbose"]:
            _explain_on_stderr()
        params = {name: value for name, value in values.items() if value is not None}
        with (
            # What a plugin prints must not land in the JSON.
            contextlib.redirect_stdout(sys.stderr),
            HtmlVideo(
                cwd=flags["cwd"] or ".",
                config=flags["config"],
                plugins=plugins,
                may_prompt=not isinstance(printer, JsonPrinter),
            ) as app,
        ):
            result = app.call(
                action.name, on_progress=printer.progress, cancel=_cancel_on_signals(), **params
            )
        if result is None:  # A server, which has had stdout to itself.
            return 0
        document = to_json(result)
        printer.result(action.name, document)
        return int(getattr(result, "exit_status", document.get("status") == "error"))

    records = [
        action.request_type,
        *(each.options_type for each in plugins.extensions_of(action.name)),
    ]
    return click.Command(
        action.name,
        help=action.summary,
        short_help=action.summary.partition("\n")[0],
        params=[
            *(each for record in records if record for each in request_options(record)),
            *global_options(),
        ],
        callback=perform,
    )


def _choose_printer(arguments: Sequence[str]) -> Printer:
    """From the raw words, since a line that cannot be parsed needs an answer too."""
    if "--stream-progress" in arguments:
        return JsonLinesPrinter()
    if "--json" in arguments:
        return JsonPrinter()
    from .people import PeoplePrinter

    return PeoplePrinter(color="--no-color" not in arguments)


def _cancel_on_signals() -> threading.Event:
    """The first signal asks the work to stop. A second one insists."""
    cancel = threading.Event()

    def on_signal(*_details: object) -> None:
        if cancel.is_set():
            raise KeyboardInterrupt
        cancel.set()

    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and (name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):  # nohup
            signal.signal(number, on_signal)
    return cancel


def _explain_on_stderr() -> None:
    logging.basicConfig(format="%(relativeCreated)6d ms  %(message)s", stream=sys.stderr)
    for package in ("html_video_core", __package__):
        logging.getLogger(package).setLevel(logging.DEBUG)
