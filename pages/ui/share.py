"""Share and save: a link, files to keep and to open, and pages to print."""

import io
import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st

from core.formats.design_file import write_design
from core.formats.kit import kit
from core.formats.link import COMFORTABLE_LENGTH, MAX_LENGTH, write_link
from core.formats.record import write_record
from core.words import listed
from pages.ui.bench import Bench
from pages.ui.editing import upload
from pages.ui.report import report_options
from pages.ui.saving import open_file, save_button
from pages.ui.widgets import component, download

QR_LENGTH = 1200  # beyond this, a phone's camera struggles with it on a screen
_THIS_COMPUTER = re.compile(r"(.*\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|::1?")
_copy_button = component(Path(__file__).with_name("copy.js"))


def _qr_code(link: str) -> bytes:
    import segno

    image = io.BytesIO()
    segno.make(link, error="l").save(image, kind="png", scale=5)
    return image.getvalue()


def _about(link: str, left_out: list[str]) -> None:
    local = _THIS_COMPUTER.fullmatch(urlsplit(link).hostname or "")
    if len(link) > COMFORTABLE_LENGTH:
        st.warning(f"This link has {len(link):,} characters, and some apps cut long links. Send a file as well.")
    if local:
        st.caption("**This link works only on this computer.** Send a file, or make it on a hosted Playbench.")
    st.caption(
        "The link opens what you see: this tab and its controls, the design, baseline and variants, and the game on "
        f"the table. It leaves out {listed(left_out)}. Save keeps your design and the whole Notebook."
    )
    if len(link) <= MAX_LENGTH:
        st.code(link, language=None)
    if len(link) <= QR_LENGTH and not local:
        st.expander("QR code").image(_qr_code(link), width=260, caption="Scan to open")


def _link_and_files(bench: Bench) -> None:
    actions, opening = st.columns(2, gap="xsmall", wrap=False), st.container()
    scene = bench.whole_scene(bench.play if bench.play and (bench.play.begun or bench.scene.tab == "play") else None)
    left_out = ["the Notebook", "earlier games", "results (the same games are played again there)"]
    bare = replace(scene, record=scene.record and scene.record.without_story())
    if bare != scene and not st.checkbox("Put the story's text in the link", key=bench.key("share-story")):
        scene, left_out = bare, ["the story's text", *left_out]
    if bench.draft:
        left_out.insert(0, "the setting that is in error")
    link = write_link(scene, bench.browser.address)
    with actions[0]:
        if len(link) <= MAX_LENGTH:
            _copy_button(key="copy-link", data=link)
    with actions[1]:
        save_button(bench, "panel", width="stretch")
    with opening:
        upload(bench, "Open a project, design or game", "open-file", partial(open_file, bench))
    _about(link, left_out)
    st.markdown("**Smaller files**")
    with st.container(horizontal=True):
        download("Design file", lambda: write_design(bench.design), f"{bench.game.name}-design.toml")
        if play := bench.play:
            download("Game record", lambda: write_record(play.record), f"{bench.game.name}-game.json")


def _print(bench: Bench) -> None:
    design = bench.design
    st.markdown("**Print or send**")
    download("Print-and-play kit", lambda: kit(design), f"{bench.game.name}-kit.html")
    with st.expander("A report that makes the case"):
        report_options(bench)


def share_panel(bench: Bench) -> None:
    panel = st.popover("Share and save", icon=":material/ios_share:", key=bench.key("share"), on_change="rerun")
    if panel.open:
        with panel, st.container(width=420, gap="xsmall"):
            _link_and_files(bench)
            _print(bench)
