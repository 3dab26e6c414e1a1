"""The `playbench` command."""

import sys
from collections.abc import Sequence

import typer

from core.cli import experiments, files, launch
from core.cli.options import app, repeated
from core.errors import InputError

__all__ = ["experiments", "files", "launch", "main"]  # each adds its commands to the app


def main(arguments: Sequence[str] | None = None) -> int:
    """Bad input exits with 2, and a plain line on stderr."""
    try:
        return app(repeated(sys.argv[1:] if arguments is None else arguments), "playbench", standalone_mode=False) or 0
    except InputError as error:
        print(error, file=sys.stderr)
    except typer.Abort:
        return 130
    except Exception as error:
        if not hasattr(error, "format_message"):  # typer's usage errors have no public base class
            raise
        print(" ".join(error.format_message().split()), file=sys.stderr)
    return 2
