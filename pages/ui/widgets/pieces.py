"""Small pieces that every tab uses."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta, timezone, tzinfo
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import streamlit as st

from core.analysis.estimates import Estimate, interval, number
from core.direction import isolated
from core.engine.contract.design import Design
from core.markup import Markup, join, tag
from pages.ui.widgets.downloads import Parcel, parcel_button
from pages.ui.widgets.elements import show_html

WORD_JOINER = "\u2060"


class _Escaped(str):
    """Text that has been through `literal`."""


def literal(text: object) -> str:
    """Text that Streamlit's Markdown will show as it is, without making links, icons or emoji of it."""
    if isinstance(text, _Escaped):
        return text
    unlinked = re.sub(r"(:(?=\S)|@|(?<=www)(?=\.))", rf"\1{WORD_JOINER}", isolated(str(text)))
    return _Escaped(re.sub(r"([\\`*\[\]<>#|~&$]|(?<!\w)_|_(?!\w)|^[-+])", r"\\\1", unlinked))


def local_time(seconds: float) -> datetime:
    """In the visitor's time zone, with the summer time of that date. A zone that is unknown here has today's offset."""
    zone: tzinfo = timezone(-timedelta(minutes=st.context.timezone_offset or 0))
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        zone = ZoneInfo(st.context.timezone or "")
    return datetime.fromtimestamp(seconds, zone)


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
    show_html(tag("div", tag("table", head, body), class_="figures-grid", tabindex=0))


def blind_spots(*designs: Design, said: Design | None = None) -> None:
    """What the figures for these designs leave out, unless the page has `said` it of another."""
    for note in dict.fromkeys(note for design in designs for note in design.blind_spots):
        if not (said and note in said.blind_spots):
            st.caption(f":material/visibility_off: {literal(note)}")


def download(label: str, content: Callable[[], str | bytes], file_name: str, **looks: Any) -> None:
    """The file is made only when the button is pressed. `looks` are those of `st.button`."""
    parcel_button(label, f"get:{label}:{file_name}", lambda: Parcel({file_name: content()}), **looks)
