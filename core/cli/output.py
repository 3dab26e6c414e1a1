"""Tables, JSON and progress bars. Users' text is never read as markup."""

import dataclasses
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TextIO

from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from core.cli.interrupts import tidied_by


def _jsonable(value: Any) -> Any:
    if hasattr(value, "as_json"):
        return value.as_json
    return {field.name: getattr(value, field.name) for field in dataclasses.fields(value) if field.name[0] != "_"}


def print_json(value: Any) -> None:
    print(json.dumps(value, default=_jsonable, allow_nan=False))


def say(text: str = "", file: TextIO | None = None) -> None:
    """A name cannot send the console control codes."""
    print(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text), file=file)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    console = Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 160)
    table = Table(*headings, box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*row)
    with console.capture() as captured:
        console.print(table)
    say("\n".join(line.rstrip() for line in captured.get().splitlines()))


@contextmanager
def progress_bar(quiet: bool) -> Iterator[Callable[[float], None]]:
    console = Console(stderr=True)
    bar = Progress(console=console, transient=True, disable=quiet or not console.is_terminal)
    with bar, tidied_by(console.show_cursor):
        task = bar.add_task("Getting ready (a first run compiles the rules)", total=None)
        yield lambda done: bar.update(task, description="Playing", total=1, completed=done)
