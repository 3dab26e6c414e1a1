"""The `playbench` command. It imports little until Ctrl-C is in hand."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from core.cli.interrupts import leave_when_interrupted
from core.errors import InputError


def _run(given: Sequence[str]) -> int:
    from core.cli.options import app, repeated

    arguments = repeated(given)
    # Each module adds its commands to the app. Starting the server needs none that would wait for numba.
    serving = (not arguments or arguments[0].startswith("--")) and "--help" not in arguments
    for module in ("launch",) if serving else ("experiments", "advice", "files", "imports", "notebook", "launch"):
        import_module(f"core.cli.{module}")
    code = app(arguments, "playbench", standalone_mode=False) or 0
    sys.stdout.flush()
    return code


def main(arguments: Sequence[str] | None = None) -> int:
    """Bad input, or a disk that fails, exits with 2 and a plain line on stderr."""
    if arguments is None:
        leave_when_interrupted()
    if isinstance(sys.stdout, io.TextIOWrapper):  # a file must lose no name; a console shows what it can
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    try:
        return _run(sys.argv[1:] if arguments is None else arguments)
    except InputError as error:
        print(error, *getattr(error, "__notes__", ()), file=sys.stderr)
    except OSError as error:
        print(f"Cannot go on: {error.strerror or error}.", file=sys.stderr)
        if arguments is None:  # or Python tries the output again as it exits, and complains
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        if not hasattr(error, "format_message"):  # typer's usage errors have no public base class
            raise
        print(" ".join(error.format_message().split()), file=sys.stderr)
    return 2
