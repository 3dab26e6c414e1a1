"""A report's appendix: every effect, problem, picture, chart, real game and figure."""

from collections.abc import Sequence
from itertools import takewhile

from core.analysis.case import Case, Outcome, RealGames
from core.analysis.charts import Chart
from core.analysis.checkup.checks import Reading
from core.analysis.checkup.results import table_name
from core.analysis.differences import Difference, telling
from core.analysis.drawing.plot import plot
from core.analysis.estimates import Estimate, in_words, interval, number
from core.analysis.summary import holding_back
from core.engine.clauses.english import capital
from core.engine.contract.box import counts_in_words
from core.formats.changes import changes_to_read
from core.formats.cover import credit
from core.formats.paper import how_it_differs, table
from core.markup import Markup, join, tag
from core.words import counted

MOST_NOTES = 12
SIDES = ("Before", "After")
FATES = {"gone": "Gone", "unclear": "No longer clear", "remains": "Remains", "borderline": "Borderline", "new": "New"}


def section(title: str, *content: object) -> Markup:
    return tag("section", tag("h2", title), content)


def small(*sentences: str) -> Markup:
    return tag("p", tag("small", " ".join(sentences)))


def _figure(chart: Chart) -> Markup:
    if chart.empty:
        return tag("figure", tag("h3", chart.title), tag("p", chart.if_empty))
    return tag("figure", tag("h3", chart.title), plot(chart), tag("small", f"{chart.note} {chart.sample}."))


def what_changed(case: Case, earlier: str) -> Markup:
    before, after = case.summary.run.designs
    changes: list[str] = [*changes_to_read(after, before)]
    reseated = set(before.bots) != set(after.bots) or (
        before.bots != after.bots and len(before.bots) == len(after.bots)
    )
    if reseated:
        changes.append(f"Other bots play: {after.table_in_words}, where before it was {before.table_in_words}.")
    caution = ""
    if reseated and len(changes) > 1:
        caution = "The figures below mix the effect of the rules with that of the bots."
    before_is = f"Before ({earlier})" if earlier else "Before"
    return section(
        "What changed",
        tag("ul", [tag("li", change) for change in changes]),
        small(f"{before_is}: {how_it_differs(before)}", caution),
    )


def label_of(case: Case, found: Difference) -> str:
    """A change may give a figure another meaning, as it gives the second turn another hour."""
    designs = case.summary.run.designs[0], case.design
    before, after = (design.metrics.get(found.metric.name, found.metric).label for design in designs)
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(before.split(), after.split(), strict=False))))
    return before if before == after else f"{before} (after: {' '.join(after.split()[shared:]) or after})"


def _effect(case: Case, found: Difference) -> Markup:
    unit, change = found.metric.unit, found.change
    moved = f"from {number(found.before.value, unit)} to {number(found.after.value, unit)}"
    doubt = f" ({interval(change, unit, True)}; {counted(change.games, 'game')})"
    return tag(
        "li", tag("b", f"{label_of(case, found)}: {in_words(change, found.metric)}"), f", {moved}", tag("small", doubt)
    )


def _effects(case: Case) -> Markup:
    found = telling(case.summary)
    effects = tag("ul", [_effect(case, each) for each in found])
    return section("What it does", effects if found else tag("p", "No figure moved by enough for players to notice."))


def _method(case: Case) -> Markup:
    run = case.summary.run
    played = f"{'Both played the same' if case.compares else 'Bots played'} {case.summary.games:,} deals"
    tables = dict.fromkeys(design.table_in_words for design in run.designs)
    bots = {choice.bot.name: choice.bot.description for design in run.designs for choice in design.choices}
    return small(
        f"{played} (seed {run.seed}), with {', then '.join(tables)}.",
        *(f"The bot “{name}”: {description}" for name, description in bots.items()),
        "Ranges and whiskers are 95% intervals. Bots are not people.",
        *dict.fromkeys(note for design in run.designs for note in design.blind_spots),
        *holding_back(case.summary, int(case.compares)),
    )


def badge(case: Case, outcome: Outcome) -> Markup | None:
    """What the change did to a problem."""
    return join([tag("span", FATES[outcome.fate], class_=f"badge {outcome.fate}"), " "]) if case.compares else None


def _measured(reading: Reading | None) -> str:
    if not reading:
        return "not measured."
    doubt = interval(reading.estimate, reading.unit, reading.signed)
    return f"{reading.sentence} ({doubt}; {counted(reading.estimate.games, 'game')})."


