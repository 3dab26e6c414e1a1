"""Build HTML and SVG. Every plain string is escaped, so a user's text stays text."""

from collections.abc import Iterable
from typing import Any

from markupsafe import Markup, escape

__all__ = ["Markup", "join", "tag"]
_VOID = {"input", "meta", "br"}


def _text(child: Any) -> str:
    if child is None or child is False:
        return ""
    if isinstance(child, str | int | float):
        return escape(child)
    return "".join(map(_text, child))


def join(children: Iterable[Any]) -> Markup:
    return Markup(_text(children))


def tag(element: str, /, *children: Any, **attributes: Any) -> Markup:
    """`tag("a", "text", aria_label="x", class_="y")`. Children may nest in lists; None and False are left out."""
    written = [element]
    for key, value in attributes.items():
        if value is not None and value is not False:
            text = f"{value:.5g}" if isinstance(value, float) else "" if value is True else escape(value)
            written.append(f'{key.rstrip("_").replace("_", "-")}="{text}"')
    opening = f"<{' '.join(written)}>"
    return Markup(opening if element in _VOID else f"{opening}{_text(children)}</{element}>")
