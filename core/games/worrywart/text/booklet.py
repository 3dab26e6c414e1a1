"""Worrywart told to its players, with the designer's rules in their places."""

from collections.abc import Iterator

from core.engine.clauses.amending import Amender, paragraph
from core.engine.contract.booklet import Booklet, Paragraph, Step
from core.games.worrywart.rules.params import WorrywartParams
from core.games.worrywart.text.narration import SUIT_NAMES
from core.words import counted, listed

SETUP, TURN, END = "Setting up", "A turn", "The end"


def _setting_up(p: WorrywartParams) -> Iterator[Paragraph]:
    # fmt: off
    yield paragraph(
        "roles", SETUP, "Roles",
        "Give each player a suit at random, and make sure that somebody has Hearts.",
        "Hearts is the Protagonist, the voice that soothes. Everybody else is a Villain, and makes things worse.")
    yield paragraph(
        "deck", SETUP, "The deck",
        f"Shuffle together {counted(p.protagonist_cards, 'Heart')} and {counted(p.villain_cards, 'card')} of each "
        "Villain's suit, and put them face down.",
        p.seats > 4 and f"Beyond the usual four suits, use {listed(SUIT_NAMES[4 : p.seats])}, from the kit.")
    yield paragraph(
        "worries", SETUP, "The opening Worries",
        "Each Villain says one Worry that keeps the worrywart awake, such as “Did I leave the gate open?”",
        "The Worries should have nothing to do with each other.")
    # fmt: on


def _a_turn(p: WorrywartParams) -> Iterator[Paragraph]:
    flip = "Flip the top card."
    if p.mercy:
        flip = (
            f"After {counted(p.mercy, 'Villain turn')} in a row, the Protagonist speaks next, with no flip. "
            "Otherwise, flip the top card."
        )
    # fmt: off
    yield paragraph(
        "flip", TURN, "Flip",
        flip,
        "Whoever has its suit speaks, even if they have only just spoken.",
        "When the deck runs out, shuffle all of it again.")
    yield paragraph(
        "speak", TURN, "Speak",
        "Add one new fact to the story, and build on the opening Worries.",
        "Everything that anybody has said is true, so never contradict it.")
    yield paragraph(
        "prompts", TURN, "Prompts",
        p.prompts and "On these cards, work the prompt into your line.",
        *(f"{prompt.occasion}: “{prompt.text}”" for prompt in p.prompts))
    yield paragraph(
        "settle", TURN, "Tie and settle",
        "The Protagonist may tie Worries together, so that one happy turn of events settles them all.",
        "A Worry is settled when everybody agrees that it has ended well.",
        "If everybody agrees, a Villain's line may reopen one.")
    # fmt: on


def _the_end(p: WorrywartParams) -> Paragraph:
    when = f" on turn {p.ending_from} or later" if p.ending_from > 1 else ""
    # fmt: off
    return paragraph(
        "end", END, "Sweet dreams",
        "When every Worry is settled, the worrywart falls asleep, and you have all won.",
        p.ending and f"The story also ends when any {p.ending.occasion} is flipped{when}: its player tells the last "
                     "line, and you agree on how things have turned out.",
        "You may agree to stop, or to start again, at any time.")
    # fmt: on


def booklet(p: WorrywartParams) -> Booklet:
    a, cards = Amender(p), p.protagonist_cards + p.villains * p.villain_cards
    whole_pack = (p.villains, p.protagonist_cards, p.villain_cards) == (3, 13, 13)
    deck = (
        f"{counted(cards, 'card')}: {counted(p.protagonist_cards, 'Heart')}, and {p.villain_cards} of each other suit"
    )
    return Booklet(
        pitch="It is 3 am, and you are the voices in somebody's head. Only one of you wants them to sleep.",
        goal="Together you are the thoughts of a worrywart who cannot sleep, and you tell their story a line at a "
        "time. The Villains pile on the Worries, and the Protagonist tries to bring every one to a happy end.",
        components=["A deck of 52 playing cards" if whole_pack else deck, "Paper and a pencil, to note the Worries"],
        steps=[
            Step("Worry", "Each Villain opens with one small thing that keeps the worrywart awake."),
            Step("Flip", "Turn up a card. Whoever has its suit adds one fact, and it is true from then on."),
            Step("Soothe", "The Protagonist ties the Worries together and settles them, until sleep comes."),
        ],
        paragraphs=[*_setting_up(p), *_a_turn(p), _the_end(p), *a.the_rest("More rules")],
    )