def _outcome(case: Case, outcome: Outcome) -> Markup:
    problem, before, after = outcome.problem, _measured(outcome.before), _measured(outcome.after)
    figures = [f"Before: {before}", f"After: {after}"] if case.compares else [capital(after)]
    return tag(
        "div",
        tag("p", badge(case, outcome), tag("b", problem.headline)),
        [tag("p", figure) for figure in figures],
        small(
            f"Among {table_name(problem.table)}, with {counts_in_words(problem.players)}.",
            "The threshold:",
            problem.check.threshold,
        ),
        class_="problem",
    )


def _problems(case: Case) -> Markup | None:
    if not case.checkups:
        return None
    counts = [counted(len(found.problems), "problem") if found.problems else "no problem" for found in case.checkups]
    how_many = f"{counts[0]} before, and {counts[1]} after" if case.compares else counts[0]
    tables = dict.fromkeys(found.tables_in_words for found in case.checkups)
    return section(
        "Problems, before and after" if case.compares else "Problems",
        tag("p", f"The check-up found {how_many}."),
        [_outcome(case, each) for fate in FATES for each in case.outcomes if each.fate == fate],
        small(f"It looked among {', and then among '.join(tables)}."),
    )


def _pair(case: Case, before: Chart, after: Chart) -> Markup:
    def side(label: str, chart: Chart) -> Markup:
        drawn = Markup(chart.picture) if chart.picture else tag("p", chart.if_empty)
        return tag("figure", case.compares and tag("b", label), drawn)

    note = (after.note or before.note).partition(" Point at ")[0]  # nobody can point at a chart on paper
    same = before.picture == after.picture
    sides = [side("The same before and after", after)] if same else list(map(side, SIDES, (before, after)))
    return tag("div", tag("h3", after.title), tag("div", sides, class_="sides"), small(note), class_="pair")


def _plots(charts: Sequence[Chart]) -> Markup:
    return tag("div", map(_figure, charts), class_="charts")


def _real_games(label: str, real: RealGames, notes: bool) -> Markup:
    found = real.evidence
    checks = [
        tag(
            "li",
            check.differs and tag("span", "Differs", class_="badge differs"),
            tag("b", f" {check.topic}. "),
            check.figures,
        )
        for check in found.checks
    ]
    noted = [game for game in real.games if game.notes and notes]
    quotes = [tag("blockquote", game.notes, tag("small", f" {game.date}")) for game in noted[-MOST_NOTES:]]
    some = [f"These are the last {MOST_NOTES} of {len(noted)} notes."] if len(noted) > MOST_NOTES else []
    return join(
        [
            tag("h3", f"{label}: {counted(len(real.games), 'game')}"),
            tag("p", tag("b", found.headline), f" {found.resemblance} {found.feel}"),
            tag("ul", checks),
            quotes,
            small(*some, *found.remarks),
            _plots(found.charts),
        ]
    )


def _playtests(case: Case, notes: bool) -> Markup:
    labels = SIDES if case.compares else ("Earlier", "So far")
    parts = [_real_games(label, real, notes) for label, real in zip(labels, case.playtests, strict=True) if real]
    untried = None if case.playtests[1] else tag("p", "No real game of this design is on record.")
    return section("Real playtests", untried, parts)


def _cell(estimate: Estimate, unit: str, signed: bool = False, clear: bool = False) -> Markup:
    doubt = None if estimate.value is None else tag("small", interval(estimate, unit, signed))
    return join([tag("b" if clear else "span", number(estimate.value, unit, signed)), doubt])


def _every_figure(case: Case) -> Markup:
    if not case.compares:
        alone = [(each.metric.label, _cell(each.after, each.metric.unit)) for each in case.differences]
        return section("Every figure", tag("div", table(("", "With its 95% interval"), alone), class_="figures"))
    rows = [
        (
            label_of(case, each),
            _cell(each.before, each.metric.unit),
            _cell(each.after, each.metric.unit),
            _cell(each.change, each.metric.unit, True, each.clear),
        )
        for each in case.differences
    ]
    return section(
        "Every figure",
        small(
            "With 95% intervals. A difference in bold is beyond noise, and one in shares is in percentage points.",
            "A dash is a figure that no game gave.",
        ),
        tag("div", table(("", *SIDES, "Difference"), rows), class_="figures"),
    )


def appendix(case: Case, charts: Sequence[Chart], notes: bool) -> Markup:
    pictures = case.pictures
    return tag(
        "div",
        tag("h1", "Appendix"),
        small(credit(case.design)),
        _method(case),
        _effects(case) if case.compares else None,
        _problems(case),
        section("On the board", [_pair(case, *pair) for pair in pictures]) if pictures else None,
        section("In charts", _plots(charts)) if charts else None,
        _playtests(case, notes),
        _every_figure(case),
        class_="appendix",
    )
