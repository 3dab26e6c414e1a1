"""Small helps for writing sentences."""

from collections.abc import Iterable

RANKS = ("A", *map(str, range(2, 11)), "J", "Q", "K")


def listed(items: Iterable[object], last: str = "and") -> str:
    """Items as a sentence lists them: "a, b and c"."""
    *most, final = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def sentences(items: Iterable[str]) -> str:
    """Items that each start with a capital, one after another. The last full stop is left to the caller."""
    return ". ".join(items)


def counted(number: int, noun: str = "point") -> str:
    """A number with its noun: "1 point", "2 points"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
