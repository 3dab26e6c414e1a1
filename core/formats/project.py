"""A project file: one game's whole history as JSON, with the design that was open."""

import gzip
import json
import zlib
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
from core.formats.versions import checked_version, game_named, stored_rules

VERSION = 1
FORMAT, WHAT = "playbench-project", "project file"
MOST_UNPACKED = 20  # times the limit on a file


class _StoredEntry(Stored):
    id: str = Field(pattern=ID)
    kind: str = Field(max_length=40)
    at: float = Field(ge=0, lt=1e11)
    body: dict[str, Any] | str  # as it was stored, if the Playbench that saved it could not read it


class _StoredProject(Stored):
    format: str
    version: int
    game: str
    design: dict[str, Any]
    entries: list[_StoredEntry]


@dataclass(frozen=True)
class Project:
    design: Design
    notebook: Notebook

    def version(self, name: str | None) -> Design:
        """The design of a named version, or else the one that was open."""
        designs = {version.name: version.design for version in self.notebook.versions()}
        if name is not None and name not in designs:
            raise unknown("version", name, designs)
        return self.design if name is None else designs[name]


def _line(entry: Entry) -> str:
    try:
        body: object = entry.body
    except InputError:
        body = entry.packed
    return json.dumps({"id": entry.id, "kind": entry.kind, "at": entry.at, "body": body}, ensure_ascii=False)


def write_project(notebook: Notebook, design: Design) -> bytes:
    """An entry a line. One that would be too large to open again is compressed."""
    head = {"format": FORMAT, "version": VERSION, "game": design.game.name, "design": stored_design(design)}
    fields = "".join(f'  "{key}": {json.dumps(value, ensure_ascii=False)},\n' for key, value in head.items())
    entries = ",\n".join(f"    {_line(entry)}" for entry in notebook.history if entry.kind not in LOCAL_KINDS)
    data = f'{{\n{fields}  "entries": [\n{entries}\n  ]\n}}\n'.encode(errors="replace")
    return data if len(data) <= limits.UPLOAD_KB.most * 1000 else gzip.compress(data)


def _text(data: bytes) -> str:
    if not data.startswith(GZIP):
        return decode(data)
    unpacker, most = zlib.decompressobj(wbits=31), MOST_UNPACKED * limits.UPLOAD_KB.most
    try:
        text = unpacker.decompress(data, most * 1000)
        if unpacker.eof:
            return text.decode()
    except (ValueError, zlib.error):
        raise InputError(f"The {WHAT} is damaged: it cannot be unpacked.") from None
    if len(text) < most * 1000:
        raise InputError(f"The {WHAT} is cut off. Copy it again, whole.")
    raise InputError(f"The {WHAT} unpacks to more than the limit of {most:,} kB ({limits.UPLOAD_KB.variable}).")


def _found(data: bytes) -> dict[str, Any]:
    refuse_other_kinds(data, Kind.PROJECT)
    found = read_json(_text(data), WHAT)
    if found.get("format") != FORMAT:
        raise InputError(f"This is not a Playbench {WHAT}.")
    checked_version("project version", found.get("version"), VERSION)
    return found


def game_of_project(data: bytes) -> str:
    """The name of the game to read a project with."""
    return game_named(_found(data), WHAT)


def read_project(data: bytes, game: Game) -> Project:
    found = _found(data)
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
    return Project(notebook.read_design(stored.design), notebook)
