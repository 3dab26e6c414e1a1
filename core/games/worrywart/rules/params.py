"""Worrywart's settings."""

from core.engine.contract.params import Params, setting

DECK, MODEL = "The deck", "The story model (a what-if)"


class WorrywartParams(Params):
    # fmt: off
    turns: int = setting(
        30, "Turns in a sitting", "The length of a simulated sitting. A game at the table has no fixed length.",
        rule="W6", group=DECK, low=1, high=520, key=True)
    protagonist_cards: int = setting(
        13, "Protagonist's cards", "Hearts in the deck.", rule="W3", group=DECK, low=1, high=26, key=True)
    villain_cards: int = setting(
        13, "Each Villain's cards", "Cards in each Villain's suit.", rule="W3", group=DECK, low=1, high=13)
    villains: int = setting(
        3, "Villains", "The post has three. Any beyond that get invented suits.", rule="W8", group=DECK, low=1, high=6)
    mercy: int = setting(
        0, "Mercy", "After this many Villain turns in a row, the Protagonist goes next. 0 means no mercy.",
        rule="W9", group=DECK, low=0, high=12, mild=8, role="house", key=True)
    merge_chance: float = setting(
        0.25, "Chance to tie two Worries", "A guess: how often the Protagonist ties two open threads into one.",
        rule="W5", group=MODEL, low=0.0, high=1.0, step=0.05, role="model")
    settle_chance: float = setting(
        0.5, "Chance to settle one", "A guess: how often the Protagonist, having tied none, settles a thread.",
        rule="W5", group=MODEL, low=0.0, high=1.0, step=0.05, role="model")
    reopen_chance: float = setting(
        0.2, "Chance to reopen one", "A guess: how often a Villain reopens a settled thread.",
        rule="W7", group=MODEL, low=0.0, high=1.0, step=0.05, role="model")
    # fmt: on

    @property
    def seats(self) -> int:
        return self.villains + 1
