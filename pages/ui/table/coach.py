"""The coach's panels: what each move is worth, and which decisions of a finished game cost most."""

from collections.abc import Mapping, Sequence
from typing import Any

from core.analysis.coach import Advice, Regret, coverage
from core.analysis.estimates import Estimate, interval, number
from core.engine.contract.design import Design
from core.engine.contract.game import Game
from core.engine.contract.metrics import SHARE
from core.formats.seats import badge
from core.markup import Markup, tag
from pages.ui.table.table import Sight, action


def has_coach(game: Game) -> bool:
    return bool(game.thinking and game.thinking.gauges)


def _figure(estimate: Estimate, unit: str) -> Markup:
    if estimate.value is None:
        return tag("td")
    return tag("td", number(estimate.value, unit), tag("small", interval(estimate, unit)))


def advice_panel(
    design: Design, advice: Sequence[Advice], moves: Mapping[int, str], votes: Mapping[int, Any] | None = None
) -> Markup:
    """`votes` has a cell for each move."""
    assert design.game.thinking
    gauges, best = design.game.thinking.gauges, advice[0]
    columns = [column for column in range(len(gauges)) if any(row.figures[column].value is not None for row in advice)]

    def row(each: Advice) -> Markup:
        verdict = "★ best" if each is best else "worse" if each.behind.above(0) else "within noise of the best"
        remarks = [each.reason] if each.reason != best.reason else []
        if each.otherwise:
            plan, figure = each.otherwise
            remarks.append(f"{gauges[0].label} is {number(figure.value, gauges[0].unit)} if you then {plan}.")
        figures = tag(
            "tr",
            tag("th", moves[each.move], tag("small", verdict), scope="row"),
            votes and tag("td", votes[each.move]),
            [_figure(each.figures[column], gauges[column].unit) for column in columns],
        )
        said = any(remarks) and tag("tr", tag("td", tag("small", " ".join(remarks)), colspan=9), class_="remarks")
        return tag("tbody", figures, said)

    head = tag(
        "tr", tag("th", "Move"), votes and tag("th", "Votes"), [tag("th", gauges[column].label) for column in columns]
    )
    method = (
        f"After the move, you {best.plan}. 95% intervals, from {best.behind.games:,} imagined games a move. "
        "The coach cannot see hidden cards."
    )
    figures = [
        tag("div", tag("table", head, map(row, advice)), class_="sheet"),
        tag("small", " ".join([method, *coverage(design)])),
    ]
    return tag(
        "section",
        tag("p", tag("b", f"Coach: {moves[best.move]}. "), best.reason),
        tag("details", tag("summary", "Every move, in figures"), figures, open=True, data_fold=not votes),
        class_="coach",
        id="coach",
    )


def review_panel(sight: Sight, regrets: Sequence[Regret]) -> Any:
    thinking = sight.record.design.game.thinking
    assert thinking
    gauge, items = thinking.gauges[0], []
    for regret in regrets:
        then = sight.record.match(regret.step)
        names = sight.record.names_at(regret.step + 1, then.actor)
        made, better = (then.name_move(move, names) for move in (regret.made, regret.better))
        unit = "percentage points" if gauge.unit == SHARE else gauge.unit
        cost = f"{number(regret.cost.value, gauge.unit, True)} {unit} in {gauge.label.lower()}"
        detail = tag("small", f"{interval(regret.cost, gauge.unit, True)}; {regret.cost.games:,} imagined games")
        text = f" chose “{made}”. “{better}” was worth {cost}."
        there = action(f"Go to move {regret.step}", "seek", regret.step)
        items.append(tag("li", badge(then.actor, names[then.actor]), text, detail, there))
    nothing = tag("p", "The coach found no decision that clearly cost anything.")
    covered = tag("small", " ".join(coverage(sight.record.design)))
    return tag(
        "section", tag("ol", items, class_="regrets") if items else nothing, covered, class_="coach", id="review"
    )
