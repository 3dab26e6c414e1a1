"""Vesuvio told to its players, with the designer's rules in their places. Its actions are in `actions.py`."""

from collections.abc import Iterator

from core.engine.clauses.amending import Amender, paragraph
from core.engine.clauses.clause import Card
from core.engine.clauses.english import capital
from core.engine.contract.booklet import Booklet, Paragraph, Step
from core.games.vesuvio.rules.house.words import MOST_AP_GAINED, MOST_BONUS, Do, Num, When
from core.games.vesuvio.rules.notation import TIERS
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.text.actions import actions, sliding
from core.games.vesuvio.text.rulebook import HANDICAPS, fixed_tiles
from core.words import counted, listed

SETUP, TURN, ERUPTION, END = "Setting up", "A turn", "The eruption", "The end"
_ORDERS = {
    "seats": "Take turns clockwise from the first player",
    "rotating": "Take turns clockwise, and start each round one player further on",
    "back_and_forth": "Go clockwise from the first player in one round, and back the other way in the next",
    "last_place_first": "Before each round, say your points, and take turns from fewest to most",
    "lowest_first": "In each round, take turns from the lowest on the mountain to the highest",
    "random": "Draw lots for the order of turns in each round",
}
_DRAFTS = {
    "pick": "Clockwise from the first player, take one card at a time",
    "snake": "Take one card at a time, clockwise from the first player and then back again,",
    "reverse": "Anticlockwise from the last player, take one card at a time",
}
_POINTS = (Do.GAIN_POINTS, Do.LOSE_POINTS)


def _equipment(p: VesuvioParams) -> str:
    each = counted(p.cards_each, "card")
    few = ", or none is left" if p.deck_size < p.cards_each * p.players else ""
    if p.draft == "random":
        return f"Shuffle the equipment, and deal it face up until everybody has {each}{few}."
    return (
        f"Shuffle the equipment, lay out {each} for each player face up, and put any others away. "
        f"{_DRAFTS[p.draft]} until everybody has {p.cards_each}{few}."
    )


def _setting_up(p: VesuvioParams, a: Amender) -> Iterator[Paragraph]:
    green, orange, _ = p.tiers
    # fmt: off
    yield paragraph(
        "mountain", SETUP, "The mountain",
        f"A trail winds up from base camp through three tiers: green (squares 1 to {green}), orange (to "
        f"{green + orange}) and red (to {p.top}).",
        p.slope_list and "The blue slopes are short cuts.",
        p.fixed and f"The board already shows {fixed_tiles(p)}.",
        f"Shuffle the tiles, and lay one face up on every {'other ' if p.fixed else ''}square.",
        "Shuffle the stones of each colour into a face-down stack.")
    yield paragraph(
        "geologists", SETUP, "The geologists",
        "Set out the starting position that is on the player aid." if p.staged
        else "Choose a first player, and put every pawn in base camp.",
        p.deck_size and not p.staged and _equipment(p),
        a.at(When.GAME_STARTS))
    # fmt: on
    yield paragraph("counters", SETUP, "Counters", a.counters(), a.at_counters())


def _a_turn(p: VesuvioParams, a: Amender) -> Iterator[Paragraph]:
    # fmt: off
    yield paragraph(
        "rounds", TURN, "Rounds",
        "You are in play until you escape or die. In a round, everybody in play takes one turn.",
        f"{_ORDERS[p.turn_order]}.",
        p.turn_order in ("last_place_first", "lowest_first") and "Tied players go clockwise from the first player.",
        a.at(When.ROUND_STARTS, When.ROUND_ENDS))
    yield paragraph(
        "action-points", TURN, "Action points",
        "You pay for what you do with action points (AP).",
        a.says(f"You get {a.number(Num.ACTION_POINTS, p.action_points)} AP each turn.",
               Num.ACTION_POINTS, unless=(Do.GAIN_AP, Do.LOSE_AP, Do.END_TURN)),
        "Pay off any AP that you owe, then spend the rest on actions, in any order.",
        "AP that you do not spend are lost." if p.unspent_ap == "lost" else "Save what you do not spend for next turn.",
        p.handicap != "none" and f"The player in seat {p.handicap_seat} may not {HANDICAPS[p.handicap]}.",
        a.at(When.TURN_STARTS, When.STOPS, When.TURN_ENDS))
    yield from actions(p, a, TURN)
    yield paragraph(
        "unfinished", TURN, "Short of AP?",
        "With at least 1 AP you may start a climb or a dig that you cannot afford.",
        "You must pay the rest before you do anything else, and it happens only then.",
        "If the square that you were climbing to has turned to lava, the step is lost.")
    # fmt: on


