"""Make a report: what to compare with, the designer's own words, and which charts to show."""

from functools import partial

import streamlit as st

from core.analysis.case import Case, build_case
from core.engine.contract.design import Design
from core.engine.running.runner import Run
from core.errors import InputError
from core.formats.report import MAX_SUMMARY, MAX_TITLE, Telling, chosen_charts, report
from pages.ui.bench.bench import Bench
from pages.ui.widgets.owned import control, remembered
from pages.ui.widgets.pieces import download, literal
from pages.ui.widgets.tasks import work_on

WRITTEN = "The written rules"


def _words(bench: Bench) -> dict[str, str]:
    """They are kept with their version, and no link carries them. A design that has none starts from the latest."""
    title, summary = bench.notebook.report_words(bench.design, or_latest=True)
    return {"title": title[:MAX_TITLE], "summary": summary[:MAX_SUMMARY]}


def _write(bench: Bench, part: str, text: str) -> None:
    bench.notebook.set_report_words(bench.design, **_words(bench) | {part: text})


def _earlier_designs(bench: Bench) -> dict[str, Design]:
    """By name. Another version is played by today's bots, so that only the rules differ."""
    design, pinned = bench.design, bench.scene.baseline
    others = [version for version in bench.notebook.versions() if version.design.params != design.params]
    return (
        ({"The pinned baseline": pinned} if pinned else {})
        | {WRITTEN: design.with_params(bench.game.params())}
        | {f"“{version.name}”": design.with_params(version.design.params) for version in others}
    )


def _offer(bench: Bench, earlier: str, case: Case) -> None:
    usual, titles = ([chart.title for chart in charts] for charts in (chosen_charts(case, None), case.charts))
    charts = remembered(bench, "report.charts", usual, st.multiselect, "Charts", titles, placeholder="None")
    noted = any(game.notes for real in case.playtests if real for game in real.games)
    notes = noted and remembered(bench, "report.notes", True, st.checkbox, "Quote the notes from real games")

    words = _words(bench)
    told = Telling(words["title"], words["summary"], charts, earlier, notes)
    download("Download the report", partial(report, case, told), f"{bench.game.name}-report.html", "primary")


def _wording(bench: Bench) -> bool:
    """Whether the words are done. They are a step apart, since a download does not wait for what was just typed."""
    words, done = _words(bench), bench.key("report worded")
    usual = f"{bench.game.title}: what the change does"
    if st.session_state.get(done):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(f"**{literal(words['title'].strip() or usual)}**", width="stretch")
            st.button("Edit", key=f"{done}:edit", on_click=st.session_state.pop, args=(done, None))
        return True
    for part, widget, most, hint in (
        ("title", st.text_input, MAX_TITLE, usual),
        ("summary", st.text_area, MAX_SUMMARY, "What you set out to fix, and why this does it"),
    ):
        key, write = bench.key(f"report-{part}"), partial(_write, bench, part)
        control(key, words[part], write, widget, part.capitalize(), max_chars=most, placeholder=hint)
    st.button("Next", type="primary", key=f"{done}:next", on_click=st.session_state.update, args=({done: True},))
    return False


def _evidence(bench: Bench) -> None:
    earlier = _earlier_designs(bench)
    names = list(earlier)
    name = remembered(bench, "report.against", names[0], st.selectbox, "Compare with", names, filter_mode=None)
    with st.container():
        if earlier[name] == bench.design:
            st.caption("This design is no different, so the report will show no change.")
    try:
        run = Run((earlier[name], bench.design), bench.scene.games, bench.scene.seed)
        saved = bench.notebook.playtests()
        real = [[each.playtest for each in saved if each.design.params == design.params] for design in run.designs]
        real[0] = [] if run.designs[0].params == run.designs[1].params else real[0]
        draw = partial(_offer, bench, name.strip("“”") * name.startswith("“"))
        work_on(bench, "report", (run, real, name), partial(build_case, run, real), draw, "Prepare the report")
    except InputError as error:
        st.error(literal(error))


def report_section(bench: Bench) -> None:
    with st.container(width=720):
        st.markdown(
            "**Make the case for this design** in one file to send or print: what changed, what it does, the problems "
            "before and after, and your real games."
        )
        if _wording(bench):
            _evidence(bench)
