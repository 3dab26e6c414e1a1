"""Autosave, in the browser. A bench opened from a link is kept apart, for that tab only, so it overwrites nothing."""

import itertools
import uuid
import zlib
from pathlib import Path

import streamlit as st

from core.errors import InputError
from core.formats.link import read_token, write_token
from core.play.device import Device
from pages.ui.bench import Bench
from pages.ui.widgets import component

_mount = component(Path(__file__).with_suffix(".js"))
_serials = itertools.count()


def restore(bench: Bench, saved: str) -> None:
    """`saved` is a link token for the bench, and perhaps another for the game before."""
    if bench.restored:
        return
    bench.restored, asked_tab = True, bench.kept.pop("asked_tab", None)
    try:
        scene, *earlier = (read_token(token, bench.game).scene for token in saved.split(" ")[:2])
    except InputError as error:
        bench.kept["unreadable"], bench.notice = (
            True,
            f"Your saved work could not be opened, and was set aside. {error}",
        )
        return
    assert scene
    bench.load(scene)
    bench.update(tab=asked_tab or scene.tab)
    for before in earlier:
        bench.previous = Device(before.record, before.position, before.viewer) if before and before.record else None


def autosave(bench: Bench, key: str = "autosave") -> None:
    """The page calls this last. A fragment that changes the bench calls it too, with a key of its own."""
    plays = [bench.play, bench.previous] if bench.previous else [bench.play]
    slot = bench.game.name + f" link {zlib.crc32(repr(bench.link).encode()):x}" * bench.from_link
    data = {
        "slot": slot,
        "perTab": bench.from_link,
        "visit": bench.kept.setdefault("visit", uuid.uuid4().hex),
        "serial": next(_serials),
        "payload": " ".join(write_token(bench.whole_scene(play)) for play in plays),
        "restored": bench.restored,
        "unreadable": "unreadable" in bench.kept,
        "asks": key == "autosave",
    }
    _mount(key=key, data=data, on_saved_change=lambda: restore(bench, str(st.session_state[key].saved)))
