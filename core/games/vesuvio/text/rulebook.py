"""Vesuvio's rules in words, under the current settings."""

from core.engine.clauses.english import capital
from core.engine.clauses.records import LONGEST_GAME
from core.engine.contract.game import Ruling
from core.games.vesuvio.rules.house.words import MOST_AP_GAINED, MOST_BONUS, Num, When
from core.games.vesuvio.rules.notation import DIRT, RIFT, TIERS, read_fixed
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.rules.special import SPECIAL_COST
from core.words import counted, listed

ABSENT = "Not in this game."
HANDICAPS = {"slopes": "use slopes", "red": "enter the red tier", "cheer": "cheer", "hinder": "hinder"}
_DRAFTS = {
    "pick": "Pick in seat order until each has {}.",
    "random": "Deal {} to each player (a house rule).",
    "snake": "Pick in seat order, then in reverse, until each has {} (a house rule).",
    "reverse": "Pick in reverse seat order until each has {} (a house rule).",
}
ORDERS = {
    "seats": "Players go in seat order",
    "rotating": "Each round starts one seat further on",
    "back_and_forth": "Rounds go up the seats and down them by turns",
    "last_place_first": "Each round, players say their points, and go in order from fewest to most",
    "lowest_first": "Each round, players go in order from lowest on the mountain to highest",
    "random": "Each round, the order of play is drawn by lot",
}


_OWN_RULES = Ruling(
    "V21",
    "house",
    "How the designer's rules work",
    "At each moment, first see which of them apply, and to whom, and then carry them out in the order listed, house "
    "rules before cards. Where it matters which player acts first, draw lots. Stones and cards that change hands "
    "arrive when everybody has given theirs. What a rule does sets off no other, unless it raises a counter or brings "
    "about the eruption, an escape, a death, or a first visit to a tier or the summit. Players who escape or die "
    "together are not yet counted among those who have. Points reach anybody who can still score. All else touches "
    "only players in play, except at a player's own escape or death and when the game ends. Going to base camp as you "
    "die is a rescue. Who is in the lead or last is settled by everybody saying their points as each round ends. AP "
    "gained out of turn are added to your next turn, and AP that you cannot pay become debt. Rules can give you at "
    f"most {MOST_AP_GAINED} AP from one of your turns to the next, and {MOST_BONUS} points in a game. No score is "
    "under 0, and no step, slide or dig costs under 1 AP. Stones dug for free go on the total. A pawn that a rule "
    "moves keeps to its trail or slope, stops short of lava, and loses any unfinished action.",
)


def _when(condition: object, text: str) -> str:
    return f" {text}" if condition else ""


def _cards(p: VesuvioParams, *numbers: Num) -> str:
    """The author's cards that change these numbers. The designer's own have rulings of their own."""
    return "".join(f" {capital(each.name)}: {p.describe(each.part)}" for each in p.using(*numbers) if each.written)


def equipment_in_words(p: VesuvioParams) -> str:
    if not p.deck_size:
        return "There is no equipment."
    if p.staged:
        return "There is no draft."
    cards, spare = counted(p.deck_size, "equipment card"), p.deck_size - p.cards_each * p.players
    laid = f"Remove {spare} of the {cards} at random." if spare > 0 else f"Lay out the {cards}."
    copies = [f"{card.copies} × {card.name}" for card in p.cards if card.copies > 1]
    short = _when(spare < 0, "There are too few for that, so stop when none is left.")
    return f"{laid} {_DRAFTS[p.draft].format(p.cards_each)}{short}" + _when(
        copies, f"The deck has {listed(copies)}; a second copy in your hand adds nothing."
    )


def _times(rate: int) -> str:
    """AP for a stone in a Cheer."""
    return {0: "no AP", 1: "as many AP as it is worth"}.get(rate, f"{rate} AP for each point that it is worth")


def fixed_tiles(p: VesuvioParams) -> str:
    tiles = {DIRT: "dirt", RIFT: "a rift"}
    fixed = read_fixed(p.fixed_tiles).items()
    return listed(f"{tiles.get(tile, f'a mine marked {tile}')} on square {label}" for label, tile in fixed)


def slide_in_words(p: VesuvioParams) -> str:
    squares = {1: "one slope square", 2: "one or two slope squares"}.get(
        p.slide_reach, f"up to {p.slide_reach} slope squares"
    )
    stones = {0: "nothing", 1: "a random stone"}.get(p.slide_drops, f"{p.slide_drops} random stones")
    return f"down {squares}, and you drop {stones}"


