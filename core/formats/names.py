"""Players' names, as they are put into sentences."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from core.engine.playing.match import default_names

MAX_NAME = 30
_JOINERS = "\u200c\u200d"  # invisible, but some scripts and emoji are spelled with them


def tidy(name: str) -> str:
    """A name on one line, with no character that could disguise it or turn the page's text round."""
    kept = "".join(letter for letter in " ".join(name.split()) if letter.isprintable() or letter in _JOINERS)
    return kept[:MAX_NAME].strip(f" {_JOINERS}")


def is_among(name: str, others: Iterable[str]) -> bool:
    def plain(text: str) -> str:
        return "".join(filter(str.isprintable, unicodedata.normalize("NFKC", text).casefold()))

    return plain(name) in map(plain, others)


@lru_cache(maxsize=256)
def shown_names(given: tuple[str, ...], seats: int) -> tuple[str, ...]:
    """A name for each seat, and no two alike."""
    shown: list[str] = []
    for seat, usual in enumerate(default_names(seats)):
        name = (tidy(given[seat]) if seat < len(given) else "") or usual
        while is_among(name, shown):
            name = f"{name} ({seat + 1})"
        shown.append(name)
    return tuple(shown)
