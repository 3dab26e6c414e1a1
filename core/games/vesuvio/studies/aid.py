"""Vesuvio's player aid and score sheet. They show only what this design has."""

from math import ceil
from typing import Any

from core.analysis.summary import simulate
from core.engine.contract.design import Design
from core.engine.running.runner import Run
from core.formats.kit import aid, bullets, but_see, by_seat, own_rows, own_rules_using, page
from core.formats.paper import table
from core.games.vesuvio.rules.board import mountain
from core.games.vesuvio.rules.house.words import Do, Num, When
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.rules.special import SPECIAL_COST
from core.games.vesuvio.rules.staging import Position
from core.games.vesuvio.text.actions import has_rifts
from core.games.vesuvio.text.rulebook import HANDICAPS, ORDERS, equipment_in_words, slide_in_words
from core.limits import GAMES
from core.markup import Markup, tag
from core.words import counted, listed

TRIAL_GAMES, FEWEST_ROUNDS = 200, 6
FLIGHT = 6  # rounds that a game may go on for after an eruption in its last round
Action = tuple[str, Any, Any]  # its name, its cost and what happens


def _with(p: VesuvioParams, power: Num) -> str:
    return listed((f"the {entry.name}" if entry.held else f"“{entry.name}”" for entry in p.using(power)), "or")


def _moving(p: VesuvioParams) -> list[Action]:
    steps = (Num.STEP_COST, When.STEPS)
    found: list[Action] = [
        ("Climb", p.trail_cost, ["One square up or down the trail.", but_see(p, Num.TRAIL_COST, *steps)])
    ]
    if p.slope_list:
        drops = ""
        if p.stones_drop_on == "any_descent":
            drops = " After the eruption, a step down drops as much as a slide."
        found.append(
            ("Climb a slope", p.slope_cost, [f"Onto a slope square.{drops}", but_see(p, Num.SLOPE_COST, *steps)])
        )
        slides = but_see(p, Num.SLIDE_COST, Num.SLIDE_REACH, Num.SLIDE_DROPS, Num.STONES_SAVED, When.SLIDES, When.DROPS)
        rifts = f" Not from{', onto' if p.rift_charged == 'entering' else ''} or over a rift." if has_rifts(p) else ""
        found.append(("Slide", p.slide_cost, [f"After the eruption: {slide_in_words(p)}.{rifts}", slides]))
    if has_rifts(p):
        name = f"Step {'off' if p.rift_charged == 'leaving' else 'onto'} a rift"
        found.append((name, p.rift_cost, ["In place of the usual cost.", but_see(p, Num.RIFT_COST, *steps)]))
    return found


def _digging(p: VesuvioParams) -> list[Action]:
    found: list[Action] = []
    for tile, (cost, kept, spare) in p.yields.items():
        if p.tile_counts[tile] or (tile == 1 and p.using(Do.MAKE_MINE)):
            draw = f"Draw {counted(kept + spare, 'stone')} from this tier{f', and keep {kept}' if spare else ''}."
            more = but_see(p, Num.DIG_COST, Num.DIG_STONES, Num.DIG_CHOICE, When.DIGS, When.KEEPS)
            found.append((f"Dig on a {tile}", cost, [draw, more]))
    if found and p.using(Num.PICK_STONES):
        text = f"With {_with(p, Num.PICK_STONES)}: draw more, then discard as many."
        found.append(("Dig with the pick", f"+{p.pick_cost}", [text, but_see(p, Num.PICK_COST)]))
    return found


def _meddling(p: VesuvioParams) -> list[Action]:
    found: list[Action] = []
    if p.cheer and p.players > 1:
        whom = "Any player" if p.cheer_range == "any" else "A player on your square"
        text = f"{whom} hands you a stone, and at once spends {p.cheer_gift} AP for each point. Once a turn."
        more = but_see(p, Num.CHEER_COST, Num.CHEER_GIFT, Num.CHEER_BONUS, When.CHEERS, When.IS_CHEERED)
        found.append(("Cheer", f"{p.cheer_cost} a point", [text, more]))
    if p.hinder and p.players > 1:
        more = but_see(p, Num.HINDER_COST, Num.HINDER_DEBT, Num.HINDER_SUFFERED, When.HINDERS, When.IS_HINDERED)
        found.append(("Hinder", p.hinder_cost, [f"Just after landing on a player. They owe {p.hinder_debt} AP.", more]))
        if p.using(Num.SIEVE_STONES):
            text = f"With {_with(p, Num.SIEVE_STONES)}, in place of hindering: take from their stones at random."
            found.append(("Sieve", p.sieve_cost, [text, but_see(p, Num.SIEVE_COST, When.SIEVES)]))
    if p.using(When.SPECIAL_ACTION):
        more = but_see(p, When.SPECIAL_ACTION, Num.SPECIAL_COST)
        found.append(("Special action", SPECIAL_COST, ["Each once a turn.", more]))
    return found


def _staged(position: Position) -> list[Markup]:
    rows = [
        (
            seat,
            "base camp" if start.square == "0" else start.square,
            listed(f"{stone.tier} {stone.worth}" for stone in start.stones),
            listed(start.cards),
            start.debt,
        )
        for seat, start in enumerate(position.players, 1)
    ]
    lava = f" The lava has taken {counted(position.lava, 'step')}." if position.lava else ""
    text = f"Begin with seat {position.to_move} in round {position.round}, and the total at {position.total}.{lava}"
    return [
        tag("h3", "The starting position"),
        tag("p", f"{text} Any seat that is not listed is in base camp."),
        table(("Seat", "Square", "Stones", "Cards", "AP owed"), rows) if rows else Markup(),
    ]


