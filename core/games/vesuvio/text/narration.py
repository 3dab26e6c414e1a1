"""Vesuvio in words: moves and events."""

from collections.abc import Sequence

from core.engine.contract.events import Numbered
from core.engine.contract.game import Line, Voice
from core.engine.contract.state import split
from core.engine.machine.cardsets import members
from core.games.vesuvio.rules.actions import step_cost
from core.games.vesuvio.rules.board import mountain, stone_kinds
from core.games.vesuvio.rules.notation import TIERS
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.rules.state import Gear, Happened, Verb, VesuvioRules, VesuvioState
from core.games.vesuvio.text.gear import GEAR_NAMES
from core.words import counted, listed


def stone_name(params: VesuvioParams, stone: int) -> str:
    kind = stone_kinds(params)[stone]
    return f"{kind.name} ({kind.worth})"


def name_move(params: VesuvioParams, rules: VesuvioRules, state: VesuvioState, move: int, names: Sequence[str]) -> str:
    (verb, target), me, places = split(move), state.geologists[state.actor], mountain(params)
    match Verb(verb):
        case Verb.STEP:
            way = "Up" if target in places[me.square].above else "Down"
            return f"{way} to {places[target].name} ({step_cost(rules, state, me, me.square, target, me.in_stride)} AP)"
        case Verb.SLIDE:
            return f"Slide to {places[target].name} (1 AP)"
        case Verb.MINE:
            return f"Dig{' with the pick' * target} ({state.tiles[me.square] + target} AP)"
        case Verb.CHEER:
            return f"Cheer {names[target]}"
        case Verb.HINDER:
            return f"Hinder {names[target]} (1 AP)"
        case Verb.SIEVE:
            return f"Sieve a stone from {names[target]} (2 AP)"
        case Verb.DRAFT:
            return f"Take the {GEAR_NAMES[Gear(target)]}"
        case Verb.GIVE:
            return f"Hand over {TIERS[target >> 6]}: {stone_name(params, target)}"
        case Verb.DISCARD:
            return f"Discard {stone_name(params, target)}"
        case Verb.END:
            return "Spend no more" if state.gifted else "End the turn"


def narrate(params: VesuvioParams, event: Numbered, voice: Voice) -> Line:
    _, seat, a, b, c = event
    who, places = voice.names[seat], mountain(params)

    def stone(number: int, *also: int) -> str:
        hidden = f"{'an' if number >> 6 == 1 else 'a'} {TIERS[number >> 6]} stone"
        return stone_name(params, number) if voice.sees(seat, *also) else hidden

    match Happened(event.kind):
        case Happened.ROUND:
            return Line(f"Round {a} begins.", "V5", True)
        case Happened.EQUIPPED:
            return Line(f"{who} {'takes' if params.draft == 'pick' else 'is dealt'} the {GEAR_NAMES[Gear(a)]}.", "V4")
        case Happened.PAID_DEBT:
            return Line(f"{who} pays off {a} AP of debt{f', and still owes {b}' if b else ''}.", "V5")
        case Happened.UNFINISHED:
            verb, target = split(a)
            task = f"the step to {places[target].name}" if verb == Verb.STEP else "a dig"
            return Line(f"{who} puts {b} AP toward {task}, with {c} still to pay.", "V6")
        case Happened.STEPPED:
            return Line(f"{who} climbs {'up' if a in places[b].above else 'down'} to {places[a].name}.", "V7")
        case Happened.STEP_LOST:
            return Line(f"{who}'s step is lost: {places[a].name} has turned to lava.", "V6")
        case Happened.DUG:
            found = f"draws {counted(a, f'{TIERS[b]} stone')}" if a else f"finds the {TIERS[b]} stack empty"
            return Line(f"{who} digs{' with the mining pick' * c} and {found}.", "V10" if c else "V9")
        case Happened.DISCARDED:
            return Line(f"{who} discards {stone(a)}.", "V10")
        case Happened.KEPT:
            return Line(f"{who} keeps {stone(a)}. The total is {b}.", "V13")
        case Happened.MINE_SPENT:
            return Line(f"The mine on {places[a].name} has run out.", "V9")
        case Happened.CHEERED:
            return Line(f"{who} cheers {voice.names[a]}, who must hand over a stone.", "V11")
        case Happened.GAVE:
            given, cheerer = divmod(a, 4)
            cost = f"{voice.names[cheerer]} loses {c} AP"
            return Line(f"{who} hands over {stone(given, cheerer)} and gains {b} AP to spend now. {cost}.", "V11")
        case Happened.HINDERED:
            return Line(f"{who} hinders {voice.names[a]}, who now owes 2 AP more.", "V12")
        case Happened.SIEVED:
            return Line(f"{who} sieves {stone(b, a)} from {voice.names[a]}.", "V12")
        case Happened.ERUPTED:
            return Line(f"The total of {a} is over {params.eruption_threshold}: the volcano erupts!", "V13", True)
        case Happened.LAVA:
            return Line(f"With the total at {b}, the lava advances {counted(a, 'square')}.", "V14", True)
        case Happened.CUT_OFF:
            return Line(f"Lava has run down a slope and cut the trail below {who}.", "V15", True)
        case Happened.SUIT_WORKED:
            return Line(f"The lava reaches {who}, whose lava suit will hold until their next turn ends.", "V16", True)
        case Happened.SUIT_SPENT:
            return Line(f"{who}'s lava suit is spent.", "V16")
        case Happened.DIED:
            return Line(f"{who} is lost to the lava on {places[a].name}.", "V16", True)
        case Happened.SLID:
            return Line(f"{who} slides down to {places[a].name}.", "V17")
        case Happened.DROPPED:
            return Line(f"{who} drops {stone(a)} on the way.", "V17")
        case Happened.POCKETED:
            return Line(f"{who}'s big pockets save a stone.", "V17")
        case Happened.ESCAPED:
            return Line(f"{who} is safe in base camp with {counted(a)}.", "V18", True)
        case Happened.ENDED:
            return Line(f"{who} stops with {a} {'gifted ' * b}AP unspent.", "V11" if b else "V5")
        case Happened.WON:
            best = [voice.names[winner] for winner in members(a)]
            won = f"{listed(best)} {'wins' if len(best) == 1 else 'share the win'}."
            return Line(won if best else "Nobody escaped, so nobody wins.", "V19", True)
        case Happened.STALLED:
            return Line(f"After {params.max_rounds} rounds the total is only {a}. The game has stalled.", "V20", True)