def mines_in_words(p: VesuvioParams) -> str:
    return listed(f"{mine.cost} AP for {counted(mine.stones, 'stone')} on a {tile}" for tile, mine in p.yields.items())


def _set_up(p: VesuvioParams) -> list[Ruling]:
    green, orange, _ = p.tiers
    start = "from a staged position" if p.staged else "in base camp"
    slopes = listed(f"{counted(n, 'square')} from {foot} to {head}" for foot, head, n in p.slope_list)
    stacks = " ".join(
        f"{tier.title()}: {listed(f'{kind.copies} × {kind.called(tier)} ({kind.worth})' for kind in stack) or 'none'}."
        for tier, stack in zip(TIERS, p.stacks, strict=True)
    )
    # fmt: off
    return [
        Ruling("V1", "inferred", "The trail",
             f"The trail winds from base camp to square {p.top}: green 1–{green}, orange {green + 1}–{green + orange}, "
             f"red {green + orange + 1}–{p.top}. Pawns may share a square. You are in play until you die or escape. "
             "The post's picture of the board is lost, so this layout is Playbench's."),
        Ruling("V2", "settled", "Slopes",
             f"Slopes are short cuts of extra squares: {slopes}. Each square has the tier of the trail it is level "
             "with. The post gives two slopes, of 2 and 4 squares, and does not say where they run."
             if slopes else "This mountain has no slopes."),
        Ruling("V3", "written", "Tiles and stones",
             f"Shuffle the tiles and lay one face up on every square: {p.dirt} dirt, {counted(p.rifts, 'rift')}, and "
             f"mines marked 1 ({p.mines_1}), 2 ({p.mines_2}) and 4 ({p.mines_4})."
             + _when(p.fixed, f"Before shuffling, place {fixed_tiles(p)} (a house rule).")
             + f" Shuffle each tier's stack of stones. {stacks} The post fixes one sapphire, one orange rock and one "
             "Scroll, and a comment says about 15 cards a stack. It gives no other counts."),
        Ruling("V4", "written", "Players and equipment",
             f"A game for {counted(p.players, 'player')}, starting {start}. {equipment_in_words(p)} Stones in hand are "
             "private; their number and colour, and the running total, are public (inferred)."),
    ]
    # fmt: on


def _turns(p: VesuvioParams) -> list[Ruling]:
    unspent = (
        "lose any that you do not spend (inferred: the post can also be read as saving them)"
        if p.unspent_ap == "lost"
        else "save any that you do not spend for your next turn (one reading of the post)"
    )
    # fmt: off
    cheer = (
        f"Cheer a player {'anywhere' if p.cheer_range == 'any' else 'on your square'} who holds a stone. They cannot "
        f"refuse: they pick a stone, hand it to you, and at once spend {_times(p.cheer_gift)}. You lose "
        f"{'that many' if p.cheer_cost == p.cheer_gift > 0 else _times(p.cheer_cost)}. Nobody cheers from or into base "
        "camp. Gifted AP go to an unfinished action first, never to debt, and are lost if unspent. House limits: you "
        "need 1 AP, you cheer once a turn, and never with gifted AP." + _cards(p, Num.CHEER_COST, Num.CHEER_BONUS)
    )
    hinder = (
        f"Straight after a step or slide onto another player's square (not base camp), you may pay {p.hinder_cost} AP "
        f"to make one player there owe {p.hinder_debt}."
        + _cards(p, Num.SIEVE_STONES)
    )
    return [
        Ruling("V5", "settled", "Your turn",
             ORDERS[p.turn_order] + ("." if p.turn_order == "seats" else " (a house rule; a tie goes by seat).")
             + f" You get {p.action_points} action points (AP), and {unspent}. AP that you owe come off first, and can "
             "cost whole turns."
             + _when(p.handicap != "none",
                     f"Seat {p.handicap_seat} may not {HANDICAPS.get(p.handicap)} (a house rule).")
             + _when(p.using(When.SPECIAL_ACTION),
                     f"A special action (a house rule) costs {SPECIAL_COST} AP. Each card's can be taken once a turn, "
                     "and so can the house rules', which all go off together.")),
        Ruling("V6", "settled", "Unfinished actions",
             "With at least 1 AP you may start a climb or dig that costs more than you have. You pay the rest before "
             "doing anything else, cannot cancel it, and get the result when it is paid. A step to a square that has "
             "meanwhile turned to lava is lost."),
        Ruling("V7", "settled", "Climb",
             f"Move one square up or down: {p.trail_cost} AP onto the trail or base camp, {p.slope_cost} AP onto a "
             "slope. No step costs less than 1."
             + _when(p.using(Num.SLOPE_COST), "Slope steps in a row go in pairs, even from one turn to the next, "
                                              "unless a rift or another action comes between.")
             + _cards(p, Num.SLOPE_COST)),
        Ruling("V8", "inferred", "Rifts",
             f"A step {'off' if p.rift_charged == 'leaving' else 'onto'} a rift costs {p.rift_cost} AP instead."
             + _cards(p, Num.RIFT_COST)),
        Ruling("V9", "written", "Mine",
             f"On a mine, pay AP and draw from that tier's stack, or take what is left: {mines_in_words(p)}. You may "
             "dig after the eruption too."
             + _when(p.two_mine_choice, "On a 2, draw one more and then discard one.")
             + (f" A mine turns to dirt after {counted(p.mine_uses, 'dig')} (a house rule)." if p.mine_uses
                else " Mines never run out (inferred).")),
        Ruling("V10", "inferred", "The mining pick",
             "Declare the pick as you start to dig. You may discard any of the stones just drawn; discards leave the "
             "game and count for nothing." + _cards(p, Num.PICK_STONES)
             if p.using(Num.PICK_STONES) else ABSENT),
        Ruling("V11", "settled", "Cheer", cheer if p.cheer else ABSENT),
        Ruling("V12", "settled", "Hinder", hinder if p.hinder else ABSENT),
    ]
    # fmt: on


