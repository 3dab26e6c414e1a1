"""The designer's games on the home page, and the templates that start one. The browser has them: see shelf.js."""

import base64
from pathlib import Path
from typing import Any

import streamlit as st

from core import limits
from core.errors import InputError
from core.language.limits import MAX_CHARACTERS
from core.language.names import is_name
from core.language.templates import TEMPLATES
from core.registry import NAMES, game_in
from pages.ui.bench.visit import ARRIVING
from pages.ui.widgets.elements import component

HERE = Path(__file__).parent
STORAGE = (HERE / "pages.js", HERE.parents[1] / "bench" / "storage.js")
_mount = component(HERE / "shelf.js", *STORAGE, HERE / "controls.css", isolated=False)


def read_chosen_file(data: bytes) -> dict[str, str]:
    """A page of rules opens even with mistakes in it, since the editor is the place to mend them."""
    from core.formats.kinds import Kind, kind_of  # not before they are needed, so that the home page shows at once
    from core.formats.reading import decode, is_workbook

    kind = kind_of(data)
    if kind in (Kind.PROJECT, Kind.RECORD) or (kind is Kind.DESIGN and not decode(data).lstrip().startswith('"""')):
        game = game_in(data)
        st.session_state[f"{game.name}:{ARRIVING}"] = data
        return {"game": game.name, "text": game.text}
    if kind and kind not in (Kind.DESIGN, Kind.SHEET):
        raise InputError(f"This is {kind.value[0]}, not a page of rules. {kind.value[1]}")
    text = "" if is_workbook(data) else decode(data)
    if "def " not in text and '"""' not in text:
        raise InputError("This file has no rules in it. A list of cards goes into a game from its editor, under Cards.")
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"A page of rules can have at most {MAX_CHARACTERS:,} characters, not {len(text):,}.")
    return {"text": text}


def shelf() -> tuple[str, str] | None:
    """The game that was chosen, if one was, and the tab at which to open it."""

    def uploaded() -> None:
        sent = st.session_state["shelf"].file
        try:
            found = read_chosen_file(base64.b64decode(sent["data"]))
        except InputError as error:
            found = {"problem": str(error)}
        st.session_state["shelf reply"] = found | {"serial": sent["serial"]}

    templates = [
        {"title": each.title, "family": each.family, "pitch": each.pitch, "icon": each.icon, "text": each.text}
        for each in TEMPLATES
    ]
    data: dict[str, Any] = {"templates": templates, "most": limits.UPLOAD_KB.most * 1000}
    data["reply"] = st.session_state.get("shelf reply")
    chosen = _mount(key="shelf", data=data, on_file_change=uploaded, on_chosen_change=lambda: None).chosen
    return (chosen["game"], chosen["tab"]) if chosen and (is_name(chosen["game"]) or chosen["game"] in NAMES) else None
