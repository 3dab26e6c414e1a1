"""A note that has come back: it is filed as the designer opens its link."""

import streamlit as st

from core.formats.record import GameRecord
from core.formats.reply import Reply
from core.markup import tag
from core.play.playtests import figures_of
from core.play.replies import file_reply, version_for
from pages.ui.bench.bench import Bench
from pages.ui.shell.welcome.front import leaf
from pages.ui.shell.welcome.note import quoted_note

_SAID: dict[str, str] = {
    "now": "It is filed as a playtest{under}.",
    "before": "It was filed before{under}, and counts once.",
    "removed": "You removed this playtest, so it is not filed again.",
}


def _result(record: GameRecord, reply: Reply) -> str:
    if not (playtest := figures_of(record)):
        return "They sent it before the end of the game."
    return playtest.model_copy(update={"minutes": reply.minutes}).in_words(record.design.game)


def take_in_reply(bench: Bench) -> None:
    if not (returned := bench.arrival.returned):
        return
    if not bench.arrival.filed:
        bench.arrival.filed = file_reply(bench.notebook, *returned)
    if bench.scene.tab != "notebook":
        return
    design, record, reply = returned
    version = version_for(bench.notebook, design)
    filed = _SAID[bench.arrival.filed].format(under=f", under “{version.name}”" if version else "")
    heading = tag("h2", f"{reply.name or 'Somebody'} played {design.title}")
    said = [heading, quoted_note(reply), tag("p", _result(record, reply)), tag("p", filed)]
    leaf("returned", tag("section", said, class_="differs", role="status"))
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Watch their game", icon=":material/play_arrow:", on_click=bench.update, kwargs={"tab": "play"})
        st.button("Back to my own work", on_click=st.query_params.clear)
