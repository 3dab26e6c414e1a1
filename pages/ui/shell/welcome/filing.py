"""A note that has come back: it is filed as the designer opens its link."""

import streamlit as st

from core.markup import tag
from core.play.replies import file_reply, version_for
from pages.ui.bench.bench import Bench
from pages.ui.shell.welcome.front import leaf
from pages.ui.shell.welcome.note import quoted_note

_SAID: dict[str, str] = {
    "now": "It is filed as a playtest{under}.",
    "before": "It was filed before{under}, and counts once.",
    "removed": "You removed this playtest, so it is not filed again.",
}


def take_in_reply(bench: Bench) -> None:
    if not (returned := bench.arrival.returned):
        return
    if not bench.arrival.filed:
        bench.arrival.filed = file_reply(bench.notebook, *returned)
    if bench.scene.tab != "notebook":
        return
    design, _, reply = returned
    version = version_for(bench.notebook, design)
    filed = _SAID[bench.arrival.filed].format(under=f", under “{version.name}”" if version else "")
    heading = tag("h2", f"{reply.name or 'Somebody'} played {design.title}")
    leaf("returned", tag("section", heading, quoted_note(reply), tag("p", filed), class_="differs", role="status"))
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Watch their game", icon=":material/play_arrow:", on_click=bench.update, kwargs={"tab": "play"})
        st.button("Back to my own work", on_click=st.query_params.clear)
