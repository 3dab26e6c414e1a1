"""Worrywart's rules in words, under the current settings."""

from collections.abc import Iterator

from core.engine.contract.game import Ruling
from core.games.worrywart.rules.params import WorrywartParams
from core.games.worrywart.text.narration import SUIT_NAMES
from core.words import counted, listed

NARRATION_RULES = ("Add just one new fact.", "Build on the opening Worries.", "Everything said so far is true.")


def _designers(p: WorrywartParams) -> Iterator[Ruling]:
    if p.prompts:
        prompts = " ".join(f"{prompt.occasion}: “{prompt.text}”" for prompt in p.prompts)
        yield Ruling("W10", "designer", "Prompts", f"On these cards, work the prompt into your line. {prompts}")
    if p.ending:
        when = f" on turn {p.ending_from} or later" if p.ending_from > 1 else ""
        last = "its narrator tells the last line. Flip no more, and agree on how the story has ended."
        yield Ruling("W11", "designer", "The last card", f"When any {p.ending.occasion} is flipped{when}, {last}")


def rulebook(p: WorrywartParams) -> list[Ruling]:
    invented = f" {listed(SUIT_NAMES[4 : p.seats])}: invented, for this table." if p.villains > 3 else ""
    mercy = f"After {counted(p.mercy, 'Villain turn')} in a row, the Protagonist takes the next turn without a flip."
    # fmt: off
    return [
        Ruling("W1", "written", "Roles",
             f"Together you are the thoughts of a worrywart who cannot sleep. Each of the {p.seats} players gets a "
             "suit at random. Hearts is the Protagonist, who soothes. The rest are Villains, who make things worse."),
        Ruling("W2", "written", "Opening Worries",
             "Each Villain opens with one Worry, unrelated to the others. Openings do not count as turns (inferred)."),
        Ruling("W3", "written", "A turn",
             f"Shuffle a deck of {counted(p.protagonist_cards, 'Heart')} and {p.villain_cards} of each other suit. "
             "Flip and discard the top card. Whoever has its suit narrates, even twice running."),
        Ruling("W4", "written", "Narrating", " ".join(NARRATION_RULES)),
        Ruling("W5", "written", "Tying and settling",
             "The Protagonist may tie Worries together, and settle them at once."),
        Ruling("W6", "written", "The end",
             "The game ends when you all agree that every Worry has closed happily, or agree to stop or start again."),
        Ruling("W7", "inferred", "Going on", "Shuffle an empty deck whole. By agreement, a settled Worry may reopen."),
        Ruling("W8", "house", "Other table sizes", f"Any number of players uses one suit each.{invented}"),
        Ruling("W9", "house", "Mercy", mercy if p.mercy else "Off: the Protagonist waits for a Heart, however long."),
        *_designers(p),
    ]
    # fmt: on
