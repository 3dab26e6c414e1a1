"""Build HTML and SVG. Every plain string is escaped, so a user's text stays text."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from markupsafe import Markup, escape

from core.direction import isolated

__all__ = ["Markup", "join", "tag"]
_VOID = {"input", "meta", "br"}


def _text(child: Any) -> str:
    if type(child) is Markup:
        return child
    if isinstance(child, str):
        return escape(isolated(child))
    if child is None or child is False:
        return ""
    return str(child) if isinstance(child, int | float) else "".join(map(_text, child))


def join(children: Iterable[Any]) -> Markup:
    return Markup(_text(children))


@lru_cache(maxsize=4096, typed=True)
def _attribute(key: str, value: str | float | bool | None) -> str:
    if value is None or value is False:
        return ""
    text = f"{value:.5g}" if isinstance(value, float) else "" if value is True else escape(value)
    return f' {key.rstrip("_").replace("_", "-")}="{text}"'


def tag(element: str, /, *children: Any, **attributes: Any) -> Markup:
    """`tag("a", "text", aria_label="x", class_="y")`. Children may nest in lists; None and False are left out."""
    opening = f"<{element}{''.join(map(_attribute, attributes, attributes.values()))}>"
    if element == "textarea":  # its content is edited and sent back, so it must stay exactly as it was typed
        children = tuple(escape(child) for child in children if child)
    return Markup(opening if element in _VOID else f"{opening}{_text(children)}</{element}>")
