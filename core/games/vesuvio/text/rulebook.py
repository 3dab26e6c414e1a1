"""Vesuvio's rules in words, under the current settings."""

from core.engine.contract.game import Ruling
from core.games.vesuvio.rules.notation import TIERS
from core.games.vesuvio.rules.params import VesuvioParams
from core.words import counted, listed

_HANDICAPS = {"slopes": "use slopes", "red": "enter the red tier", "cheer": "cheer", "hinder": "hinder"}


def rulebook(p: VesuvioParams) -> list[Ruling]:
    green, orange, _ = p.tiers
    slopes = listed(f"{counted(n, 'square')} from {foot} to {head}" for foot, head, n in p.slope_list)
    stacks = " ".join(
        f"{tier.title()}: {listed(f'{kind.copies} × {kind.called(tier)} ({kind.worth})' for kind in stack) or 'none'}."
        for tier, stack in zip(TIERS, p.stacks, strict=True)
    )

    def gear(text: str) -> str:
        return f" {text}" if p.equipment else ""

    def when(condition: object, text: str) -> str:
        return f" {text}" if condition else ""

    draft = "Pick in seat order until each has 2." if p.draft == "pick" else "Deal 2 to each player (a house rule)."
    removed = f"Remove {8 - 2 * p.players} of the 8 equipment cards at random. " if p.players < 4 else ""
    equipment = f"{removed or 'Lay out the 8 equipment cards. '}{draft}" if p.equipment else "There is no equipment."
    total = "value of all the" if p.eruption_counts == "value" else "number of"
    timing = (
        "At the start of each later round" if p.lava_timing == "round" else "Before every later turn, even one lost"
    )
    suit_wearer = "the cheered player's" if p.bright_suit == "cheered" else "your"
    # fmt: off
    cheer = (
        f"Cheer a player {'anywhere' if p.cheer_range == 'any' else 'on your square'} who holds a stone. They cannot "
        "refuse: they pick a stone, hand it to you, and at once spend as many AP as it is worth. You lose that many."
        + gear(f"With your rope, you lose 1 less for every 3. With {suit_wearer} bright suit, they gain 1 more.")
        + " Nobody cheers from or into base camp. Gifted AP go to an unfinished action first, never to debt, and are "
        "lost if unspent. House limits: you need 1 AP, you cheer once a turn, and never with gifted AP."
    )
    hinder = (
        "Straight after a step or slide onto another player's square (not base camp), you may pay 1 AP to make one "
        "player there owe 2." + gear("With the sieve, you may instead pay 2 AP and take a random stone from them.")
    )
    return [
        Ruling("V1", "inferred", "The trail",
             f"The trail winds from base camp to square {p.top}: green 1–{green}, orange {green + 1}–{green + orange}, "
             f"red {green + orange + 1}–{p.top}. Pawns may share a square. You are in play until you die or escape. "
             "The post's picture of the board is lost, so this layout is Playbench's."),
        Ruling("V2", "inferred", "Slopes",
             f"Slopes are short cuts of extra squares: {slopes}. Each square has the tier of the trail it is level "
             "with." if slopes else "This mountain has no slopes."),
        Ruling("V3", "written", "Tiles and stones",
             f"Shuffle the tiles and lay one face up on every square: {p.dirt} dirt, {counted(p.rifts, 'rift')}, and "
             f"mines marked 1 ({p.mines_1}), 2 ({p.mines_2}) and 4 ({p.mines_4}). Shuffle each tier's stack of stones. "
             f"{stacks} The post fixes none of these counts."),
        Ruling("V4", "written", "Players and equipment",
             f"A game for {counted(p.players, 'player')}, starting in base camp. {equipment} Stones in hand are "
             "private; their number and colour, and the running total, are public (inferred)."),
        Ruling("V5", "written", "Your turn",
             f"Players go in seat order. You get {p.action_points} action points (AP), and lose any that you do not "
             "spend. AP that you owe come off first, and can cost whole turns."
             + when(p.handicap != "none",
                    f"Seat {p.handicap_seat} may not {_HANDICAPS.get(p.handicap)} (a house rule).")),
        Ruling("V6", "mixed", "Unfinished actions",
             "With at least 1 AP you may start a climb or dig that costs more than you have. You pay the rest before "
             "doing anything else, cannot cancel it, and get the result when it is paid. A step to a square that has "
             "meanwhile turned to lava is lost."),
        Ruling("V7", "mixed", "Climb",
             "Move one square up or down: 1 AP onto the trail or base camp, 2 AP onto a slope."
             + gear("With the ice pick, a slope step straight after a 2 AP slope step costs 1, even next turn.")),
        Ruling("V8", "inferred", "Rifts",
             f"A step {'off' if p.rift_charged == 'leaving' else 'onto'} a rift costs {p.rift_cost} AP instead."
             + gear(f"With the 10-foot pole it costs {p.rift_cost - 1}.")),
        Ruling("V9", "written", "Mine",
             "On a mine, pay its number and draw 1 stone from that tier's stack (2 on a 4), or what is left. You may "
             "dig after the eruption too."
             + when(p.two_mine_choice, "On a 2, draw two and keep one.")
             + (f" A mine turns to dirt after {counted(p.mine_uses, 'dig')} (a house rule)." if p.mine_uses
                else " Mines never run out (inferred).")),
        Ruling("V10", "inferred", "The mining pick",
             "Declare the pick as you start to dig. For 1 AP more, draw one more stone, then discard one of those just "
             "drawn. Discards leave the game and count for nothing." if p.equipment else "Not in this game."),
        Ruling("V11", "mixed", "Cheer", cheer if p.cheer else "Not in this game."),
        Ruling("V12", "mixed", "Hinder", hinder if p.hinder else "Not in this game."),
        Ruling("V13", "written", "The eruption",
             f"The total is the {total} stones ever kept from a mine, even if later lost. The moment it passes "
             f"{p.eruption_threshold}, the volcano erupts."),
        Ruling("V14", "inferred", "The lava's speed",
             f"{timing}, the lava advances by the total minus {p.eruption_threshold}."
             + when(p.lava_speed_cap, f"It never advances more than {p.lava_speed_cap} at once (a house rule).")),
        Ruling("V15", "mixed", "The lava's path",
             "Lava starts on the top square and runs down the trail and every slope at the same rate, so it can cut "
             "the trail below you. It removes tiles, and never reaches base camp. Nobody steps onto lava."),
        Ruling("V16", "mixed", "Caught",
             "If the lava reaches you, you are dead, and your stones are lost."
             + gear("The lava suit works once: you live, and may cross lava until your next turn ends. If you are "
                    "still on it then, you die.")),
        Ruling("V17", "mixed", "Slide",
             "After the eruption, 1 AP slides you down one or two slope squares, and you drop a random stone. A slide "
             "cannot start on a rift or pass over one"
             + (", or end on one." if p.rift_charged == "entering" else ".")
             + gear(f"Big pockets save the first stone that would drop in each {p.big_pockets}.")),
        Ruling("V18", "inferred", "Escape", "Once the volcano has erupted, anyone in base camp has escaped."),
        Ruling("V19", "mixed", "Winning",
             "The game ends when nobody is in play. Of those who escaped, most points wins, then fewest stones; a "
             "further tie is shared. If nobody escaped, nobody wins."),
        Ruling("V20", "house", "A stall",
             f"With no eruption after {p.max_rounds} rounds, the game has stalled: no winner and no scores."),
    ]
    # fmt: on
