"""What every reader needs: limits on size, text in whatever encoding it was saved, and checked JSON."""

import io
import json
import zipfile
from pathlib import Path
from typing import Any, TypeVar

import chardet
from pydantic import BaseModel, ConfigDict, ValidationError

from core import limits
from core.errors import InputError, quoted

M = TypeVar("M", bound=BaseModel)
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252")
_ZIP, _OLD_OFFICE = b"PK\3\4", b"\xd0\xcf\x11\xe0"
_DOS_END = b"\x1a"
_NOT_TEXT = "The file is not text that can be read. Save it as UTF-8."


class Stored(BaseModel):
    """A part of a stored format."""

    model_config = ConfigDict(strict=True, extra="forbid")


def check_size(size: int) -> None:
    most = limits.UPLOAD_KB.most
    if size > most * 1000:
        raise InputError(f"The file is too large: the limit is {most:,} kB ({limits.UPLOAD_KB.variable}).")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def zipped(data: bytes) -> dict[str, int]:
    """The unpacked size of each part of a zip file, which most workbooks are. Any other file has no parts."""
    if not data.startswith(_ZIP):
        return {}
    try:
        return {part.filename: part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()}
    except (zipfile.BadZipFile, NotImplementedError, ValueError):  # a cut file loses its list of parts
        raise InputError("The file was cut short, or is damaged. Copy it again, whole.") from None


def check_file(data: bytes) -> None:
    """Refuse one that is too large, or is a zipped folder, whatever it was meant to be."""
    check_size(len(data))
    if (parts := zipped(data)) and not parts.keys() & {"[Content_Types].xml", "mimetype", "Index/Document.iwa"}:
        raise InputError("The file is zipped. Unzip it, and use the file that is inside.")


def read_file(path: str | Path) -> bytes:
    """No more of the file than it takes to find that it is too large."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(limits.UPLOAD_KB.most * 1000 + 1)
    except OSError as error:
        raise InputError(f"Cannot read {quoted(Path(path).name)}: {error.strerror}.") from None
    check_size(len(data))
    return data


def encoding_of(data: bytes) -> str:
    data = data.removesuffix(_DOS_END)
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False)
    if not found["encoding"]:
        raise InputError(_NOT_TEXT)
    return found["encoding"]


def decode(data: bytes, encoding: str = "") -> str:
    """Text with plain line ends. Unless the encoding is given, it is UTF-8, UTF-16, UTF-32 or Windows-1252."""
    check_size(len(data))
    try:
        text = data.removesuffix(_DOS_END).decode(encoding or encoding_of(data))
    except LookupError:
        raise InputError(f"{quoted(encoding)} is not an encoding. Try cp1250, cp1251 or mac-roman.") from None
    except UnicodeError:
        raise InputError(f"The file is not in {quoted(encoding)}." if encoding else _NOT_TEXT) from None
    if "\0" in text:
        raise InputError(_NOT_TEXT)
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_json(text: str, what: str) -> dict[str, Any]:
    try:
        found = json.loads(text)
    except json.JSONDecodeError as error:
        if not text.strip():
            raise InputError(f"The {what} is empty.") from None
        if text.lstrip().startswith("```"):
            raise InputError(
                f"Mail or chat has added ``` to the {what}. Take those out, or send it as a file."
            ) from None
        if text.lstrip().startswith("{") and "}" not in text[error.pos :] and error.msg != "Extra data":
            raise InputError(f"The {what} was cut short, at line {error.lineno}. Copy it again, whole.") from None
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
