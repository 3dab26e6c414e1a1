"""One real game, entered on a phone at the table. Nothing is sent until it is all there."""

import secrets
import time
from typing import Any

import streamlit as st

from core.analysis.playtests.noted import MAX_FIGURE, MAX_FUN, MAX_MINUTES, MAX_NOTES, Playtest
from core.engine.contract.game import DIED, SCORES
from core.errors import InputError
from pages.ui.bench.bench import Bench
from pages.ui.widgets.pieces import literal, local_time

ENTERED = "playtests.entered"  # a count that names the form, so that it empties only when a game has been kept


def _playtest(bench: Bench, typed: dict[str, Any]) -> Playtest:
    observables, seats = bench.game.observables, range(bench.design.params.seats)
    figures: dict[str, tuple[int | None, ...]] = {
        each.name: (typed[each.name],) for each in observables if typed.get(each.name) is not None
    }
    died = [bool(typed.get(f"{DIED} {seat}")) for seat in seats]
    scores = [typed.get(f"score {seat}") for seat in seats]
    scores = [0 if dead and score is None else score for score, dead in zip(scores, died, strict=True)]
    deaths = any(each.name == DIED for each in observables)
    if None in scores and any(score is not None for score in scores):
        fewer = " If fewer played, change Players in the settings." if scores[-1] is None else ""
        raise InputError(
            f"Seat {scores.index(None) + 1} has no score. Type it{', or tick Died' if deaths else ''}.{fewer}"
        )
    if None not in scores:
        figures |= {SCORES.name: tuple(scores)} | ({DIED: tuple(map(int, died))} if deaths else {})
    today = local_time(time.time()).date().isoformat()
    return Playtest(
        figures=figures, date=today, minutes=typed["minutes"], fun=typed["fun"], notes=typed["notes"].strip()
    )


def playtest_form(bench: Bench) -> None:
    observables, entered = bench.game.observables, bench.scene.choices.get(ENTERED)
    form, names = bench.key(f"playtest-{entered}"), []

    def key(name: str) -> str:
        names.append(name)
        return f"{form}:{name}"

    def whole_number(label: str, name: str, low: int, high: int, width: int) -> None:
        st.number_input(literal(label), low, high, None, 1, key=key(name), width=width)

    def submit() -> None:
        if bench.scene.choices.get(ENTERED) != entered:  # a second tap
            return
        typed = {name: st.session_state[f"{form}:{name}"] for name in names}
        if all(value is None or value is False or value == "" for value in typed.values()):
            return
        try:
            playtest = _playtest(bench, typed)
            bench.add_playtests({secrets.token_hex(8): playtest}, bench.design)
        except InputError as error:
            bench.uploads[ENTERED] = error.with_traceback(None)
        else:
            bench.choose(ENTERED, (entered if isinstance(entered, int) else 0) + 1)
            bench.uploads[ENTERED] = f"Added. {playtest.in_words(bench.game)}"

    with st.form(form, enter_to_submit=False):
        scored = SCORES in observables
        st.markdown("**Add a real game** · each seat's score, in turn order" if scored else "**Add a real game**")
        with st.container(horizontal=True, gap="xsmall"):
            for seat in range(bench.design.params.seats if scored else 0):
                with st.container(width=74, gap="xxsmall"):
                    whole_number(f"Seat {seat + 1}", f"score {seat}", -MAX_FIGURE, MAX_FIGURE, 74)
                    if any(each.name == DIED for each in observables):
                        st.checkbox("Died", key=key(f"{DIED} {seat}"))
        with st.container(horizontal=True, gap="xsmall"):
            for each in observables:
                if not each.per_player:
                    whole_number(each.label, each.name, 0, MAX_FIGURE, 156)
            whole_number("Minutes", "minutes", 1, MAX_MINUTES, 156)
        st.segmented_control(
            f"How much fun? ({MAX_FUN} is best)", range(1, MAX_FUN + 1), key=key("fun"), width="stretch"
        )
        st.text_input("Notes", max_chars=MAX_NOTES, key=key("notes"))
        st.form_submit_button("Add this game", type="primary", on_click=submit, width="stretch", key=f"{form}:add")
        with st.container():
            if outcome := bench.uploads.get(ENTERED):
                (st.error if isinstance(outcome, InputError) else st.success)(literal(outcome))
