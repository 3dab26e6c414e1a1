"""Which game a file or a link is for, before there is a game to read it with."""

import tomllib
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from core.errors import InputError, quoted
from core.formats import link, project
from core.formats.kinds import Kind, kind_of, refuse_other_kinds
from core.formats.packing import unpack
from core.formats.reading import decode, read_json


def heading_of_file(data: bytes, wanted: Kind | None = None) -> dict[str, Any]:
    """Of a project, a record or a design file: its `game`, `rules_version` and, for a designer's own game, `text`."""
    if wanted:
        refuse_other_kinds(data, wanted)
    kind = wanted or kind_of(data)
    if kind is Kind.PROJECT:
        found = project.unread(data)
        return (found["design"] if isinstance(found.get("design"), dict) else {}) | found
    if kind is Kind.RECORD:
        return read_json(decode(data), "record")
    refuse_other_kinds(data, Kind.DESIGN)
    with suppress(RecursionError, ValueError):
        return {key.lower(): value for key, value in tomllib.loads(decode(data)).items()}
    raise InputError("This cannot be read as a design, a project or a game record.")


def heading_of_link(url: str) -> dict[str, Any]:
    """The same, of a full link."""
    with suppress(ValueError):
        if token := dict(link.meaningful(parse_qsl(urlsplit(url.strip()).query))).get("d"):
            return unpack(link.token_in(token), "link", link.VERSION)
    raise InputError(f"{quoted(url)} is not a whole link, so it does not hold the game's rules.")