def _eruption(p: VesuvioParams) -> Markup:
    counts = "the value of each stone" if p.eruption_counts == "value" else "1 for each stone"
    most = f", at most {p.lava_speed_cap}" if p.lava_speed_cap else ""
    return bullets(
        [
            f"Add {counts} kept from a mine to the total. Over {p.eruption_threshold}, it erupts.",
            but_see(p, Num.ADDED_TO_TOTAL, When.ERUPTS, When.SETS_IT_OFF, Do.RAISE_TOTAL, Do.LOWER_TOTAL, Do.ERUPT),
        ],
        [
            f"Before each later {p.lava_timing}, the lava takes as many steps as the total is over that{most}.",
            but_see(p, Num.LAVA_SPEED, When.LAVA_ADVANCES, Do.ADVANCE_LAVA),
        ],
        [
            "If it reaches you, you die and lose your stones.",
            but_see(p, Num.LAVA_TURNS, Num.DEAD_SHARE, When.DIES, Do.BANK),
        ],
        [
            "Get back to base camp. Most points wins, then fewest stones.",
            but_see(p, Num.STONE_SCORE, Num.SCORE, When.ESCAPES, When.GAME_ENDS, Do.GAIN_POINTS, Do.LOSE_POINTS),
        ],
        f"With no eruption after {p.max_rounds} rounds, call the game off.",
    )


def player_aid(p: VesuvioParams) -> Markup:
    by_depth: dict[int, list[str]] = {}
    for label, place in sorted(list(zip(p.labels, mountain(p), strict=True))[1:], key=lambda pair: pair[1].depth):
        by_depth.setdefault(place.depth, []).append(label)
    lava = [[tag("b", f"{depth}:\u00a0"), ",\u00a0".join(names), "\u2003"] for depth, names in by_depth.items()]
    unspent = "are lost" if p.unspent_ap == "lost" else "are saved for your next turn"
    return aid(
        p,
        bullets(
            bool(p.deck_size and not p.staged) and f"Equipment: {equipment_in_words(p)}",
            p.players > 1 and f"{ORDERS[p.turn_order]}.",
            [
                f"You have {p.action_points} action points (AP) a turn, less any that you owe. Unspent AP {unspent}. "
                "A climb or dig may be finished next turn.",
                but_see(p, Num.ACTION_POINTS, Do.GAIN_AP, Do.LOSE_AP, Do.END_TURN),
            ],
            p.handicap != "none" and f"Seat {p.handicap_seat} may not {HANDICAPS[p.handicap]}.",
            bool(p.mine_uses) and f"Mark each dig on its mine. After {counted(p.mine_uses, 'dig')} it turns to dirt.",
        ),
        table(("Action", "AP", "What happens"), [*_moving(p), *_digging(p), *_meddling(p)]),
        [_staged(position) for position in p.staged],
        tag("h3", "The eruption"),
        _eruption(p),
        tag("h3", "The squares that each step of lava takes"),
        tag("p", tag("small", lava), class_="whole"),
    )


def rounds_needed(design: Design, p: VesuvioParams) -> int:
    """Half as many again as 95% of the usual bots' games take, since people dawdle, up to the limit on rounds."""
    bots = design.seated(design.game.believable_bot)
    trial = simulate(Run((bots,), min(TRIAL_GAMES, GAMES.most)))
    lengths, most = trial.bins("length"), p.max_rounds + FLIGHT
    if (trial.estimate("stall_rate").value or 0) > 0.1:
        return most
    usual = lengths.quantile(0.95)
    return min(max(ceil(1.5 * usual), FEWEST_ROUNDS), max(most, usual))


def score_sheet(design: Design, p: VesuvioParams) -> Markup:
    owing = ((p.hinder or p.cheer) and p.players > 1) or p.using(Do.LOSE_AP)
    scoring = own_rules_using(p, Do.GAIN_POINTS, Do.LOSE_POINTS, Do.BANK, Num.STONE_SCORE, Num.SCORE, Num.DEAD_SHARE)
    labels = [
        "Name",
        *(["AP owed"] if owing else []),
        *(["AP for next turn"] if p.unspent_ap == "saved" or p.using(Do.GAIN_AP) else []),
        *own_rows(p),
        "Escaped?",
        "Stones held",
        *(["Their value", *(f"Points for “{entry.name}”" for entry in scoring)] if scoring else []),
        "Score",
    ]
    first = p.staged[0].round if p.staged else 1
    seats = [f"seat {seat + 1}" for seat in range(p.players)]
    if p.lava_timing == "turn":
        columns = [heading for seat in seats for heading in (f"Lava before {seat}", f"Total after {seat}")]
    else:
        columns = ["Lava's advance", "Lava's steps so far", *(f"Total after {seat}" for seat in seats)]
    if p.turn_order != "seats" and p.players > 1:
        columns.insert(0, "Order of play")
    rows = [
        (number, *[""] * len(columns))
        for number in range(first, max(first + FEWEST_ROUNDS, rounds_needed(design, p) + 1))
    ]
    blanks = "Date: __________ Minutes: ______ Fun, 1 to 5: ____"
    return page(
        "Score sheet",
        by_seat(p.players, labels),
        tag("p", f"It erupts when the total passes {p.eruption_threshold}. {blanks}"),
        table(("Round", *columns), rows),
        kind="blank",
    )
