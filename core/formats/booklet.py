"""The rulebook in print: the goal, the components, the rules in the order of play, and a worked example."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from core.engine.clauses.amending import lead_in
from core.engine.clauses.reporting import own_entries
from core.engine.contract.design import Design
from core.formats.cover import cover, credit, style_of
from core.formats.example import worked_example
from core.formats.paper import document
from core.formats.rulebook import Passage, rulebook_of
from core.markup import Markup, join, tag
from core.words import listed


def _named(text: str, names: Sequence[str]) -> list[Any]:
    """With the name of each house rule picked out where the rule is told, for other sentences to point to."""
    if not names:
        return [text]
    parts = re.split(f"((?:^|(?<= ))(?:{'|'.join(map(re.escape, names))}))", text)
    return [tag("em", part) if place % 2 else part for place, part in enumerate(parts)]


def passage_html(design: Design, passage: Passage) -> Markup:
    names, title = [lead_in(entry) for entry in own_entries(design.params)], passage.usual.title
    heading = title and tag("b", f"{title}{'' if title[-1] in '?!.' else '.'} ")
    changed = passage.outdated and tag(
        "span", tag("b", "This rule has changed since. It is now: "), passage.usual.text, class_="outdated"
    )
    return tag("p", heading, _named(passage.text, names), changed)


def chapters_html(design: Design, passages: Sequence[Passage]) -> Markup:
    chapters = groupby(passages, key=lambda each: each.usual.chapter)
    return join([tag("h2", name), [passage_html(design, each) for each in some]] for name, some in chapters)


def _example(design: Design) -> Markup:
    """It ends the book and is never split, so the last page is never a few stray lines."""
    example = worked_example(design)
    names = listed(example.names)
    playing = f"{names} {'is' if len(example.names) == 1 else 'are'} in the middle of a game."
    when = f"after step {example.pictured}" if example.pictured else "just before"
    moves = [
        tag("li", told, class_="pictured" if number == example.pictured else None)
        for number, told in enumerate(example.told, 1)
    ]
    picture = example.picture
    caption = tag("figcaption", f"The table {when}, with nothing hidden.")
    told = tag("div", tag("p", playing), tag("ol", moves))
    return tag(
        "div",
        bool(moves) and [tag("h2", "An example"), tag("div", told, picture and tag("figure", picture, caption))],
        tag("footer", credit(design)),
        class_="example",
    )


def rulebook_pages(design: Design) -> Markup:
    book = rulebook_of(design)
    parts = tag("div", tag("h2", "Components"), tag("ul", [tag("li", each) for each in book.components]))
    goal = tag("div", tag("h2", "The goal"), passage_html(design, book.goal), class_="goal")
    return tag(
        "section",
        cover(design, book.pitch),
        tag("div", goal, bool(book.components) and parts, class_="opening"),
        tag("div", chapters_html(design, book.passages), class_="rules"),
        _example(design),
        class_="booklet",
    )


def printed_rulebook(design: Design) -> str:
    return document(f"{design.title}: the rules", rulebook_pages(design), style=style_of(design, "booklet"))