def _the_eruption(p: VesuvioParams, a: Amender) -> Iterator[Paragraph]:
    adds = "its value" if p.eruption_counts == "value" else "1"
    when = "At the start of every round" if p.lava_timing == "round" else "Before every turn"
    cap = f", up to {p.lava_speed_cap} at a time" if p.lava_speed_cap else ""
    # fmt: off
    yield paragraph(
        "total", ERUPTION, "The total",
        "Keep one running total for the whole table.",
        a.says(f"Each stone that anybody keeps from a dig adds {adds}.", Num.ADDED_TO_TOTAL),
        a.says("The total never falls, whatever becomes of the stones.", unless=[Do.LOWER_TOTAL]),
        a.says(f"The volcano erupts the moment that the total passes {p.eruption_threshold}.",
               When.ERUPTS, When.SETS_IT_OFF, unless=[Do.ERUPT]))
    yield paragraph(
        "lava", ERUPTION, "The lava",
        f"{when} after that, the lava advances.",
        a.says(f"It takes one square for each point by which the total is over {p.eruption_threshold}{cap}.",
               Num.LAVA_SPEED, unless=[Do.ADVANCE_LAVA]),
        "It starts on the top square, and runs down the trail and every slope at the same rate, so it can cut you off."
        if p.slope_list else "It starts on the top square, and runs down the trail.",
        "It never reaches base camp.",
        a.at(When.LAVA_ADVANCES))
    yield paragraph(
        "caught", ERUPTION, "Caught",
        a.says("You may not step onto lava, and if it reaches your square, you die.", unless=[Num.LAVA_TURNS]),
        a.at(Num.LAVA_TURNS),
        p.using(Num.LAVA_TURNS) and "If something protects you, get off the lava before that ends, or you die then.",
        a.at(When.SURVIVES_LAVA, When.DIES),
        any(each.when == "dies" and each.effect == "go_home" for each in p.in_play)
        and "Going to base camp as you die is a rescue.")
    yield from sliding(p, a, ERUPTION)
    yield paragraph(
        "escape", ERUPTION, "Escape",
        "Once the volcano has erupted, anybody who is in base camp has escaped, and takes no more turns.",
        a.at(When.ESCAPES))
    # fmt: on


def _dead_can_win(a: Amender) -> bool:
    return a.has(Num.DEAD_SHARE, Do.BANK)


def _the_end(p: VesuvioParams, a: Amender) -> Iterator[Paragraph]:
    # fmt: off
    yield paragraph(
        "scoring", END, "Scoring",
        "The game ends when nobody is left in play.",
        a.at(When.GAME_ENDS),
        "If you escaped, score your stones" + (", and the points you have gained or lost." if a.has(*_POINTS) else "."),
        a.says("A stone scores the number on its face.", Num.STONE_SCORE),
        a.says(f"The dead score nothing{' but what they banked' if a.has(Do.BANK) else ''}.", Num.DEAD_SHARE),
        a.has(Do.BANK) and "Banked stones count for you whether you live or die.",
        a.at(Num.SCORE))
    yield paragraph(
        "winning", END, "Winning",
        "The highest score wins, alive or dead, but the dead need at least 1 point." if _dead_can_win(a)
        else "Of those who escaped, the highest score wins.",
        "In a tie, the player with fewer stones wins, and a further tie is shared.",
        "If everybody dies with no points, nobody wins." if _dead_can_win(a) else "If nobody escapes, nobody wins.",
        f"If the volcano is still quiet after {p.max_rounds} rounds, call the game off.")
    # fmt: on


