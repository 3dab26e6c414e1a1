"""The Share panel: a link, files to keep, and pages to print."""

import io
from dataclasses import replace

import streamlit as st

from core.formats.design_file import read_design, write_design
from core.formats.kinds import Kind, kind_of
from core.formats.link import COMFORTABLE_LENGTH, MAX_LENGTH, write_link
from core.formats.paper import kit
from core.formats.record import read_record, write_record
from pages.ui.bench import Bench
from pages.ui.editing import upload
from pages.ui.report import report_options
from pages.ui.widgets import download

QR_LENGTH = 1200  # beyond this, a phone's camera struggles with it on a screen


def _qr_code(link: str) -> bytes:
    import segno

    image = io.BytesIO()
    segno.make(link, error="l").save(image, kind="png", scale=5)
    return image.getvalue()


def _link(bench: Bench) -> None:
    scene = bench.whole_scene(bench.play if bench.play and (bench.play.begun or bench.scene.tab == "play") else None)
    told = scene.record and scene.record != scene.record.without_story()
    if scene.record and not (told and st.checkbox("Include the story's text", key=bench.key("share-story"))):
        scene = replace(scene, record=scene.record.without_story())
    link = write_link(scene, bench.browser.address)
    if len(link) > COMFORTABLE_LENGTH:
        st.warning(
            f"This link has {len(link):,} characters, and some apps cut long links. Send the files below as well."
        )
    if len(link) <= MAX_LENGTH:
        st.code(link, language=None)
        st.caption("It opens just what you see: this tab, the settings, bots, seed, baseline and the game in progress.")
    if "//localhost" in link or "//127.0.0.1" in link:
        st.caption("This address works only on this computer. To send a link to others, make it on a hosted Playbench.")
    if len(link) <= QR_LENGTH:
        st.image(_qr_code(link), width=260, caption="Scan to open")


def open_file(bench: Bench, data: bytes) -> None:
    """A design or a game record, told apart by content. One that cannot be read changes nothing."""
    if kind_of(data) is Kind.RECORD or data.lstrip().startswith(b"{"):
        record = read_record(data, bench.game)
        bench.start(record, len(record.moves))
        bench.update(tab="play")
    else:
        bench.adopt(read_design(data, bench.game))


def _files(bench: Bench) -> None:
    name = bench.game.name
    st.markdown("**Keep**")
    with st.container(horizontal=True):
        download("Design file", lambda: write_design(bench.design), f"{name}-design.toml")
        if play := bench.play:
            download("Game record", lambda: write_record(play.record), f"{name}-game.json")
    upload(bench, "Open a design file or a game record", "open-file", lambda data: open_file(bench, data))


def _print(bench: Bench) -> None:
    design = bench.design
    st.markdown("**Print or send**")
    download("Print-and-play kit", lambda: kit(design), f"{bench.game.name}-kit.html")
    with st.expander("A report that makes the case"):
        report_options(bench)


def share_panel(bench: Bench) -> None:
    panel = st.popover("Share and save", icon=":material/ios_share:", key=bench.key("share"), on_change="rerun")
    if panel.open:
        with panel, st.container(width=420):
            _link(bench)
            _files(bench)
            _print(bench)
