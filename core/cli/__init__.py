"""The `playbench` command."""

import io
import sys
from collections.abc import Sequence
from importlib import import_module

import typer

from core.cli.options import app, repeated
from core.errors import InputError


def _load_commands(arguments: Sequence[str]) -> None:
    """Each module adds its commands to the app. Starting the server needs none that would wait for numba."""
    serving = (not arguments or arguments[0].startswith("--")) and "--help" not in arguments
    for module in ("launch",) if serving else ("experiments", "files", "launch"):
        import_module(f"core.cli.{module}")


def main(arguments: Sequence[str] | None = None) -> int:
    """Bad input exits with 2, and a plain line on stderr."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a file must lose no name; a console shows what it can
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    arguments = repeated(sys.argv[1:] if arguments is None else arguments)
    _load_commands(arguments)
    try:
        return app(arguments, "playbench", standalone_mode=False) or 0
    except InputError as error:
        print(error, file=sys.stderr)
    except typer.Abort:
        return 130
    except Exception as error:
        if not hasattr(error, "format_message"):  # typer's usage errors have no public base class
            raise
        print(" ".join(error.format_message().split()), file=sys.stderr)
    return 2