def _cards(p: VesuvioParams, a: Amender) -> Iterator[Paragraph]:
    if p.deck:
        copies = any(card.copies > 1 for card in p.cards) and "A second copy of a card adds nothing."
        yield paragraph("equipment", "Equipment", "", "Your cards work for you alone, and beat other rules.", copies)
    for entry in p.deck:
        assert isinstance(entry.part, Card)
        yield paragraph(f"card-{entry.key}", "Equipment", capital(entry.name), a.card(entry.part))


def _fine_print(p: VesuvioParams, a: Amender) -> Iterator[Paragraph]:
    own = [clause for entry in p.own_entries for clause in entry.rows.values() if clause.simulated]
    leading = any({"leader", "last", "leading", "trailing"} & {each.whom, *each.asks} for each in own)
    if any(clause.when for clause in own):
        # fmt: off
        yield paragraph(
            "fine-print", "Fine print", "When named rules meet",
            "First see which of them apply, and to whom. Then carry them out in the order printed, cards last.",
            "Draw lots if it matters who acts first.",
            "What one does sets off no other, unless it raises a counter or brings about the eruption, an escape, a "
            "death, or a first visit to a tier or the summit.",
            leading and "To settle who leads, everybody says their points as each round ends.",
            a.has(Do.GAIN_AP) and f"AP gained out of turn wait for your next, up to {MOST_AP_GAINED}.",
            a.has(Do.LOSE_AP) and "You owe any AP that you cannot pay.",
            a.has(*_POINTS) and f"Rules give you at most {MOST_BONUS} points in a game, and no score is under 0.",
            a.has(Do.DRAW, Do.DRAW_HIGHER) and "Stones dug for free go on the total.",
            a.has(Do.MOVE_UP, Do.MOVE_DOWN)
            and "A pawn that a rule moves keeps to its path, stops short of lava, and loses any unfinished action.")
        # fmt: on


def _components(p: VesuvioParams) -> list[str]:
    stacks = {tier: sum(kind.copies for kind in stack) for tier, stack in zip(TIERS, p.stacks, strict=True)}
    kinds = {"mine": p.mines_1 + p.mines_2 + p.mines_4, "rift": p.rifts}
    tiles = [*(counted(count, kind) for kind, count in kinds.items() if count), f"{p.dirt} dirt"]
    fixed = f" ({len(p.fixed)} printed on the board)" if p.fixed else ""
    return [
        "The mountain board",
        f"{counted(p.squares, 'tile')}, with lava on the back: {listed(tiles)}{fixed}",
        f"{counted(sum(stacks.values()), 'stone card')}: {listed(f'{n} {tier}' for tier, n in stacks.items() if n)}",
        *([counted(p.deck_size, "equipment card")] if p.deck_size else []),
        "A pawn for each player",
        "A score sheet and a pencil",
        *(["A die"] if any(each.die or each.chance < 100 for each in p.in_play) else []),
    ]


def booklet(p: VesuvioParams) -> Booklet:
    a = Amender(p)
    paragraphs = [*_setting_up(p, a), *_a_turn(p, a), *_the_eruption(p, a), *_the_end(p, a), *_cards(p, a)]
    winning = "the most points wins, dead or alive" if _dead_can_win(a) else "the richest survivor wins"
    erupts = f"past {p.eruption_threshold} it erupts{', if not before' if a.has(Do.ERUPT) else ''}"
    return Booklet(
        pitch="Dig a volcano for gems. Every stone you take brings the eruption closer.",
        goal="You are geologists, digging a volcano for stones, and every one that you keep brings the eruption "
        f"closer. When it comes, race the lava back to base camp: {winning}.",
        components=_components(p),
        steps=[
            Step(
                "Climb",
                "Spend action points to go up the trail" + (", or cut across by a slope." if p.slope_list else "."),
            ),
            Step("Dig", f"Draw stones at the mines. They all go on one total, and {erupts}."),
            Step("Run", f"Beat the lava down to base camp. {capital(winning)}."),
        ],
        paragraphs=[*paragraphs, *a.the_rest("More rules"), *_fine_print(p, a)],
    )
