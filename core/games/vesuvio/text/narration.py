"""Vesuvio in words: moves and events."""

from collections.abc import Sequence

from core.engine.contract.events import Event
from core.engine.contract.game import Line, Voice
from core.engine.contract.state import split
from core.engine.machine.cardsets import members
from core.games.vesuvio.rules import events
from core.games.vesuvio.rules.board import mountain, stone_kinds
from core.games.vesuvio.rules.house.cards import BIG_POCKETS
from core.games.vesuvio.rules.house.words import Num
from core.games.vesuvio.rules.moves import cost_of
from core.games.vesuvio.rules.notation import TIERS
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.rules.state import Verb, VesuvioRules, VesuvioState
from core.games.vesuvio.rules.stones import ORANGE, back_of
from core.games.vesuvio.text.gear import card_name, giver_of, special_name
from core.words import counted, listed


def stone_name(params: VesuvioParams, stone: int) -> str:
    face = stone_kinds(params)[stone]
    return f"{face.name} ({face.worth})"


def name_move(params: VesuvioParams, rules: VesuvioRules, state: VesuvioState, move: int, names: Sequence[str]) -> str:
    (verb, target), me, places = split(move), state.geologists[state.actor], mountain(params)
    cost = f"({cost_of(rules, state, move)} AP)"
    match Verb(verb):
        case Verb.STEP:
            way = "Up" if target in places[me.square].above else "Down"
            return f"{way} to {places[target].name} {cost}"
        case Verb.SLIDE:
            return f"Slide to {places[target].name} {cost}"
        case Verb.MINE:
            return f"Dig with the pick {cost}" if target else f"Dig {cost}"
        case Verb.CHEER:
            return f"Cheer {names[target]}"
        case Verb.HINDER:
            return f"Hinder {names[target]} {cost}"
        case Verb.SIEVE:
            return f"Sieve a stone from {names[target]} {cost}"
        case Verb.DRAFT:
            return f"Take the {card_name(params, target)}"
        case Verb.GIVE:
            return f"Hand over {TIERS[back_of(target)]}: {stone_name(params, target)}"
        case Verb.DISCARD:
            return f"Discard {stone_name(params, target)}"
        case Verb.SPECIAL:
            return f"Use {special_name(params, target)} {cost}"
        case Verb.END:
            return "Spend no more" if state.gifted else "End the turn"


