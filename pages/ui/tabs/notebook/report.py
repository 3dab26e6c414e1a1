"""Make a report: the designer's own words, what to compare with, and which charts to show."""

from functools import partial

import streamlit as st

from core.analysis.case import Case, build_case
from core.engine.contract.design import Design
from core.engine.running.runner import Run
from core.formats.pairing import same_rules
from core.formats.report import MAX_SUMMARY, MAX_TITLE, MOST_LEADING, Telling, chosen_charts, leading_figures, report
from pages.ui.bench.bench import Bench
from pages.ui.bench.designs import WRITTEN
from pages.ui.parts.versions import against_the_baseline, baseline_control
from pages.ui.widgets.owned import control, remembered
from pages.ui.widgets.pieces import download
from pages.ui.widgets.tasks import work_on


def _words(bench: Bench, design: Design) -> dict[str, str]:
    """They are kept with their design, and no link carries them."""
    title, summary = bench.notebook.report_words(design)
    return {"title": title[:MAX_TITLE], "summary": summary[:MAX_SUMMARY]}


def _write(bench: Bench, design: Design, part: str, text: str) -> None:
    bench.notebook.set_report_words(design, **_words(bench, design) | {part: text})


def _wording(bench: Bench) -> None:
    design, words = bench.design, _words(bench, bench.design)
    for part, widget, most, hint in (
        ("title", st.text_input, MAX_TITLE, f"{design.title}: what the change does"),
        ("summary", st.text_area, MAX_SUMMARY, "What you set out to fix, and why this does it"),
    ):
        key, write = bench.key(f"report-{part}"), partial(_write, bench, design, part)
        control(key, words[part], write, widget, part.capitalize(), max_chars=most, placeholder=hint)
    with st.container():
        if (last := bench.notebook.last_reported(but=design)) and not any(words.values()):
            reuse = partial(bench.notebook.set_report_words, design, **_words(bench, last))
            st.button("Start from the words of your last report", size="small", type="tertiary", on_click=reuse)


def _offer(bench: Bench, earlier: str, case: Case) -> None:
    usual, titles = ([chart.title for chart in charts] for charts in (chosen_charts(case, None), case.charts))
    figures = leading_figures(case)
    leading = remembered(
        bench, "report.figures", list(figures)[:MOST_LEADING], st.multiselect, "The figures that matter", list(figures),
        format_func=lambda name: figures[name].metric.label, max_selections=MOST_LEADING,
    )  # fmt: skip
    charts = remembered(bench, "report.charts", usual, st.multiselect, "Charts", titles, placeholder="None")
    noted = any(game.notes for real in case.playtests if real for game in real.games)
    notes = noted and remembered(bench, "report.notes", True, st.checkbox, "Quote the notes from real games")
    words = _words(bench, case.design)
    told = Telling(words["title"], words["summary"], charts, "" if earlier == WRITTEN else earlier, notes, leading)
    download("Download the report", partial(report, case, told), f"{bench.game.name}-report.html", type="primary")


def report_section(bench: Bench) -> None:
    with st.container(width=720):
        st.markdown(
            "**Make the case for this design** in one file to send or print: your argument and the three figures that "
            "matter, with the rest in an appendix."
        )
        _wording(bench)
        baseline_control(bench, "Compare with")
        run, name = Run(against_the_baseline(bench), bench.scene.games, bench.scene.seed), bench.designs.baseline
        with st.container():
            if run.designs[0] == run.designs[1]:
                st.caption("This design is no different, so the report will describe it alone.")
        saved = bench.notebook.playtests()
        real = [[each.playtest for each in saved if same_rules(each.design, design)] for design in run.designs]
        real[0] = [] if same_rules(*run.designs) else real[0]
        job, draw = partial(build_case, run, real), partial(_offer, bench, name)
        work_on(bench, "report", (run, real, name), job, draw, "Prepare the report")
