"""The home page. It imports no game, so it shows at once."""

import streamlit as st

from core.limits import live_tables_on
from core.registry import LISTINGS
from pages.ui.games.own.shelf import shelf
from pages.ui.shell.router import open_game, page_file, through_router
from pages.ui.shell.server import BASE_PATH

with through_router():
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center", gap="xxsmall"):
        st.title("Playbench", anchor=False, width="content")
        if live_tables_on():
            join = f"{BASE_PATH or '.'}/live/"
            st.link_button("Join a live table", join, icon=":material/group:")
    st.markdown("#### Play a tabletop game move by move, change its rules, and see what thousands of games make of it.")
    if chosen := shelf():
        open_game(*chosen)
    grid = st.grid(3, min_column_width=260, border=True, gap="medium")
    for game in LISTINGS:
        with grid.container():
            st.image(game.cover, width="stretch")
            st.subheader(game.title, anchor=False)
            st.markdown(f"{game.pitch}  \n:gray[{game.question}]")
            with st.container(horizontal=True):
                for tab, label, icon in (("play", "Play", "play_circle"), ("simulate", "Tune the rules", "tune")):
                    st.page_link(
                        page_file(game.name), label=label, icon=f":material/{icon}:", query_params={"tab": tab}
                    )
    tips = st.grid(3, min_column_width=260, gap="medium")
    tips.markdown("**New to a game?** Choose Play, then *Lesson*. It takes about five minutes.")
    tips.markdown("**Tuning?** Move a slider, and the charts follow. Pin a baseline to see what your change did.")
    tips.markdown("**Rule, guess or noise?** The Rules tab marks every guess, and every figure has its 95% interval.")
    st.caption("Worrywart and Stressor are by E McNeill (2008). Vesuvio is by Modran (2009).")
