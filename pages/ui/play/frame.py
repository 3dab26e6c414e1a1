"""What surrounds every game's table: the timeline, the moves, the hand-over, the coach and the log."""

from functools import lru_cache
from typing import Any

from core.analysis.estimates import Estimate, interval, number
from core.engine.contract.game import ONLOOKER, TEACHER, Game, Voice
from core.engine.contract.metrics import SHARE
from core.engine.contract.params import Params
from core.markup import Markup, join, tag
from pages.ui.play.session import Play
from pages.ui.play.table import Drawn, Sight, TableView, action, refusing

LOG_STEPS = 40
_ICONS = {
    "start": "M5 5h2v14H5zM19 5v14L8 12z",
    "back": "M16 5v14L6 12z",
    "step": "M8 5v14l10-7z",
    "end": "M17 5h2v14h-2zM5 5v14l11-7z",
}


def may_move(play: Play, table: TableView) -> bool:
    return not play.match.over and (not table.secrets or play.eyes() in (TEACHER, play.match.actor))


def _transport(play: Play, table: TableView, names: list[str]) -> Markup:
    at_start = "This is the start of the game." * (not play.position)
    stuck = "The game is over." if play.match.over else "Make the lesson's move yourself." * bool(play.lesson_step)

    def button(act: str, label: str, why: str, text: str = "") -> Markup:
        icon = tag("svg", tag("path", d=_ICONS[act]), viewBox="0 0 24 24", aria_hidden="true")
        return tag(
            "button", icon, text, aria_label=label, **refusing(why) if why else {"data_act": act, "title": label}
        )

    views = {"auto": "View: whoever plays", str(TEACHER): "View: teacher, all cards up"}
    views |= {str(seat): f"View: {name}" for seat, name in enumerate(names)}
    chosen = "auto" if play.viewer is None else str(play.viewer)
    speeds = {"1800": "Slow", "800": "Steady", "200": "Fast"}
    total = len(play.record.moves)
    return tag(
        "div",
        button("start", "Back to the start", at_start),
        button("back", "Back one move", at_start),
        button("step", "Step", stuck, "Step"),
        button("end", "Play to the end", stuck),
        tag("button", "Autoplay", class_="autoplay", aria_pressed="false"),
        tag(
            "select",
            [tag("option", label, value=ms, selected=ms == "800") for ms, label in speeds.items()],
            class_="speed",
            aria_label="Autoplay speed",
        ),
        tag(
            "label",
            tag(
                "input", type="range", min=0, max=total, value=play.position, data_change="seek", aria_label="Timeline"
            ),
            tag("span", f"Move {play.position} of {total}"),
            class_="timeline",
        ),
        table.secrets
        and tag(
            "select",
            [tag("option", label, value=key, selected=key == chosen) for key, label in views.items()],
            data_change="view",
            aria_label="Whose view",
        ),
        class_="transport",
        role="group",
        aria_label="Timeline",
    )


def _lesson(play: Play) -> Markup | None:
    lesson, step = play.match.game.lesson, play.lesson_step
    if not (play.record.lesson and lesson):
        return None
    progress = f"Lesson, step {play.position + 1} of {len(lesson.steps)}" if step else "Lesson complete"
    return tag("div", tag("b", progress), tag("p", step[0] if step else lesson.closing), class_="lesson", role="status")


def _figure(estimate: Estimate, unit: str) -> Markup:
    return tag("td", number(estimate.value, unit), tag("small", interval(estimate, unit)))


def _coach(sight: Sight) -> Markup | None:
    advice, thinking = sight.play.advice, sight.play.match.game.thinking
    if not (advice and thinking and sight.moves):
        return None
    rows = [
        tag(
            "tr",
            tag(
                "th",
                sight.moves[each.move],
                tag("small", "worse" if each.behind.above(0) else "within noise of the best" if place else "★ best"),
            ),
            [_figure(figure, gauge.unit) for figure, gauge in zip(each.figures, thinking.gauges, strict=True)],
        )
        for place, each in enumerate(advice)
    ]
    head = tag("tr", tag("th", "Coach"), [tag("th", gauge.label) for gauge in thinking.gauges])
    note = f"95% intervals, from {advice[0].behind.games:,} imagined games a move. The coach cannot see hidden cards."
    return tag("section", tag("table", head, rows), tag("small", note), class_="coach")


def _review(sight: Sight) -> Any:
    play, thinking = sight.play, sight.play.match.game.thinking
    if not (thinking and thinking.gauges):
        return None
    if play.regrets is None:
        return action("Which decisions cost most?", "review")
    gauge, items = thinking.gauges[0], []
    for regret in play.regrets:
        then = play.record.match(regret.step)
        made, better = (then.name_move(move, sight.names) for move in (regret.made, regret.better))
        unit = "percentage points" if gauge.unit == SHARE else gauge.unit
        cost = f"{number(regret.cost.value, gauge.unit, True)} {unit} in {gauge.label.lower()}"
        detail = tag("small", f"{interval(regret.cost, gauge.unit, True)}; {regret.cost.games:,} imagined games")
        text = f" chose “{made}”. “{better}” was worth {cost}."
        items.append(
            tag("li", sight.badge(then.actor), text, detail, action(f"Go to move {regret.step}", "seek", regret.step))
        )
    return (
        tag("ol", items, class_="regrets")
        if items
        else tag("p", "The coach found no decision that clearly cost anything.")
    )


