"""What every reader needs: limits on size, text in whatever encoding it was saved, and checked JSON."""

import codecs
import json
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from core import limits
from core.errors import InputError, quoted

M = TypeVar("M", bound=BaseModel)


class Stored(BaseModel):
    """A part of a stored format."""

    model_config = ConfigDict(strict=True, extra="forbid")


def check_size(size: int) -> None:
    limits.UPLOAD_KB.check(-(-size // 1000))


def read_file(path: str | Path) -> bytes:
    """No more of the file than it takes to find that it is too large."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(limits.UPLOAD_KB.most * 1000 + 1)
    except OSError as error:
        raise InputError(f"Cannot read {quoted(Path(path).name)}: {error.strerror}.") from None
    if len(data) > limits.UPLOAD_KB.most * 1000:
        raise InputError(f"The file is over the limit of {limits.UPLOAD_KB.most:,} kB ({limits.UPLOAD_KB.variable}).")
    return data


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with plain line ends."""
    check_size(len(data))
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif data[:40].count(0) >= 4:
        encodings = ["utf-16-le" if data[1:40:2].count(0) >= data[0:40:2].count(0) else "utf-16-be"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    raise InputError("The file is not text that can be read. Save it as UTF-8.")


def read_json(text: str, what: str) -> dict[str, Any]:
    try:
        found = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"The {what} is damaged at line {error.lineno}: {error.msg.lower()}.") from None
    except (RecursionError, ValueError):
        raise InputError(f"The {what} is nested too deeply, or holds a number that is too long.") from None
    if not isinstance(found, dict):
        raise InputError(f"This is not a Playbench {what}.")
    return found


def validated(model: type[M], stored: object, what: str) -> M:
    try:
        return model.model_validate(stored)
    except ValidationError as errors:
        error = errors.errors()[0]
        path, cause = error["loc"], error["msg"].lower()
        if path[-1:] == ("bool",):  # pydantic reports each type that a setting could have had, and this one first
            path, cause = path[:-1], "a setting must be a number, text, true or false"
        where = ".".join(map(str, path[:3]))
        raise InputError(f"The {what} is damaged at {quoted(where)}: {cause}.") from None
