"""What happened: the whole log, and the few lines that are news to whoever is looking."""

from functools import lru_cache

from core.engine.contract.design import Design
from core.engine.contract.game import Game, Line
from core.engine.contract.params import Params
from core.markup import Markup, join, tag
from core.play.recap import recap
from core.words import counted
from pages.ui.table.table import Sight, action

LOG_STEPS = 40  # until the rest is asked for


@lru_cache(maxsize=32)
def _rule_texts(game: Game, params: Params) -> Markup:
    """Every rule's text. Each is hidden until its number is pressed."""
    return join(
        tag("p", f"{rule.id}. {rule.title} ({rule.mark}): {rule.text}", data_rule_text=rule.id, hidden=True)
        for rule in Design.seating(game, params).rulebook
    )


@lru_cache(maxsize=1024)
def _entry(text: str, rule: str, fresh: bool, major: bool) -> Markup:
    number = tag("button", rule, data_rule=rule, aria_label=f"Rule {rule}")
    return tag("li", tag("span", text), number, class_=major and "major", data_fresh=fresh)


def _lines(sight: Sight, step: int) -> list[Line]:
    return sight.device.match.lines(step, sight.device.shared.voice_at(step, sight.eyes))


def log(sight: Sight) -> Markup:
    """Newest first, so that the latest is in view without scrolling."""
    device, fresh = sight.device, sight.device.news_from
    oldest = 0 if device.whole_log or device.position <= LOG_STEPS else device.position - LOG_STEPS + 1
    items = [
        _entry(line.text, line.rule, step >= fresh, line.major)
        for step in range(device.position, oldest - 1, -1)
        for line in reversed(_lines(sight, step))
    ]
    if oldest:
        items.append(tag("li", action(f"Show the {counted(oldest - 1, 'earlier move')}", "log"), class_="more"))
    return tag(
        "section",
        tag("h3", "What happened"),
        tag("div", _rule_texts(device.match.game, sight.params), class_="rules"),
        tag("ol", items or tag("li", "Nothing yet."), tabindex=0, aria_label="Events, newest first"),
        class_="log",
    )


def news(sight: Sight) -> Markup | None:
    """What came of the viewer's last move, and what the others did next. The end of the game is told elsewhere."""
    match, first = sight.device.match, max(1, sight.device.news_from)
    lines = recap(sight.device.shared, first, sight.eyes)
    if not match.game.secrets:  # the table itself shows all of one open move, and who had each turn
        lines = [line for line in lines if line.major and first < len(match.moves)]
    items = [tag("li", line.text, class_=line.major and "major") for line in (lines[:-1] if match.over else lines)]
    return tag("ol", items, class_="news", tabindex=0, aria_label="Just now") if items else None


def spoken(sight: Sight) -> str:
    """The latest events, for a screen reader."""
    device = sight.device
    steps = range(max(device.news_from, device.position - 8), device.position + 1)
    return " ".join([line.text for step in steps for line in _lines(sight, step)][-8:])
