"""JSON as a short piece of text that survives an address bar: `VERSION.BODY.CHECKSUM`."""

import base64
import json
import re
import zlib
from collections.abc import Mapping
from typing import Any

from core import limits
from core.errors import InputError
from core.formats.link_dictionary import DICTIONARY, DICTIONARY_3
from core.formats.reading import read_json
from core.formats.versions import checked_version


def pack(stored: Mapping[str, Any], version: int) -> str:
    packer = zlib.compressobj(9, wbits=-15, zdict=DICTIONARY_3 if version >= 3 else DICTIONARY)
    text = json.dumps(stored, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
    signed = f"{version}.{base64.urlsafe_b64encode(packer.compress(text) + packer.flush()).decode().rstrip('=')}"
    return f"{signed}.{zlib.crc32(signed.encode()):08x}"  # ends in a letter or digit, which no chat app trims


def unpack(token: str, what: str, newest: int) -> dict[str, Any]:
    most, again = limits.UPLOAD_KB.most * 1000, " Ask for it again, whole." if what == "link" else ""
    if len(token) > most:
        raise InputError(f"The {what} is over the limit of {most:,} characters.")
    if version := re.match(r"([0-9]{1,6})\.", token):
        checked_version(f"{what} version", int(version[1]), newest)
    if not (parts := re.fullmatch(r"([0-9]{1,6}\.([\w-]+))\.([0-9a-f]{8})", token, re.ASCII)):
        raise InputError(f"The {what} is cut off or damaged: it does not end in its checksum.{again}")
    if zlib.crc32(parts[1].encode()) != int(parts[3], 16):
        raise InputError(f"The {what} was changed on its way: it does not match its checksum.{again}")
    try:
        unpacker = zlib.decompressobj(wbits=-15, zdict=DICTIONARY_3)
        text = unpacker.decompress(base64.urlsafe_b64decode(parts[2] + "==="), most)
        if not unpacker.eof and len(text) == most:
            raise InputError(f"The {what} unpacks to more than the limit of {limits.UPLOAD_KB.most:,} kB.")
        return read_json(text.decode(), what)
    except InputError:
        raise
    except (ValueError, zlib.error):
        raise InputError(f"The {what} is damaged: its content cannot be unpacked.") from None
