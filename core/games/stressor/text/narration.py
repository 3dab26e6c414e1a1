"""Stressor's moves and events in words."""

from collections.abc import Sequence

from core.engine.contract.events import Event
from core.engine.contract.game import Line, Voice
from core.engine.contract.state import split
from core.engine.machine.cardsets import members
from core.games.stressor.rules import events
from core.games.stressor.rules.optional import optional_rules
from core.games.stressor.rules.params import StressorParams
from core.games.stressor.rules.state import StressorRules, StressorState, Verb
from core.games.stressor.rules.values import limit_with, worry_of
from core.games.stressor.rules.vocabulary import Do
from core.games.stressor.text.names import card_name, hour
from core.words import counted, listed

ERRAND_VERBS = {
    Do.PASS_WORRIES: "pass",
    Do.PASS_CARDS: "pass",
    Do.DISCARD: "discard",
    Do.SWAP: "swap",
    Do.TAKE_DISCARDS: "take",
}


def name_move(
    params: StressorParams, rules: StressorRules, state: StressorState, move: int, names: Sequence[str]
) -> str:
    verb, card = split(move)
    name = card_name(params, card) if card in params.faces else ""
    match Verb(verb):
        case Verb.WAIT:
            return "Wait"
        case Verb.FOCUS:
            return f"Focus on {name} (limit {limit_with(rules, state, card)})"
        case Verb.PLAY:
            return f"Play {name} (+{worry_of(rules, state, card)})"
        case Verb.ABORT:
            return "Abort the attempt"
        case Verb.TAKE:
            return f"Take {name}"
        case Verb.DRAW:
            return "Draw from the deck"
        case Verb.KEEP:
            return f"Keep {name}"
        case Verb.KEEP_NO_MORE:
            return "Keep no more" if state.sleepers[state.actor].kept else "Keep nothing"
        case Verb.USE:
            rows = optional_rules(rules, state) & ~state.firings.spent[state.actor]
            return "Use " + listed(f"“{params.clauses[row].name}”" for row in members(rows))
        case Verb.CHOOSE:
            errand = state.errands[0]
            deed = ERRAND_VERBS[Do(errand.effect)].title()
            return f"{deed} {name}" if errand.to == errand.seat else f"{deed} {name} to {names[errand.to]}"


def narrate(params: StressorParams, event: Event, voice: Voice) -> Line:
    who = voice.names[getattr(event, "seat", 0)]

    def secret(seat: int, card: int) -> str:
        return card_name(params, card) if voice.sees(seat) else "a card"

    def several(cards: int, seen: bool = True) -> str:
        shown = [card_name(params, card) for card in members(cards)]
        return listed(shown) if seen else counted(len(shown), "card")

    match event:
        case events.NightBegan(night):
            hands = counted(params.starting_hand, "card")
            return Line(
                f"Night {night + 1} begins. The deck is shuffled and each hand is filled to {hands}.", "S2", True
            )
        case events.HourStruck(turn):
            worth = counted(params.points_by_turn[turn - 1])
            return Line(f"It is {hour(turn, params.turns)}. Sleep now is worth {worth}.", "S9")
        case events.Dealt(seat, card):
            return Line(f"{who} is dealt {secret(seat, card)}.", "S3")
        case events.Offered(_, how_many):
            return Line(f"{who} is dealt {counted(how_many, 'card')} to choose from.", "S3")
        case events.Took(seat, card):
            return Line(f"{who} takes {secret(seat, card)} and discards the rest.", "S3")
        case events.Waited():
            return Line(f"{who} waits.", "S3")
        case events.Focused(_, card, limit, to_play):
            task = f"{counted(to_play, 'card')} to play, with a limit of {limit}"
            return Line(f"{who} focuses on {card_name(params, card)}: {task}.", "S4")
        case events.Played(_, card, worries, limit):
            return Line(f"{who} plays {card_name(params, card)}. Worries: {worries} against a limit of {limit}.", "S5")
        case events.Replaced(seat, card):
            return Line(f"{who} draws {secret(seat, card)} in its place.", "S5")
        case events.Aborted():
            return Line(f"{who} aborts the attempt, and discards the focus and the cards played.", "S7")
        case events.WentBust(_, worries, limit):
            return Line(f"{who} has passed the limit, {worries} against {limit}, which ends the attempt.", "S7")
        case events.Failed(_, worries, limit):
            return Line(f"{who} is still awake: worries of {worries} are over the limit of {limit}.", "S8")
        case events.Slept(_, worries, limit, points):
            how = f"with worries of {worries} against {limit}"
            return Line(f"{who} falls asleep, {how}, and scores {counted(points)}.", "S6", True)
        case events.Reshuffled(how_many):
            return Line(f"The deck is empty, so the {how_many} discards are shuffled into a new one.", "S10")
        case events.StayedAwake():
            return Line(f"It is 6 am, and {who} has not slept: no points.", "S9")
        case events.Kept(seat, card):
            return Line(f"{who} keeps {secret(seat, card)} for the next night.", "S11")
        case events.KeptNoMore(_, already):
            return Line(f"{who} keeps {'no more' if already else 'nothing'} for the next night.", "S11")
        case events.Won(winners, points):
            best = [voice.names[winner] for winner in members(winners)]
            wins = "wins" if len(best) == 1 else "share the win"
            return Line(f"{listed(best)} {wins} with {counted(points)}.", "S12", True)
        case events.TurnedUp(cards):
            return Line(f"The market gains {several(cards)}.", "S14")
        case events.TookFaceUp(_, card, from_market):
            source, rule = (
                ("market", "S14") if from_market else ("discards", "S16" if params.take_discards == "no" else "S15")
            )
            return Line(f"{who} takes {card_name(params, card)} from the {source}.", rule)
        case events.Drew(seat, cards):
            return Line(f"{who} draws {several(cards, voice.sees(seat))}.", "S16")
        case events.Discarded(_, cards):
            return Line(f"{who} discards {several(cards)}.", "S16")
        case events.Received(seat, cards, giver):
            return Line(f"{who} gets {several(cards, voice.sees(seat, giver))} from {voice.names[giver]}.", "S16")
        case events.SetAside(seat, card, to):
            return Line(f"{who} puts {secret(seat, card)} face down for {voice.names[to]}.", "S16")
        case events.Stalled():
            return Line("The house rules drag this game out too far, so it has stalled, and nobody wins.", "S16", True)
        case events.ChoseRule():
            return Line(f"{who} chooses to use a house rule.", "S16")
        case events.MissedTurn():
            return Line(f"{who} misses this turn.", "S16")
        case events.DriftedOff(_, points):
            return Line(f"{who} drifts off, and scores {counted(points)}.", "S9", True)
    raise TypeError(f"No words for {event}")
