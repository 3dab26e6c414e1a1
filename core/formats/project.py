"""A project file: one game's whole history as JSON, with the design that was open and its baseline."""

import gzip
import io
import json
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from core import limits
from core.engine.contract.design import Design
from core.engine.contract.game import Game
from core.errors import InputError, unknown
from core.formats import history
from core.formats.history import ID, Entry, History
from core.formats.kinds import GZIP, Kind, refuse_other_kinds
from core.formats.notebook import LOCAL_KINDS, Notebook, stored_design
from core.formats.packing import pack
from core.formats.reading import Stored, decode, read_json, validated
from core.formats.versions import checked_version, stored_rules

VERSION = 2
FORMAT, WHAT = "playbench-project", "project file"
# In multiples of the limit on a file: all that one may unpack to, and how much of that may be in memory at once.
MOST_UNPACKED, MOST_HELD = 100, 20
_ENTRY_LINE = b'    {"id": '


class _StoredEntry(Stored):
    id: str = Field(pattern=ID)
    kind: str = Field(max_length=40)
    at: float = Field(ge=0, lt=1e11)
    body: dict[str, Any] | str  # as it was stored, if the Playbench that saved it could not read it


class _StoredBaseline(Stored):
    name: str
    design: dict[str, Any]


class _StoredProject(Stored):
    format: str
    version: int
    game: str
    design: dict[str, Any]
    baseline: _StoredBaseline | None = None
    entries: list[_StoredEntry]


@dataclass(frozen=True)
class Project:
    design: Design
    notebook: Notebook
    baseline: tuple[str, Design] | None = None  # with its name

    def version(self, name: str | None) -> Design:
        """The design of a named version, or else the one that was open."""
        designs = {version.name: version.design for version in self.notebook.versions()}
        if name is not None and name not in designs:
            raise unknown("version", name, designs)
        return self.design if name is None else designs[name]


def _line(entry: Entry) -> bytes:
    body: object = entry.packed
    with suppress(InputError):
        body = entry.body
    line = json.dumps({"id": entry.id, "kind": entry.kind, "at": entry.at, "body": body}, ensure_ascii=False)
    return f"    {line}".encode(errors="replace")


def _files(head: bytes, entries: Sequence[Entry]) -> list[bytes]:
    most, written = limits.UPLOAD_KB.most * 1000, io.BytesIO()
    with gzip.GzipFile(fileobj=written, mode="wb", compresslevel=6) as file:
        size = file.write(head)
        for place, entry in enumerate(entries):
            size += file.write((b",\n" if place else b"") + _line(entry))
        size += file.write(b"\n  ]\n}\n")
    if size <= most:
        return [gzip.decompress(written.getvalue())]
    held = len(head) + sum(len(entry.packed) + len(entry.id) + 200 for entry in entries)
    if len(entries) < 2 or (written.tell() <= most and size <= MOST_UNPACKED * most and held <= MOST_HELD * most):
        return [written.getvalue()]
    return [*_files(head, entries[: len(entries) // 2]), *_files(head, entries[len(entries) // 2 :])]


def write_project(project: Project) -> list[bytes]:
    """One file, with an entry a line. If that would be too large to open again it is compressed, and if it still would
    be, there are several: each is a project, and opening one adds it to the others."""
    design = project.design
    head = {"format": FORMAT, "version": VERSION, "game": design.game.name, "design": stored_design(design)}
    if project.baseline:
        head["baseline"] = {"name": project.baseline[0], "design": stored_design(project.baseline[1])}
    fields = "".join(f'  "{key}": {json.dumps(value, ensure_ascii=False)},\n' for key, value in head.items())
    entries = [entry for entry in project.notebook.history if entry.kind not in LOCAL_KINDS]
    return _files(f'{{\n{fields}  "entries": [\n'.encode(errors="replace"), entries)


def _shrunk(line: bytes) -> bytes:
    """An entry's line with its body packed, as the history holds it. Any other line stays as it is."""
    with suppress(ValueError, RecursionError):
        if line.startswith(_ENTRY_LINE):
            entry = json.loads(text := line.rstrip(b",\n"))
            if isinstance(entry.get("body"), dict):
                return json.dumps(entry | {"body": pack(entry["body"], history.VERSION)}).encode() + line[len(text) :]
    return line


def _too_large(times: int) -> InputError:
    most = f"{times * limits.UPLOAD_KB.most:,} kB ({limits.UPLOAD_KB.variable})"
    return InputError(f"The {WHAT} unpacks to more than the limit of {most}.")


def _text(data: bytes) -> str:
    """A compressed file is read a line at a time, since a long history of a large design is mostly repetition."""
    if not data.startswith(GZIP):
        return decode(data)
    most, text = limits.UPLOAD_KB.most * 1000, bytearray()
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            if file.seek(MOST_UNPACKED * most + 1) > MOST_UNPACKED * most:
                raise _too_large(MOST_UNPACKED)
            file.seek(0)
            while line := file.readline(MOST_HELD * most + 1):
                text += _shrunk(line)
                if len(text) > MOST_HELD * most:
                    raise _too_large(MOST_HELD)
        return text.decode()
    except EOFError:
        raise InputError(f"The {WHAT} is cut off. Copy it again, whole.") from None
    except (UnicodeError, gzip.BadGzipFile, zlib.error):
        raise InputError(f"The {WHAT} is damaged: it cannot be unpacked.") from None


def unread(data: bytes) -> dict[str, Any]:
    """Its JSON, of which only the format and version have been checked."""
    refuse_other_kinds(data, Kind.PROJECT)
    found = read_json(_text(data), WHAT)
    if found.get("format") != FORMAT:
        raise InputError(f"This is not a Playbench {WHAT}.")
    checked_version("project version", found.get("version"), VERSION)
    return found


def read_project(data: bytes, game: Game) -> Project:
    found = unread(data)
    stored_rules(found, WHAT, game)
    stored = validated(_StoredProject, found, WHAT)
    entries = (
        Entry(
            each.id, each.kind, each.at, each.body if isinstance(each.body, str) else pack(each.body, history.VERSION)
        )
        for each in stored.entries
        if each.kind not in LOCAL_KINDS
    )
    notebook = Notebook(game, History(entries))
    baseline = (stored.baseline.name, notebook.read_design(stored.baseline.design)) if stored.baseline else None
    return Project(notebook.read_design(stored.design), notebook, baseline)
