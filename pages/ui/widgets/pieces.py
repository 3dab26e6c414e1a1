"""Small pieces that every tab uses."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta, timezone
from typing import Any, Literal

import streamlit as st

from core.analysis.estimates import Estimate, interval, number
from core.engine.contract.design import Design
from core.markup import Markup, join, tag
from pages.ui.widgets.elements import show_html

WORD_JOINER = "\u2060"


def literal(text: object) -> str:
    """Text that Streamlit's Markdown will show as it is, without making links, icons or emoji of it."""
    unlinked = re.sub(r"(:(?=\S)|@|(?<=www)(?=\.))", rf"\1{WORD_JOINER}", str(text))
    return re.sub(r"([\\`*\[\]<>#|~&$]|(?<!\w)_|_(?!\w)|^[-+])", r"\\\1", unlinked)


def local_time(seconds: float) -> datetime:
    """By the visitor's clock."""
    return datetime.fromtimestamp(seconds, timezone(-timedelta(minutes=st.context.timezone_offset or 0)))


def when(seconds: float) -> str:
    moment = local_time(seconds)
    return f"{moment.day} {moment:%b %Y, %H:%M}"


def figure_cell(estimate: Estimate, unit: str, signed: bool = False) -> Markup:
    return join([number(estimate.value, unit, signed), tag("small", interval(estimate, unit, signed))])


def short_list(lines: Sequence[str], most: int = 4) -> Markup:
    """The first few, with the rest folded away."""
    shown = len(lines) if len(lines) <= most + 1 else most
    first, rest = (tag("ul", [tag("li", line) for line in part]) for part in (lines[:shown], lines[shown:]))
    more = tag("details", tag("summary", f"{len(lines) - shown} more"), rest) if lines[shown:] else None
    return tag("div", first, more, class_="short-list")


def show_grid(headings: Sequence[Any], rows: Iterable[Sequence[Any]]) -> None:
    head = tag("thead", tag("tr", [tag("th", heading, scope="col") for heading in headings]))
    body = tag("tbody", [tag("tr", [tag("td", cell) for cell in row]) for row in rows])
    show_html(tag("div", tag("table", head, body), class_="figures-table", tabindex=0))


def blind_spots(*designs: Design) -> None:
    """What the figures for these designs leave out."""
    for note in dict.fromkeys(note for design in designs for note in design.blind_spots):
        st.caption(f":material/visibility_off: {literal(note)}")


def download(
    label: str, content: Callable[[], str | bytes], file_name: str, kind: Literal["primary", "secondary"] = "secondary"
) -> None:
    """The file is made only when the button is pressed."""
    icon, key = ":material/download:", f"get:{file_name}"
    st.download_button(label, content, file_name, icon=icon, type=kind, on_click="ignore", key=key)
