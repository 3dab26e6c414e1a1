"""The Rules tab: the designer's own rules, the rulebook under the current settings, and the game's components."""

import streamlit as st

from core.engine.clauses.house import HouseParams
from core.engine.contract.game import MARKS
from core.markup import tag
from pages.ui.bench.bench import Bench
from pages.ui.parts.house.section import house_section
from pages.ui.parts.sections import Sections, show_section
from pages.ui.widgets.elements import show_html
from pages.ui.widgets.pieces import literal, show_grid


def _rules(bench: Bench) -> None:
    game = bench.game
    if isinstance(bench.design.params, HouseParams):
        house_section(bench)
        st.subheader("The rulebook", anchor=False)
    usual = {rule.id: rule.text for rule in game.rulebook(game.params())}
    key = [tag("div", tag("span", mark, class_=f"mark {mark}"), f" {meaning}") for mark, meaning in MARKS.items()]
    show_html(tag("div", key, style="font-size:0.9rem;line-height:1.7"))
    rules = [
        tag(
            "article",
            tag("small", f"{rule.id} "),
            tag("b", f"{rule.title} "),
            tag("span", rule.mark, class_=f"mark {rule.mark}"),
            rule.text != usual.get(rule.id, rule.text) and tag("small", " · changed by your settings"),
            tag("p", rule.text),
        )
        for rule in bench.design.rulebook
    ]
    show_html(tag("div", rules, class_="rulebook"))
    st.subheader("The bots", anchor=False)
    show_grid(("Bot", "How it plays"), [(bot.name, bot.description) for bot in game.bots])
    if game.source:
        st.caption(f"Restated from [the post by {literal(game.credit)}]({game.source}).")


def rules_tab(components: Sections, bench: Bench) -> None:
    """Any section that it does not know stands for the first of the components."""
    section = bench.scene.section
    if section not in ("", "rules", *components):
        section = next(iter(components), "")
    show_section(bench, {"rules": ("Rules", _rules), **components}, section)
