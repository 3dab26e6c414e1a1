"""The page on which a player writes a note for the designer, and gets the link that carries it."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import quote

import streamlit as st
from pydantic import ValidationError

from core.analysis.playtests.noted import MAX_FUN
from core.formats.link import COMFORTABLE_LENGTH
from core.formats.names import MAX_NAME, tidy
from core.formats.record import GameRecord
from core.formats.reply import MAX_NOTE, Reply
from core.markup import Markup, tag
from core.play.replies import reply_link
from core.words import counted
from pages.ui.bench.bench import Bench
from pages.ui.shell.welcome.front import leaf
from pages.ui.widgets.copying import copy_button
from pages.ui.widgets.pieces import literal, local_time

# Among the scene's choices, so that they outlast a session: the sitting that is timed, its minutes, and the note.
CLOCK, MINUTES, WRITTEN, EDITING = "welcome.clock", "welcome.minutes", "welcome.note", "welcome.editing"
_ADDRESS = re.compile(r"[\w.+-]+@[\w-]+(\.[\w-]+)+")


def start_the_clock(bench: Bench) -> None:
    """For a game that has just been dealt. The next note starts with only the name from the last."""
    before = _written(bench)
    bench.choose(CLOCK, bench.playing.play and bench.playing.play.table.state.sitting.id)
    bench.choose(MINUTES, None)
    bench.choose(WRITTEN, before and {"name": before.name})
    bench.choose(EDITING, True)


def stop_the_clock(bench: Bench) -> None:
    """A game that was taken up again after a reload has another sitting, and is not timed."""
    if bench.playing.play and (sitting := bench.playing.play.table.state.sitting).id == bench.scene.choices.get(CLOCK):
        bench.choose(MINUTES, sitting.minutes)


def _written(bench: Bench) -> Reply | None:
    written, today = bench.scene.choices.get(WRITTEN), local_time(time.time()).date().isoformat()
    with suppress(ValidationError):
        if isinstance(written, dict):
            return Reply.model_validate(written | {"minutes": bench.scene.choices.get(MINUTES), "date": today})
    return None


def quoted_note(reply: Reply) -> Markup:
    """The rating and the words."""
    fun = reply.fun or 0
    stars = tag("div", "★" * fun, "☆" * (MAX_FUN - fun), class_="stars", role="img", aria_label=f"{fun} of {MAX_FUN}")
    return tag("div", bool(fun) and stars, bool(reply.note) and tag("blockquote", reply.note))


def _form(bench: Bench, record: GameRecord, before: Reply | None) -> None:
    key = bench.key(f"note-{record.seed}")

    def done() -> None:
        fun, note, name = (st.session_state[f"{key}-{part}"] for part in ("fun", "note", "name"))
        written = {"name": tidy(name), "fun": None if fun is None else fun + 1, "note": note.strip()[:MAX_NOTE]}
        bench.choose(WRITTEN, written)
        bench.choose(EDITING, False)

    fun, note, name = (before.fun, before.note, before.name) if before else (None, "", "")
    with st.form(key, border=False, enter_to_submit=False):
        with st.container(gap="xxsmall"):
            st.markdown("**How much fun was it?**")
            st.feedback("stars", key=f"{key}-fun", default=fun and fun - 1)
        st.text_area("What worked, and what did not?", note, max_chars=MAX_NOTE, key=f"{key}-note", height=130)
        st.text_input("Your name, if you like", name, max_chars=MAX_NAME, key=f"{key}-name")
        st.form_submit_button("Make the link to send", type="primary", width="stretch", on_click=done)


def _sending(bench: Bench, record: GameRecord, reply: Reply, whom: str) -> None:
    design, link = bench.design, reply_link(bench.scene, record, reply, bench.browser.address)
    timed = f"your time of {counted(reply.minutes, 'minute')}, " if reply.minutes else ""
    typed = ", with all that you typed in it" if record.openings or record.lines else ""
    said = f"Send this link to {whom}, in any chat or mail. It holds your note, {timed}and the game{typed}."
    leaf("note", tag("section", quoted_note(reply), tag("p", said), tag("b", "Nothing is sent until you send it.")))
    subject = f"My game of {design.title}"
    copy_button(link, subject)
    if (address := _ADDRESS.search(design.box.contact)) and len(link) <= COMFORTABLE_LENGTH:
        mail = f"mailto:{address[0]}?subject={quote(subject)}&body={quote(link)}"
        st.link_button(literal(f"Mail it to {address[0]}"), mail, icon=":material/mail:", width="stretch")
    st.code(link, language=None)
    if len(link) > COMFORTABLE_LENGTH:
        st.caption(f"This link has {len(link):,} characters. Some chat apps cut long links, so mail is safer.")
    st.button("Change my note", type="tertiary", icon=":material/edit:", on_click=bench.choose, args=(EDITING, True))


def note_page(bench: Bench, record: GameRecord, go: Callable[[str], None]) -> None:
    whom, written = bench.design.box.author or "the designer", _written(bench)
    st.button("Back to the game", icon=":material/arrow_back:", type="tertiary", on_click=go, args=("table",))
    st.title(literal(f"A note for {whom}"), anchor=False)
    if written and not bench.scene.choices.get(EDITING):
        _sending(bench, record, written, whom)
    else:
        _form(bench, record, written)
