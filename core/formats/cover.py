"""What a design is called, whose it is, and the facts on its box: the head of all that is printed."""

from core.analysis.minutes import minutes_on_the_box
from core.analysis.studies import studies_of
from core.engine.contract.box import counts_in_words
from core.engine.contract.design import Design, preset_params, preset_title
from core.formats.paper import style_sheet
from core.markup import Markup, join, tag

_ICONS = {  # outlines on a grid of 24
    "players": "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7M2 20c0-8 14-8 14 0M16 4.5a3.2 3.2 0 0 1 0 6.2M18 14q4 1 4 6",
    "minutes": "M12 3a9 9 0 1 0 .01 0M12 7v5l3.5 2",
    "age": "M4 20v-7h16v7zM4 16q4 2 8 0t8 0M12 13V9M12 6V4.5",
}


def edition(design: Design) -> str:
    """For a design that has no name of its own: what tells it from the game that it was made from."""
    game = design.game
    usual = (each for each in design.params.differences(game.params()) if each not in design.params.for_seats(1))
    if design.box.name or game.text or not any(usual):
        return ""
    preset = next((name for name in game.presets if preset_params(game, name) == design.params), None)
    return preset_title(preset) if preset else "House edition"


def _is_derived(design: Design) -> bool:
    return bool(design.box.name or design.box.author or edition(design))


def byline(design: Design) -> str:
    game, author = design.game, design.box.author
    if not game.credit:
        return author and f"A game by {author}"
    if not _is_derived(design):
        return f"A game by {game.credit}"
    whose = " ".join(filter(None, (edition(design) or (author and "An edition"), author and f"by {author}")))
    return " · ".join(filter(None, (whose, f"Based on {game.title}, by {game.credit}")))


def credit(design: Design) -> str:
    """It names the game's original authors, whatever the box says."""
    game = design.game
    original = game.credit and f"{game.title} is by {game.credit}. Its rules are told here in new words."
    changes = design.box.author and f"This {'edition' if game.credit else 'game'} is by {design.box.author}."
    return " ".join(filter(None, (original, changes, "Made with Playbench.")))


def facts(design: Design, estimate: bool = True) -> dict[str, str]:
    """Players, minutes and, if the designer has said, age. To `estimate` the minutes, games must be played."""
    minutes = minutes_on_the_box(design) if estimate or design.box.aim else "…"
    found = {
        "players": counts_in_words(design.counts).replace(" to ", "–"),
        "minutes": f"{minutes} {'minute' if minutes == '1' else 'minutes'}",
    }
    return found | ({"age": f"Ages {design.box.age}+"} if design.box.age else {})


def fact_list(found: dict[str, str]) -> Markup:
    items = [
        tag("li", tag("svg", tag("path", d=_ICONS[kind]), viewBox="0 0 24 24", aria_hidden="true"), words)
        for kind, words in found.items()
    ]
    return tag("ul", items, class_="facts")


def cover(design: Design, pitch: str) -> Markup:
    return tag(
        "header",
        tag("h1", design.title, class_="long" if len(design.title) > 24 else None),
        tag("p", pitch, class_="pitch"),
        tag("div", fact_list(facts(design)), tag("p", byline(design), class_="byline")),
        class_="cover",
    )


def style_of(design: Design, *sheets: str) -> Markup:
    """For a page with a cover and a picture."""
    looks = studies_of(design.game).looks
    own = looks.style.read_text(encoding="utf-8") if looks.style else ""
    return join([map(style_sheet, ("cover", *sheets)), Markup(f":root {{ --colour: {looks.colour}; }}\n{own}")])
