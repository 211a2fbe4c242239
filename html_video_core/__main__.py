"""The `html-video` program: it loads the plugins, and one of them is the command line."""

import sys

from .plugins import Plugins


def main() -> None:
    plugins = Plugins.for_command_line(sys.argv[1:])
    status = plugins.hook.run_command_line(arguments=sys.argv[1:], plugins=plugins)
    if status is None:
        reasons = [f"{name}: {fault}" for name, fault in plugins.faults.items()]
        advice = "No plugin provides the command line. Check disabled_plugins, or reinstall."
        sys.exit("\n".join([advice, *reasons]))
    sys.exit(status)


if __name__ == "__main__":
    main()