def narrate(params: VesuvioParams, event: Event, voice: Voice) -> Line:
    names, places = voice.names, mountain(params)

    def seen_by(stone: int, *seats: int) -> str:
        if voice.sees(*seats):
            return stone_name(params, stone)
        return f"{'an' if back_of(stone) == ORANGE else 'a'} {TIERS[back_of(stone)]} stone"

    match event:
        case events.Staged(number, total):
            return Line(f"Play starts from a staged position in round {number}, with the total at {total}.", "V4", True)
        case events.RoundBegan(number, first):
            lead = "" if params.turn_order == "seats" else f" {names[first]} goes first."
            return Line(f"Round {number} begins.{lead}", "V5", True)
        case events.Equipped(seat, card):
            gets = "has" if params.staged else "is dealt" if params.draft == "random" else "takes"
            return Line(f"{names[seat]} {gets} the {card_name(params, card)}.", "V4")
        case events.PaidDebt(seat, paid, owed):
            return Line(f"{names[seat]} pays off {paid} AP of debt{f', and still owes {owed}' if owed else ''}.", "V5")
        case events.Unfinished(seat, task, paid, owed):
            verb, target = split(task)
            what = f"the step to {places[target].name}" if verb == Verb.STEP else "a dig"
            return Line(f"{names[seat]} puts {paid} AP toward {what}, with {owed} still to pay.", "V6")
        case events.Stepped(seat, square, uphill):
            return Line(f"{names[seat]} climbs {'up' if uphill else 'down'} to {places[square].name}.", "V7")
        case events.StepLost(seat, square):
            return Line(f"{names[seat]}'s step is lost: {places[square].name} has turned to lava.", "V6")
        case events.Dug(seat, stones, tier, with_pick):
            found = (
                f"draws {counted(stones, f'{TIERS[tier]} stone')}"
                if stones
                else f"finds the {TIERS[tier]} stack empty"
                if not params.using(Num.DIG_STONES)
                else "finds nothing"
            )
            digs = f"digs with the {giver_of(params, Num.PICK_STONES, 'pick')}" if with_pick else "digs"
            return Line(f"{names[seat]} {digs} and {found}.", "V10" if with_pick else "V9")
        case events.Discarded(seat, stone):
            return Line(f"{names[seat]} discards {seen_by(stone, seat)}.", "V10")
        case events.Kept(seat, stone, total):
            return Line(f"{names[seat]} keeps {seen_by(stone, seat)}. The total is {total}.", "V13")
        case events.MineSpent(_, square):
            return Line(f"The mine on {places[square].name} has run out.", "V9")
        case events.Cheered(seat, other):
            return Line(f"{names[seat]} cheers {names[other]}, who must hand over a stone.", "V11")
        case events.Gave(seat, stone, cheerer, gift, cost):
            gives = f"{names[seat]} hands over {seen_by(stone, seat, cheerer)} and gains {gift} AP to spend now."
            return Line(f"{gives} {names[cheerer]} loses {cost} AP.", "V11")
        case events.Hindered(seat, other, debt):
            return Line(f"{names[seat]} hinders {names[other]}, who now owes {debt} AP more.", "V12")
        case events.Sieved(seat, other, stone):
            return Line(f"{names[seat]} sieves {seen_by(stone, seat, other)} from {names[other]}.", "V12")
        case events.Erupted(total):
            return Line(f"The total of {total} is over {params.eruption_threshold}: the volcano erupts!", "V13", True)
        case events.LavaAdvanced(squares, total):
            return Line(f"With the total at {total}, the lava advances {counted(squares, 'square')}.", "V14", True)
        case events.CutOff(seat):
            return Line(f"Lava has run down a slope and cut the trail below {names[seat]}.", "V15", True)
        case events.SuitWorked(seat, turns):
            until = "until their next turn ends" if turns == 1 else f"for {turns} of their turns"
            holds = f"whose {giver_of(params, Num.LAVA_TURNS, 'protection')} will hold {until}"
            return Line(f"The lava reaches {names[seat]}, {holds}.", "V16", True)
        case events.SuitSpent(seat):
            return Line(f"{names[seat]}'s {giver_of(params, Num.LAVA_TURNS, 'protection')} is spent.", "V16")
        case events.Died(seat, square):
            return Line(f"{names[seat]} is lost to the lava on {places[square].name}.", "V16", True)
        case events.Slid(seat, square):
            return Line(f"{names[seat]} slides down to {places[square].name}.", "V17")
        case events.Dropped(seat, stone):
            return Line(f"{names[seat]} drops {seen_by(stone, seat)} on the way.", "V17")
        case events.Pocketed(seat):
            by_pockets = giver_of(params, Num.STONES_SAVED, "") == BIG_POCKETS.name
            saves = "'s big pockets save a stone" if by_pockets else " saves a stone from dropping"
            return Line(f"{names[seat]}{saves}.", "V17")
        case events.Escaped(seat, points):
            return Line(f"{names[seat]} is safe in base camp with {counted(points)}.", "V18", True)
        case events.Stopped(seat, unspent, True):
            return Line(f"{names[seat]} stops with {unspent} gifted AP unspent.", "V11")
        case events.Stopped(seat, unspent, _):
            fate = "saved" if params.unspent_ap == "saved" else "unspent"
            return Line(f"{names[seat]} stops with {unspent} AP {fate}.", "V5")
        case events.TookSpecial(seat, action):
            return Line(f"{names[seat]} uses {special_name(params, action)}.", "V5")
        case events.Scored(seat, score):
            return Line(f"{names[seat]} scores {counted(score)} in all.", "V19", True)
        case events.Won(seats):
            best = [names[winner] for winner in members(seats)]
            won = f"{listed(best)} {'wins' if len(best) == 1 else 'share the win'}."
            return Line(won if best else "Nobody escaped, so nobody wins.", "V19", True)
        case events.Stalled(total):
            stalled = f"After {params.max_rounds} rounds the total is only {total}. The game has stalled."
            return Line(stalled, "V20", True)
        case events.DraggedOn(moves):
            return Line(f"After {moves:,} moves the game has not ended, so it has stalled.", "V20", True)
    raise TypeError(f"{event} has no words")
