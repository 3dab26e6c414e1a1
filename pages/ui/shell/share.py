"""Share and save: a link, files to keep and to open, and pages to print."""

import io
from dataclasses import replace
from functools import partial

import streamlit as st

from core.formats.design_file import write_design
from core.formats.kit import kit
from core.formats.link import COMFORTABLE_LENGTH, MAX_LENGTH, WELCOME, Scene, is_local, write_link
from core.formats.qr import qr_code
from core.formats.record import write_record
from core.words import listed
from pages.ui.bench.bench import Bench
from pages.ui.bench.saving import open_file, save_button
from pages.ui.parts.editing import upload
from pages.ui.widgets.copying import copy_button
from pages.ui.widgets.pieces import download

QR_LENGTH = 1200  # beyond this, a phone's camera struggles with it on a screen


def _qr_image(link: str) -> bytes:
    image = io.BytesIO()
    qr_code(link).save(image, kind="png", scale=5)
    return image.getvalue()


def _welcome(bench: Bench) -> tuple[Scene, str]:
    """The scene of a link, and what it does."""
    scene = Scene(bench.design, bench.scene.games, bench.scene.seed, WELCOME)
    return scene, "opens on a welcome, where anybody can learn your design, play it, and send you a note."


def _this_view(bench: Bench) -> tuple[Scene, str]:
    scene = bench.designs.renamed()
    scene = bench.playing.within(scene) if bench.playing.begun or scene.tab == "play" else scene
    left_out = ["the Notebook", "earlier games", "results, which are played afresh"]
    bare = replace(scene, record=scene.record and scene.record.without_story())
    if bare != scene and not st.checkbox("Put the story's text in the link", key=bench.key("share-story")):
        scene, left_out = bare, ["the story's text", *left_out]
    if bench.playing.withheld:
        left_out.insert(0, "the live game, whose deal is a secret until it is over")
    if bench.draft:
        left_out.insert(0, "the setting that is in error")
    return scene, f"opens what you see, and leaves out {listed(left_out)}. Save keeps the whole Notebook."


def _link(bench: Bench) -> str:
    for_a_colleague = st.toggle("Link to this view", key=bench.key("share-view"))
    scene, does = _this_view(bench) if for_a_colleague else _welcome(bench)
    link = write_link(scene, bench.browser.address)
    if len(link) > COMFORTABLE_LENGTH:
        st.warning(f"This link has {len(link):,} characters, and some apps cut long links. Send a file as well.")
    opens = "**This link works only on this computer.** It" if is_local(link) else "The link"
    preview = "" if for_a_colleague or len(link) > MAX_LENGTH else f" [See it]({link})"
    st.caption(f"{opens} {does}{preview}")
    return link


def _open_report(bench: Bench) -> None:
    bench.update(tab="notebook", section="report")
    st.session_state[bench.key("share")] = False


def _other_files(bench: Bench) -> None:
    name = bench.game.name
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Report", icon=":material/description:", on_click=_open_report, args=(bench,))
        download("Print-and-play kit", lambda: kit(bench.design), f"{name}-kit.html")
        download("Design file", lambda: write_design(bench.design), f"{name}-design.toml")
        if record := bench.playing.record:
            download("Game record", lambda: write_record(bench.playing.record or record), f"{name}-game.json")


def share_panel(bench: Bench) -> None:
    panel = st.popover("Share and save", icon=":material/ios_share:", key=bench.key("share"), on_change="rerun")
    if not panel.open:
        bench.uploads.pop("open-file", None)
        return
    with panel, st.container(width=420, gap="xsmall"):
        copying, saving = st.columns(2, gap="xsmall", wrap=False)
        with st.container(gap="xsmall"):
            link = _link(bench)
        with saving:
            save_button(bench, "panel", width="stretch")
        with st.container(gap="xsmall"):
            upload(bench, "Open a project, design or game", "open-file", partial(open_file, bench))
        _other_files(bench)
        if len(link) <= MAX_LENGTH:
            with copying:
                copy_button(link)
            st.code(link, language=None)
        if len(link) > QR_LENGTH:
            st.caption("This link is too long for a QR code on a screen.")
        elif not is_local(link):
            st.expander("QR code").image(_qr_image(link), width=260, caption="Scan to open")
