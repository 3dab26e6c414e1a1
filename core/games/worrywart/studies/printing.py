"""Worrywart's player aid and story sheet, and its cards if they are needed."""

from typing import cast

from core.engine.contract.design import Design
from core.formats.kit import aid, bullets, page, pieces
from core.formats.paper import table
from core.games.worrywart.rules.params import WorrywartParams
from core.games.worrywart.text.narration import SUIT_NAMES, SUITS, WORRY_LETTERS
from core.games.worrywart.text.rulebook import NARRATION_RULES
from core.games.worrywart.text.teaching import PROTAGONIST_IDEAS, VILLAIN_IDEAS
from core.markup import Markup, tag
from core.words import RANKS

PACK_SUITS = 4


def _cards(p: WorrywartParams) -> list[Markup]:
    """The deck to cut out, if it has suits or Hearts that one pack lacks."""
    if p.seats <= PACK_SUITS and p.protagonist_cards <= len(RANKS):
        return []
    sizes = [p.protagonist_cards, *[p.villain_cards] * p.villains]
    faces = [RANKS[rank % len(RANKS)] + SUITS[suit] for suit, size in enumerate(sizes) for rank in range(size)]
    return [page("The deck", pieces("card", faces))]


def pages(design: Design) -> list[Markup]:
    p = cast(WorrywartParams, design.params)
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
    player_aid = aid(
        p,
        table(("Suit", "Role", "Cards in the deck"), deck),
        bool(p.mercy) and tag("p", f"After {p.mercy} Villain turns in a row, the Protagonist goes without a flip."),
        bool(p.prompts) and table(("Card", "Prompt"), [(prompt.occasion, prompt.text) for prompt in p.prompts]),
        p.ending and tag("p", f"From turn {p.ending_from}, any {p.ending.occasion} gives the last line of the story."),
        [[tag("h3", title), bullets(*lines)] for title, lines in lists.items()],
    )
    sheet = page(
        "Story sheet",
        table(("Suit", "Player", "Tally of turns"), [(suit, "", "") for suit, _, _ in deck]),
        table(
            ("Worry", "What is it?", "Tied to", "Settled?"),
            [(letter, "", "", "") for letter in WORRY_LETTERS[: p.villains]],
        ),
        kind="blank roomy",
    )
    return [player_aid, sheet, *_cards(p)]
