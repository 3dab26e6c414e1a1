"""Worrywart's player aid and story sheet."""

from core.formats.paper import page, table
from core.games.worrywart.rules.params import WorrywartParams
from core.games.worrywart.text.narration import SUIT_NAMES, SUITS, WORRY_LETTERS
from core.games.worrywart.text.rulebook import NARRATION_RULES
from core.games.worrywart.text.teaching import PROTAGONIST_IDEAS, VILLAIN_IDEAS
from core.markup import Markup, tag


def pages(p: WorrywartParams) -> list[Markup]:
    deck = [
        (
            f"{SUITS[suit]} {SUIT_NAMES[suit]}",
            *(("Villain", p.villain_cards) if suit else ("Protagonist", p.protagonist_cards)),
        )
        for suit in range(p.seats)
    ]
    lists = {
        "When your suit is flipped": NARRATION_RULES,
        "Stuck Villain?": VILLAIN_IDEAS,
        "Stuck Protagonist?": PROTAGONIST_IDEAS,
    }
    aid = page(
        "Worrywart: player aid",
        table(("Suit", "Role", "Cards in the deck"), deck),
        bool(p.mercy) and tag("p", f"After {p.mercy} Villain turns in a row, the Protagonist goes without a flip."),
        bool(p.prompts) and table(("Card", "Prompt"), [(prompt.occasion, prompt.text) for prompt in p.prompts]),
        p.ending and tag("p", f"From turn {p.ending_from}, any {p.ending.occasion} gives the last line of the story."),
        [[tag("h3", title), tag("ul", [tag("li", line) for line in lines])] for title, lines in lists.items()],
        kind="aid",
    )
    sheet = page(
        "Worrywart: story sheet",
        table(("Suit", "Player", "Tally of turns"), [(suit, "", "") for suit, _, _ in deck]),
        table(
            ("Worry", "What is it?", "Tied to", "Settled?"),
            [(letter, "", "", "") for letter in WORRY_LETTERS[: p.villains]],
        ),
        kind="blank",
    )
    return [aid, sheet]