def _decision(sight: Sight, table: TableView, drawn: Drawn) -> Markup:
    play, actor, thinking = sight.play, sight.play.match.actor, table.game.thinking
    undo = bool(play.position) and action("↶ Undo", "undo", class_="quiet")
    if play.match.over:
        ending = play.match.lines(play.position, Voice(sight.names, sight.eyes))[-1].text
        content = [tag("h3", "Game over"), tag("p", ending), tag("div", _review(sight), undo, class_="buttons")]
    elif not sight.moves:
        buttons = [action("Step", "step", class_="main"), action("Take over this seat", "take_over"), undo]
        content = [tag("h3", sight.badge(actor), " is to move"), tag("div", buttons, class_="buttons")]
    else:
        moves = [sight.button(move) for move in sight.moves] if drawn.buttons is None else drawn.buttons
        barred = [tag("button", name, **refusing(why)) for name, why in drawn.unavailable.items()]
        helps = [
            not play.persons_move and action("Let the bot move", "step", class_="quiet"),
            bool(thinking and thinking.gauges) and action("Ask the coach", "coach", class_="quiet"),
            not play.persons_move and action("Take over this seat", "take_over", class_="quiet"),
            undo,
        ]
        heading = tag("h3", sight.badge(actor), f" {drawn.prompt}") if drawn.prompt else Markup()
        content = [heading, tag("div", moves, barred, class_="buttons"), tag("div", helps, class_="buttons")]
    return tag(
        "section", content, tag("p", play.message, class_="why", role="alert"), class_="decision", aria_label="Moves"
    )


def _hand_over(sight: Sight) -> Markup:
    actor = sight.play.match.actor
    return tag(
        "section",
        tag("h3", "Pass the device to ", sight.badge(actor)),
        tag("p", "All private cards are hidden until they are ready."),
        action(["I am ", tag("bdi", sight.names[actor]), ": show my cards"], "hand_over", class_="main"),
        class_="decision hand-over",
    )


@lru_cache(maxsize=32)
def _rule_texts(game: Game, params: Params) -> Markup:
    """Hidden until a rule's number is pressed."""
    return join(
        tag("p", f"{rule.id}. {rule.title} ({rule.mark}): {rule.text}", data_rule_text=rule.id, hidden=True)
        for rule in game.rulebook(params)
    )


@lru_cache(maxsize=1024)
def _entry(text: str, rule: str, fresh: bool, major: bool) -> Markup:
    number = tag("button", rule, data_rule=rule, aria_label=f"Rule {rule}")
    return tag("li", tag("span", text), number, class_=" ".join(["fresh"] * fresh + ["major"] * major))


def _log(sight: Sight) -> Markup:
    """Newest first, so that the latest is in view without scrolling."""
    play, voice = sight.play, Voice(sight.names, sight.eyes)
    items = [
        _entry(line.text, line.rule, step >= play.fresh_from, line.major)
        for step in range(play.position, max(-1, play.position - LOG_STEPS), -1)
        for line in reversed(play.match.lines(step, voice))
    ]
    return tag(
        "section",
        tag("h3", "What happened"),
        _rule_texts(play.match.game, sight.params),
        tag("ol", items or tag("li", "Nothing yet."), tabindex=0, aria_label="Events, newest first"),
        class_="log",
    )


def render(play: Play, table: TableView) -> dict[str, Any]:
    """All that the browser is sent."""
    match, names, eyes = play.match, play.record.player_names, play.eyes() if table.secrets else TEACHER
    moves = {move: match.name_move(move, names) for move in match.legal()} if may_move(play, table) else {}
    sight = Sight(play, eyes, match.view(eyes), names, moves)
    drawn, waiting = table.draw(sight), eyes == ONLOOKER and play.persons_move
    side = [
        drawn.status and tag("section", drawn.status, class_="status"),
        _hand_over(sight) if waiting else _decision(sight, table, drawn),
        _coach(sight),
        drawn.tall and _log(sight),
        tag("section", drawn.details, class_="details"),
    ]
    main = tag("div", tag("div", drawn.stage, class_="stage"), not drawn.tall and _log(sight), class_="main-side")
    layout = tag("div", main, tag("div", side, class_="side"), class_="layout")
    latest = [
        line.text
        for step in range(play.fresh_from, play.position + 1)
        for line in match.lines(step, Voice(names, eyes))
    ]
    at_the_tip = play.position == len(play.record.moves)
    return {
        "html": str(
            tag(
                "div",
                _transport(play, table, names),
                tag("div", _lesson(play), class_="teaching"),
                layout,
                class_=f"table {table.game.name}",
            )
        ),
        "spoken": " ".join(latest[-8:]),
        "position": play.position,
        "pauses": match.over or (at_the_tip and play.persons_move) or play.lesson_step is not None,
    }