def _eruption(p: VesuvioParams) -> list[Ruling]:
    total = "value of all the" if p.eruption_counts == "value" else "number of"
    timing = (
        "At the start of each later round" if p.lava_timing == "round" else "Before every later turn, even one lost"
    )
    walking = (
        "You may still walk down, and drop nothing (inferred: the post can also be read as every way down a slope "
        "dropping stones)."
        if p.stones_drop_on == "slides"
        else "You may still walk, but each step down onto a slope drops as much as a slide (one reading of the post)."
    )
    # fmt: off
    return [
        Ruling("V13", "settled", "The eruption",
             f"The total is the {total} stones ever kept from a mine. Burnt ones still count, and so do dropped and "
             f"carried-off ones (inferred). The moment it passes {p.eruption_threshold}, the volcano erupts."),
        Ruling("V14", "inferred", "The lava's speed",
             f"{timing}, the lava advances by the total minus {p.eruption_threshold}."
             + _when(p.lava_speed_cap, f"It never advances more than {p.lava_speed_cap} at once (a house rule).")),
        Ruling("V15", "settled", "The lava's path",
             "Lava starts on the top square and runs down the trail and every slope at the same rate, so it can cut "
             "the trail below you. It removes tiles, and never reaches base camp. Nobody steps onto lava."),
        Ruling("V16", "settled", "Caught",
             "If the lava reaches you, you are dead, and your stones are lost." + _cards(p, Num.LAVA_TURNS)
             + _when(p.using(Num.LAVA_TURNS), "Protection runs out as your own turn ends, and if you are still on lava "
                                              "then, you die.")),
        Ruling("V17", "settled", "Slide",
             f"After the eruption, {p.slide_cost} AP slides you {slide_in_words(p)}. A slide cannot start on a rift or "
             f"pass over one{', or end on one' if p.rift_charged == 'entering' else ''}. {walking}"
             + _cards(p, Num.STONES_SAVED) if p.slope_list else ABSENT),
        Ruling("V18", "inferred", "Escape", "Once the volcano has erupted, anyone in base camp has escaped."),
        Ruling("V19", "settled", "Winning",
             "The game ends when nobody is in play. Of those who escaped, most points wins, then fewest stones; a "
             "further tie is shared. If nobody escaped, nobody wins."),
        Ruling("V20", "house", "A stall",
             f"With no eruption after {p.max_rounds} rounds, the game has stalled: no winner and no scores. So has "
             f"one that takes {LONGEST_GAME:,} moves."),
    ]
    # fmt: on


def rulebook(p: VesuvioParams) -> list[Ruling]:
    own = [_OWN_RULES] if any(entry.simulated for entry in p.own_entries) else []
    return [*_set_up(p), *_turns(p), *_eruption(p), *own]
