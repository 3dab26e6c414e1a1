"""Worrywart's components: a prompt for each rank, and the card that ends the story."""

from functools import partial
from typing import cast, get_args

import streamlit as st

from core.games.worrywart.rules.params import MAX_PROMPT, RANK_NAMES, Prompt, Rank, Role, WorrywartParams
from pages.ui.bench.bench import Bench
from pages.ui.parts.controls import setting_control
from pages.ui.parts.house.editing import attempt, refusal
from pages.ui.parts.sections import Sections
from pages.ui.widgets.owned import control, remembered

_ROLES = {"anybody": "Anybody", "protagonist": "The Protagonist", "villain": "A Villain"}


def _params(bench: Bench) -> WorrywartParams:
    return cast(WorrywartParams, bench.design.params)


def _set_prompt(bench: Bench, rank: Rank, role: Role, text: str) -> None:
    prompts = [prompt for prompt in _params(bench).prompts if (prompt.rank, prompt.role) != (rank, role)]
    prompts += [Prompt.model_construct(rank=rank, role=role, text=text)] if text.strip() else []
    prompts.sort(key=lambda prompt: (RANK_NAMES.index(prompt.rank), prompt.role))
    attempt(bench, "prompts", lambda: {"prompts": prompts})


def _prompts(bench: Bench) -> None:
    st.subheader("Prompts", anchor=False)
    st.markdown("Give a rank a prompt, and whoever narrates on that card must work it in.")
    explained = "A prompt for the narrator's own role is used in place of anybody's."
    role: Role = remembered(
        bench, "prompts.role", "anybody", st.segmented_control, "For", get_args(Role),
        format_func=_ROLES.get, required=True, help=explained,
    )  # fmt: skip
    texts = {(prompt.rank, prompt.role): prompt.text for prompt in _params(bench).prompts}
    refusal(bench, "prompts")
    grid = st.grid(3, min_column_width=280)
    for rank in RANK_NAMES:
        with grid.container():
            shown = (texts.get((rank, role), ""), partial(_set_prompt, bench, rank, role), st.text_input, rank.title())
            otherwise = texts.get((rank, "anybody"), "No prompt")
            control(bench.key(f"prompt:{role}:{rank}"), *shown, max_chars=MAX_PROMPT, placeholder=otherwise)


def _cards(bench: Bench) -> None:
    params = _params(bench)
    st.subheader("The last card", anchor=False)
    grid = st.grid(3, min_column_width=280)
    for name in ("ending_rank", "ending_suit", "ending_from")[: 3 if params.ending else 1]:
        with grid.container():
            setting_control(bench, params.named(name), "components")
    _prompts(bench)


COMPONENTS: Sections = {"cards": ("Prompts and the last card", _cards)}
