"""The one exception that bad input raises, and help with its wording."""

from collections.abc import Iterable
from difflib import get_close_matches

from core.words import listed

MOST_OFFERED = 16  # names in one message


class InputError(ValueError):
    """Something a user gave cannot be used. The message names the cause and is fit to show as it is."""


def quoted(value: object) -> str:
    """A user's value, short and on one line, for use in a message."""
    text = " ".join(str(value).split())
    text = "".join(letter if letter.isprintable() else "?" for letter in text[:41])
    return f"'{text[:40]}…'" if len(text) > 40 else f"'{text}'"


def unknown(kind: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that does not exist, with the nearest one that does."""
    names = list(known)
    nearest = get_close_matches(str(name)[:80].lower(), names, n=1)
    if nearest:
        return InputError(f"Unknown {kind} {quoted(name)}. Did you mean '{nearest[0]}'?")
    if len(names) > MOST_OFFERED:
        names[MOST_OFFERED - 1 :] = [f"{len(names) - MOST_OFFERED + 1} more"]
    choices = f"Choose from {listed(names, 'or')}." if names else "There are none."
    return InputError(f"Unknown {kind} {quoted(name)}. {choices}")


def whole_number(name: str, value: object, low: int, high: int) -> int:
    """`value` as an integer from `low` to `high`, or an error that names it."""
    try:
        number = int(str(value))
    except ValueError:
        number = None
    if number is None or not low <= number <= high:
        raise InputError(f"{name} must be a whole number from {low:,} to {high:,}, not {quoted(value)}.")
    return number


def settled_by(cause: str, flag: str) -> InputError:
    """An error with advice that only the command line shows. A page has controls in its place."""
    error = InputError(cause)
    if flag:
        error.add_note(flag)
    return error
