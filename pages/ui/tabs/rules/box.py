"""The box: what a design is called and whom it is for, and the pages that are printed from that."""

from functools import partial
from typing import Any

import streamlit as st

from core.analysis.minutes import minutes_by_count
from core.analysis.summary import simulate
from core.engine.contract.box import MAX_AGE, MOST_LETTERS, counts_in_words
from core.engine.contract.pace import MINUTES
from core.engine.running.runner import seconds_for
from core.errors import InputError
from core.formats.booklet import printed_rulebook
from core.formats.kit import kit
from core.formats.pairing import same_rules
from core.formats.rulebook import booklet_of
from core.formats.sell_sheet import MOST_FIGURES, Offer, sell_sheet, sheet_run, trouble_with_the_code
from core.words import listed
from pages.ui.bench.bench import Bench
from pages.ui.widgets.owned import control, remembered
from pages.ui.widgets.pieces import download, literal
from pages.ui.widgets.tasks import urgently, work_on

REFUSED = "box"  # among a bench's uploads, which last until the design or the section changes


def _write(bench: Bench, part: str, value: Any) -> None:
    try:
        design = bench.design.boxed(**{part: value or (0 if part == "age" else "")})
        if part == "players":
            design.at_each_count()
        bench.relabel(design)
    except InputError as error:
        bench.uploads[REFUSED] = InputError(str(error).removeprefix(f"{part}: "))


def _line(bench: Bench, part: str, label: str, hint: str = "", **more: Any) -> None:
    value, write = getattr(bench.design.box, part), partial(_write, bench, part)
    most = MOST_LETTERS.get(part)
    control(bench.key(f"box-{part}"), value, write, st.text_input, label, placeholder=hint, max_chars=most, **more)


def _fields(bench: Bench) -> None:
    design = bench.design
    with st.container(horizontal=True):
        _line(bench, "name", "Name", bench.game.title)
        _line(bench, "author", "Author", "Your name")
    _line(bench, "pitch", "Pitch", booklet_of(bench.game, design.params).pitch)
    with st.container(horizontal=True, wrap=False):
        _line(bench, "players", "Players", str(design.params.seats), help="Such as 2-5. The check-up tries each.")
        _line(bench, "minutes", "Minutes", "Your aim", help="Such as 20, or 20-30. The check-up holds the game to it.")
        age, write = design.box.age or None, partial(_write, bench, "age")
        control(bench.key("box-age"), age, write, st.number_input, "From age", min_value=1, max_value=MAX_AGE, step=1)
    _line(bench, "contact", "Contact", "An e-mail address or a web page", help="Anybody who has your link can read it.")
    with st.container():
        if refused := bench.uploads.get(REFUSED):
            st.error(literal(refused))


def _minutes(bench: Bench) -> None:
    design, found = bench.design, minutes_by_count(bench.design, urgently())
    each = listed(f"{minutes.value:.0f} with {counts_in_words([count])}" for count, minutes in found.items())
    reach = max((minutes.high or 0) - (minutes.value or 0) for minutes in found.values())
    sample = f"{next(iter(found.values())).games:,} games each among {bench.game.believable_bot} bots"
    method = f"{design.metric(MINUTES).help} From {sample}, to within {reach:.1f} minutes (95%)."
    fit = "" if design.pace.games else " Time a real game in the Notebook to fit it to your table."
    st.caption(literal(f"Estimated minutes, at {design.pace.source}: {each}.{fit}"), help=literal(method))


def _sheet(bench: Bench, offer: Offer) -> None:
    figures, address = offer.figures, bench.browser.address
    chosen = remembered(
        bench, "sheet.figures", list(figures)[:MOST_FIGURES], st.multiselect, "Figures on the sell sheet",
        list(figures), format_func=lambda id: figures[id].in_full, max_selections=MOST_FIGURES,
    )  # fmt: skip

    def page() -> str:
        return sell_sheet(offer.of(bench.design), address, chosen)

    download("Sell sheet", page, f"{bench.game.name}-sell-sheet.html", type="primary")
    if trouble := trouble_with_the_code(bench.design, address):
        st.caption(literal(trouble))


def box_section(bench: Bench) -> None:
    name = bench.game.name
    with st.container(width=720):
        st.markdown("**What the box would say.** It goes with your links and files, and changes no rule.")
        _fields(bench)
        _minutes(bench)
        st.subheader("To send", anchor=False)
        st.caption("Each is one file. Open it, and print it or save it as a PDF, on A4 or Letter.")
        with st.container(horizontal=True, gap="xsmall"):
            download("Rulebook", lambda: printed_rulebook(bench.design), f"{name}-rulebook.html")
            download("Print-and-play kit", lambda: kit(bench.design), f"{name}-kit.html")
        run = sheet_run(bench.design, bench.scene.games, bench.scene.seed)
        real = [each.playtest for each in bench.notebook.playtests() if same_rules(each.design, bench.design)]
        work_on(
            bench, "sheet", (run.unlabelled, real), lambda work: Offer(simulate(run, work), real),
            partial(_sheet, bench), None, seconds_for([run]),
        )  # fmt: skip
