"""The rulebook as players will read it, which the designer can reword. Where each rule came from is folded away."""

from functools import partial

import streamlit as st

from core.engine.contract.box import MAX_WORDING
from core.engine.contract.game import MARKS
from core.errors import InputError
from core.formats.booklet import chapters_html
from core.formats.rulebook import GOAL, Passage, Rulebook, reworded, rulebook_of
from core.markup import tag
from pages.ui.bench.bench import Bench
from pages.ui.widgets.elements import show_html
from pages.ui.widgets.owned import control, remembered
from pages.ui.widgets.pieces import literal, show_grid

REFUSED = "wording"  # among a bench's uploads, which last until the design or the section changes


def _reword(bench: Bench, id: str, text: str) -> None:
    try:
        bench.relabel(reworded(bench.design, id, text))
    except InputError as error:
        bench.uploads[REFUSED] = error


def _flags(bench: Bench, book: Rulebook) -> None:
    for passage in book.outdated:
        id = passage.usual.id
        with st.container(border=True, gap="xsmall"):
            st.markdown(f":material/warning: **{literal(passage.name)}** has changed since you reworded it.")
            st.caption(literal(f"Your words: {passage.text}"))
            st.caption(literal(f"The rule now: {passage.usual.text}"))
            with st.container(horizontal=True, gap="xsmall"):
                for label, text in (("Use the new words", ""), ("Mine are still right", passage.text)):
                    st.button(label, size="small", key=f"{label}:{id}", on_click=_reword, args=(bench, id, text))
    for own in book.unused:
        with st.container(border=True, gap="xsmall"):
            st.caption(literal(f"These words are for a rule that this design lacks, and are not printed: {own.text}"))
            st.button(
                "Remove them",
                size="small",
                key=f"unword:{own.paragraph}",
                on_click=_reword,
                args=(bench, own.paragraph, ""),
            )


def _rewording(bench: Bench, book: Rulebook) -> None:
    fold = st.expander("Reword a paragraph", icon=":material/edit:", key=bench.key("reword"), on_change="rerun")
    if not fold.open:
        return
    passages: dict[str, Passage] = {each.usual.id: each for each in (book.goal, *book.passages)}
    with fold:
        id = remembered(
            bench, "reword.paragraph", GOAL, st.selectbox, "Paragraph", list(passages),
            format_func=lambda id: passages[id].name,
        )  # fmt: skip
        write, passage = partial(_reword, bench, id), passages[id]
        control(
            bench.key(f"words-{id}"), passage.text, write, st.text_area, "Your words", max_chars=MAX_WORDING, height=160
        )
        st.button("Go back to the usual words", size="small", disabled=not passage.own, on_click=write, args=("",))
        if refused := bench.uploads.get(REFUSED):
            st.error(literal(refused))


def _provenance(bench: Bench) -> None:
    game = bench.game
    usual = {rule.id: rule.text for rule in game.rulebook(game.params())}
    key = [tag("div", tag("span", mark, class_=f"mark {mark}"), f" {meaning}") for mark, meaning in MARKS.items()]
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
    with st.expander("Where each rule comes from"):
        show_html(tag("div", key, style="font-size:0.9rem;line-height:1.7"))
        show_html(tag("div", rules, class_="rulebook"))


def rulebook_section(bench: Bench) -> None:
    game, book = bench.game, rulebook_of(bench.design)
    with st.container():
        _flags(bench, book)
    _rewording(bench, book)
    show_html(tag("div", chapters_html(bench.design, [book.goal, *book.passages]), class_="rulebook booklet"))
    if game.source:
        st.caption(f"Restated from [the post by {literal(game.credit)}]({game.source}).")
        _provenance(bench)
    with st.expander("The bots"):
        show_grid(("Bot", "How it plays"), [(bot.name, bot.description) for bot in game.bots])
