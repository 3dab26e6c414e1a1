"""Write a file whole, or leave the old one as it was."""

import errno
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from secrets import token_hex

from core.cli.interrupts import tidied_by
from core.errors import InputError, quoted

Write = Callable[[str | bytes], None]


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write {quoted(path.name or path)}: {error.strerror}.") from None


@contextmanager
def _unless_held_open(path: Path) -> Iterator[None]:
    """Windows refuses to write or replace a file that another program has open, and says only that access is denied."""
    try:
        yield
    except PermissionError:
        raise InputError(
            f"Cannot write {quoted(path.name)}: it seems to be open in another program, such as Excel. "
            "Close it there and try again, or choose another name."
        ) from None


@contextmanager
def saving(path: Path) -> Iterator[Write]:
    """Enter this before the work, to learn at once if the path cannot be written. Write as often as you like."""
    with ExitStack() as stack:
        with _explained(path):
            if path.exists() and not os.access(path, os.W_OK):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            target = Path(os.path.realpath(path))
            in_place = path.exists() and not path.is_file()  # a pipe or a device, such as /dev/stdout
            if target.is_file():
                with _unless_held_open(path):
                    target.open("ab").close()
            part = path if in_place else target.with_name(f".playbench-{token_hex(4)}.part")
            file = part.open("wb")

        def discard() -> None:
            with suppress(OSError, RuntimeError):  # a write failed, which has been reported, or was interrupted
                file.close()
            if not in_place:
                part.unlink(missing_ok=True)

        def write(content: str | bytes) -> None:
            with _explained(path):
                file.write(content.encode() if isinstance(content, str) else content)

        stack.enter_context(tidied_by(discard))
        yield write
        with _explained(path):
            file.close()
            if not in_place:
                if target.exists():
                    shutil.copymode(target, part)
                with _unless_held_open(path):
                    part.replace(target)
