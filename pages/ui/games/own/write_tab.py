"""The Write tab: the page of rules in an editor, beside a table at which it can be played."""

import base64
import re
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

import streamlit as st
from pydantic import BaseModel

from core import limits
from core.engine.contract.design import Design
from core.engine.contract.game import TEACHER
from core.engine.running.warming import is_on_its_way
from core.errors import InputError
from core.language.editing.card_lists import card_lines
from core.language.editing.completions import completions
from core.language.editing.edits import line_changes, respelling, with_cards
from core.language.editing.snippets import SNIPPETS, inserted
from core.language.names import is_name
from core.language.settings import PageParams, program_of
from core.language.trial import Trial, trial
from core.words import counted
from pages.ui.games.own.shelf import STORAGE
from pages.ui.games.own.table import table_of
from pages.ui.games.own.writing import Writing
from pages.ui.tabs.play.tab import play_tab
from pages.ui.widgets.compiling import is_ready
from pages.ui.widgets.elements import component

TRIAL_SECONDS = 0.25  # since the next edit waits for it
HERE = Path(__file__).parent
_PARTS = ("marks.js", "words.js", "dialogs.js", "vendor/codemirror.min.js", "controls.css")
_mount = component(HERE / "editor.js", *STORAGE, *(HERE / name for name in _PARTS), isolated=False)


class _Request(BaseModel):
    """From editor.js, which repeats it until it is answered."""

    serial: int
    act: str
    text: str = ""  # of the page, as it then was
    line: int = 1
    name: str = ""  # of a snippet, a pile or a game
    pasted: str = ""
    file: str = ""  # in base 64


@lru_cache(maxsize=64)
def _tried(design: Design) -> Trial:
    return trial(design, seconds=TRIAL_SECONDS)


def _findings(writing: Writing) -> dict[str, Any]:
    """What the editor marks, and the text whose lines they are."""
    found: dict[str, Any] = {"text": writing.typed, "marks": [], "unreached": [], "games": 0}
    if mistake := writing.mistake:
        mark = {"line": mistake.line, "message": mistake.message, "respell": respelling(writing.typed or "", mistake)}
        return found | {"marks": [mark]}
    if is_on_its_way(writing.bench.design.without_learners()):
        return found
    tried = _tried(writing.bench.design.by_default())
    marks = [{"line": fault.line, "message": fault.message, "in_play": True} for fault in tried.faults]
    return found | {"marks": marks, "unreached": tried.unreached, "games": tried.games}


def _show_fault(writing: Writing, line: int) -> None:
    bench = writing.bench
    for fault in _tried(bench.design.by_default()).faults:
        if fault.line == line:
            origin = f"Line {line} goes wrong {'at the next step' if fault.record.moves else 'before the first move'}."
            bench.playing.start(fault.record, fault.position, TEACHER, origin=origin)
            bench.update(tab="play" if bench.browser.narrow else "write")


def _changed(request: _Request, text: str, line: int, said: str = "") -> dict[str, Any]:
    return {"changes": line_changes(request.text, text), "line": line, "said": said}


def _answer(writing: Writing, request: _Request) -> dict[str, Any]:
    match request.act:
        case "snippet":
            snippet = next(each for each in SNIPPETS if each.title == request.name)
            return _changed(request, *inserted(request.text, snippet, request.line))
        case "cards":
            source = base64.b64decode(request.file) if request.file else request.pasted
            cards = card_lines(source, re.findall(r"^def (\w+)", request.text, re.MULTILINE))
            said = f"Put in {counted(len(cards), 'kind')} of card."
            return _changed(request, *with_cards(request.text, request.name or "deck", cards), said)
        case "fault":
            _show_fault(writing, request.line)
        case "play":
            writing.bench.update(tab="play")
    return {}


def write_tab(writing: Writing) -> str:
    """Returns the name of a copy that the visitor has made, if they are to go there."""
    bench = writing.bench
    key = bench.key("editor")

    def asked() -> None:
        request = _Request.model_validate(st.session_state[key].request)
        if st.session_state.get(f"{key} reply", {}).get("serial") != request.serial:
            try:
                reply = _answer(writing, request)
            except InputError as error:
                reply = {"problem": str(error)}
            st.session_state[f"{key} reply"] = reply | {"serial": request.serial}

    editor, *beside = st.columns(1 if bench.browser.narrow else (7, 6), gap="small")
    for column in beside:  # first, so that an edit can be played while it is still being tried
        with column, st.container(key="beside-the-editor", gap="xsmall"):
            if writing.has_rules:
                play_tab(bench, table_of(bench.game))
            else:
                st.info("The table is laid as soon as the rules work.")
    data = {
        "game": bench.game.name,
        "from_link": bench.from_link,
        "narrow": bench.browser.narrow,
        "working": bench.game.text if writing.has_rules else None,
        "findings": _findings(writing),
        "words": [asdict(each) for each in completions(program_of(cast(PageParams, bench.design.params)))],
        "snippets": [
            {"title": each.title, "group": each.group, "lines": each.lines or each.rule or each.needs[0]}
            for each in SNIPPETS
        ],
        "most": limits.UPLOAD_KB.most * 1000,
        "reply": st.session_state.get(f"{key} reply"),
    }
    with editor:
        request = _mount(key=key, data=data, on_request_change=asked).request
        is_ready(bench.design.without_learners())
    return str(request["name"]) if request and request["act"] == "open" and is_name(request["name"]) else ""
