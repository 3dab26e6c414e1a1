"""The case for a design or a change, as one HTML file: the designer's argument and three figures, then an appendix."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.analysis.case import Case
from core.analysis.charts import Chart
from core.analysis.differences import Difference, telling
from core.analysis.drawing import CHART_STYLE
from core.analysis.estimates import in_words, interval, rounded
from core.engine.clauses.english import capital
from core.engine.contract.design import Design
from core.engine.contract.metrics import SHARE
from core.errors import unknown
from core.formats.appendix import FATES, appendix, badge, label_of, section, small, what_changed
from core.formats.cover import byline, facts, style_of
from core.formats.example import worked_example
from core.formats.paper import document
from core.formats.rulebook import rulebook_of
from core.markup import Markup, tag
from core.words import counted

MAX_TITLE, MAX_SUMMARY, USUAL_CHARTS = 120, 4000, 4
MOST_LEADING = 3  # figures that the report opens with


@dataclass(frozen=True)
class Telling:
    """What the designer adds, and chooses to show."""

    title: str = ""
    summary: str = ""
    charts: Sequence[str] | None = None  # by title; None for the usual few
    earlier: str = ""  # the name of the design that came before
    notes: bool = True  # whether to quote what was noted at real games
    figures: Sequence[str] | None = None  # the metrics to lead with; None for those that matter most


def chosen_charts(case: Case, wanted: Sequence[str] | None) -> list[Chart]:
    """By their titles, or any part of one."""
    charts, chosen = case.charts, dict[str, Chart]()
    for text in wanted or ():
        if not (found := [chart for chart in charts if text.casefold() in chart.title.casefold()]):
            raise unknown("chart", text, (chart.title for chart in charts))
        chosen |= {chart.title: chart for chart in found}
    return charts[:USUAL_CHARTS] if wanted is None else list(chosen.values())


def leading_figures(case: Case) -> dict[str, Difference]:
    """By their metrics' names, from those that matter most: what moved enough to notice, and then the headlines."""
    if case.compares:
        found = [*sorted(telling(case.summary), key=lambda each: each.size < 1), *case.differences]
    else:  # a figure that is the same in every game says least
        found = sorted(case.differences, key=lambda each: each.after.low == each.after.high)
    return {each.metric.name: each for each in found if each.change.value is not None}


def _leading(case: Case, found: Difference) -> Markup:
    unit, change = found.metric.unit, found.change
    before, after = (rounded(each.value, unit if unit == SHARE else "") for each in (found.before, found.after))
    if case.compares:
        figure = [
            tag("p", tag("span", f"{before} → "), tag("b", after)),
            tag("p", capital(in_words(change, found.metric))),
        ]
    else:
        figure = [tag("p", tag("b", after), unit != SHARE and f" {unit}")]
    doubt = interval(change, unit, True) if case.compares else interval(found.after, unit)
    return tag(
        "div", tag("h3", label_of(case, found)), figure, tag("small", f"{doubt}; {counted(change.games, 'game')}")
    )


def _in_brief(case: Case) -> list[Markup]:
    fates = [
        tag("li", badge(case, each), each.problem.headline)
        for fate in FATES
        for each in case.outcomes
        if each.fate == fate
    ]
    real = case.playtests[1]
    played = real and tag(
        "p",
        f"{counted(len(real.games), 'game')} by people. {real.evidence.feel} ",
        bool(real.evidence.checks) and real.evidence.headline,
    )
    parts = {
        "The check-up": fates and tag("ul", fates, class_="fates" if case.compares else None),
        "At the table": played,
    }
    return [section(title, part) for title, part in parts.items() if part]


def _the_game(design: Design) -> Markup:
    book = rulebook_of(design)
    steps = [tag("li", step.title and tag("b", f"{step.title}. "), step.text) for step in book.steps]
    told = tag(
        "div", tag("p", tag("b", " · ".join(facts(design).values()))), tag("p", book.goal.current), tag("ol", steps)
    )
    return section("The game", tag("div", told, worked_example(design).picture, class_="sides"))


def _argument(case: Case, told: Telling, title: str) -> Markup:
    design, figures = case.design, leading_figures(case)
    for name in told.figures or ():
        if name not in figures:
            raise unknown("figure", name, figures)
    leading = [figures[name] for name in (figures if told.figures is None else told.figures)][:MOST_LEADING]
    name = "" if design.title in title else design.title
    who = f"Simulated by bots: {design.table_in_words}. Each range is a 95% interval."
    if case.compares:
        who = f"Simulated on the same deals by bots: {design.table_in_words}. Each range is the change's 95% interval."
    return tag(
        "div",
        tag("header", tag("h1", title), tag("p", " · ".join(filter(None, (name, byline(design)))))),
        told.summary.strip() and tag("p", told.summary.strip(), class_="summary"),
        bool(leading) and [tag("div", [_leading(case, each) for each in leading], class_="leading"), small(who)],
        what_changed(case, told.earlier) if case.compares else _the_game(design),
        _in_brief(case),
        class_="argument",
    )


def report(case: Case, told: Telling) -> str:
    design, charts = case.design, chosen_charts(case, told.charts)
    title = told.title.strip() or f"{design.title}: {'what the change does' if case.compares else 'how it plays'}"
    rest = appendix(case, charts, told.notes)
    style = style_of(design, "report") + Markup(CHART_STYLE.read_text(encoding="utf-8"))
    return document(title, _argument(case, told, title), rest, style=style)
