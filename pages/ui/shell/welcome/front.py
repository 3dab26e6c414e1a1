"""The welcome itself. All that is in the link shows at once; what takes a played game is filled in afterwards."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple
from urllib.parse import quote

import streamlit as st

from core.analysis.studies import studies_of
from core.engine.contract.design import Design
from core.errors import InputError
from core.formats.booklet import chapters_html
from core.formats.changes import changes_to_read
from core.formats.cover import byline, credit, fact_list, facts, style_of
from core.formats.example import worked_example
from core.formats.rulebook import Rulebook, rulebook_of, sentences_of
from core.markup import Markup, join, tag
from core.registry import LISTINGS
from pages.ui.bench.bench import Bench
from pages.ui.widgets.elements import component
from pages.ui.widgets.pieces import short_list

LONG_TITLE = 16  # characters
_draw = component(Path(__file__).with_name("leaf.js"))


class Played(NamedTuple):
    """What the welcome learns by playing the design."""

    design: Design
    facts: dict[str, str]
    picture: Markup | None


def played(design: Design) -> Played:
    return Played(design, facts(design), worked_example(design).picture)


def leaf(key: str, *content: Any) -> None:
    _draw(key=f"leaf-{key}", data={"html": str(tag("div", content, class_="leaf"))})


def _cover(design: Design, book: Rulebook, box: dict[str, str]) -> Markup:
    art = next((each.cover for each in LISTINGS if each.name == design.game.name), None)
    goal = book.goal.current
    pitch = " ".join(each for each in sentences_of(book.pitch) if each not in goal)
    words = [
        tag("h1", design.title, class_="long" if len(design.title) > LONG_TITLE else None),
        tag("p", byline(design), class_="byline"),
        bool(pitch) and tag("p", pitch, class_="pitch"),
        fact_list(box),
    ]
    header = tag(
        "header",
        art and tag("img", src=f"data:image/svg+xml,{quote(art)}", alt=""),
        tag("div", words),
        style=f"background:{studies_of(design.game).looks.colour}",
    )
    return header + tag("p", goal, class_="goal")


def _differences(design: Design) -> Markup | None:
    """From the written rules. For a designer's own game, the settings that are not as its page has them."""
    game, usual = design.game, Design.of(design.game)
    with suppress(InputError):
        usual = usual.with_seats(design.params.seats)
    changes = changes_to_read(design, usual)
    heading = "Settings" if game.text else f"What differs from {game.title} as written"
    return tag("section", tag("h2", heading), short_list(changes), class_="differs") if changes else None


def _about(design: Design, book: Rulebook, picture: Markup | None) -> Markup:
    steps = [tag("li", bool(step.title) and tag("b", f"{step.title}. "), step.text) for step in book.steps]
    rules = tag("details", tag("summary", "Read all the rules"), chapters_html(design, book.passages), class_="rules")
    how = tag("section", tag("h2", "How it plays"), tag("ol", steps, class_="steps"), rules)
    colour = f"--colour:{studies_of(design.game).looks.colour}"
    pictured = picture and tag("figure", tag("style", style_of(design)), picture, style=colour, aria_hidden="true")
    return join([_differences(design), how, pictured, tag("footer", credit(design))])


def _ways_in(bench: Bench, go: Callable[[str], None]) -> None:
    def way(label: str, icon: str, where: str, kind: Literal["primary", "secondary"] = "secondary") -> None:
        st.button(label, icon=f":material/{icon}:", type=kind, on_click=go, args=(where,), width="stretch")

    record = bench.playing.record
    playing = bool(record and record.moves and not record.lesson)
    with st.container(key="ways-in"):
        way("Learn it", "school", "learn", "secondary" if playing else "primary")
        if playing:
            way("Your game", "play_arrow", "table", "primary")
        else:
            way("Play it", "play_arrow", "play")
        way("See the figures", "bar_chart", "figures")


def front(bench: Bench, go: Callable[[str], None], found: Played | None) -> None:
    design, book = bench.design, rulebook_of(bench.design)
    leaf("cover", _cover(design, book, found.facts if found else facts(design, estimate=False)))
    _ways_in(bench, go)
    leaf("about", _about(design, book, found.picture if found else None))
