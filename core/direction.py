"""Right-to-left names in left-to-right sentences."""

import re

_LETTER = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_CONTROL = "\u200e\u200f\u202a-\u202e\u2066-\u2069"
_EITHER, _CONTROLS = re.compile(f"[{_LETTER}{_CONTROL}]"), re.compile(f"[{_CONTROL}]")
_QUOTED_OR_WORDS = re.compile(f"(?<=“)[{_LETTER}][^“”\n]*(?=”)|[{_LETTER}]+(?:[ '’-][{_LETTER}]+)*")
_LATIN = re.compile("[A-Za-z]")


def isolated(text: str) -> str:
    """Text for showing, in which a name can reorder nothing round it. Characters that override the direction are left
    out. Text with no Latin letters is taken to be all one person's, and keeps its own order."""
    if text.isascii() or not _EITHER.search(text):
        return text
    text = _CONTROLS.sub("", text)
    if _EITHER.search(text) and not _LATIN.search(text):
        return f"\u2068{text}\u2069"
    return _QUOTED_OR_WORDS.sub("\u2068\\g<0>\u2069", text)
